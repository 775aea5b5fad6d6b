capture_sources = files(
  'landmarks-body.c',
  'landmarks-table.c',
  'landmarks.c',
  'series.c',
  'words.c',
)
