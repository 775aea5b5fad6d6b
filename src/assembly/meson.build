assembly_sources = files(
  'assembly.c',
  'compile.c',
  'diagnosis.c',
  'edit.c',
  'take-pose.c',
  'variables.c',
)
