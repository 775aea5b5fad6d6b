model_sources = files(
  'document.c',
  'error.c',
  'evaluate.c',
  'formula.c',
  'kind.c',
  'links.c',
  'names.c',
  'number.c',
  'operands.c',
  'record.c',
)
