cli_sources = files(
  'check.c',
  'command.c',
  'convert.c',
  'filming.c',
  'main.c',
  'meter.c',
  'moments.c',
  'render.c',
  'sample.c',
  'solve.c',
  'sweep.c',
)
