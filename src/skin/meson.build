skin_sources = files(
  'deform.c',
  'parallel.c',
)
