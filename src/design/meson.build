design_sources = files(
  'excursion.c',
  'gauge-read.c',
  'gauge.c',
  'grashof.c',
  'instant.c',
  'pin.c',
  'plots.c',
  'report.c',
  'study.c',
  'wording.c',
)
