foreach layer : ['model', 'kinds', 'assembly', 'skin', 'capture', 'motion', 'design', 'formats', 'draw', 'editor', 'headless', 'cli']
  subdir(layer)
endforeach

core_lib = static_library(
  'core',
  model_sources,
  kinds_sources,
  assembly_sources,
  skin_sources,
  capture_sources,
  motion_sources,
  design_sources,
  formats_sources,
  draw_sources,
  editor_sources,
  headless_sources,
  c_args: strict_args,
  include_directories: suitesparse_include,
  dependencies: [solvers, muparser, cairo, jansson, pixbuf, assimp, geos, gts, cgif, imagequant],
)
core = declare_dependency(link_with: core_lib, dependencies: [solvers, cairo])

subdir('api')

cli = executable(
  'trammel-cli',
  cli_sources,
  c_args: strict_args,
  dependencies: [core, jansson],
  install: true,
)
