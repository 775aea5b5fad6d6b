exports = meson.current_source_dir() / 'exports.map'

libtrammel = shared_library(
  'trammel',
  files(
    'building.c',
    'call.c',
    'fields.c',
    'files.c',
    'handle.c',
    'lists.c',
    'options.c',
    'rendering.c',
    'sampling.c',
    'solving.c',
  ),
  c_args: strict_args,
  # A helper thread can outlive the call that started it, so the code must never be unloaded.
  link_args: ['-Wl,--version-script=' + exports, '-Wl,-z,nodelete'],
  link_depends: exports,
  dependencies: core,
  # Functions are only ever added, so this stays.
  soversion: 1,
  install: true,
)
api = declare_dependency(link_with: libtrammel, include_directories: '.', dependencies: glib)

install_headers('trammel.h')
import('pkgconfig').generate(
  name: 'Trammel',
  filebase: 'trammel',
  description: 'Solves, samples and draws linkages, skeletons and constrained drawings',
  libraries: ['-L${libdir}', '-ltrammel'],
  requires: 'glib-2.0 >= 2.74',
)
