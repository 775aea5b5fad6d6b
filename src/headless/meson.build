headless_sources = files(
  'filming.c',
  'loading.c',
  'moves.c',
  'sampler.c',
  'subject.c',
  'verdict.c',
  'writing.c',
)
