capture_sources = files(
  'series.c',
  'words.c',
)
