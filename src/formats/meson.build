formats_sources = files(
  'csv.c',
  'scene-read.c',
  'scene-words.c',
  'scene-write.c',
  'text.c',
)
