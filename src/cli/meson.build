cli_sources = files(
  'check.c',
  'command.c',
  'main.c',
  'render.c',
  'solve.c',
  'sweep.c',
)
