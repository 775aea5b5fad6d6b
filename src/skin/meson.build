skin_sources = files(
  'parallel.c',
)
