assembly_sources = files(
  'assembly.c',
  'blocking.c',
  'compile.c',
  'diagnosis.c',
  'edit.c',
  'take-pose.c',
  'variables.c',
)
