motion_sources = files(
  'gang.c',
  'travel.c',
)
