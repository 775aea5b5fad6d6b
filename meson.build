project(
  'trammel',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.trammel.Trammel'
compiler = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

glib = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gsl = dependency('gsl', version: '>= 2.7', include_type: 'system')
muparser = dependency('muparser', include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
pixbuf = dependency('gdk-pixbuf-2.0', include_type: 'system')
assimp = dependency('assimp', version: '>= 5.2', include_type: 'system')
geos = dependency('geos', version: '>= 3.11', include_type: 'system')
cgif = dependency('cgif', include_type: 'system')
imagequant = dependency('imagequant', include_type: 'system')
gts = dependency('gts', include_type: 'system')
cairo = [
  dependency('pangocairo', include_type: 'system'),
  dependency('cairo-pdf', include_type: 'system'),
  dependency('cairo-svg', include_type: 'system'),
]
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
md4c = dependency('md4c', include_type: 'system')
maths = compiler.find_library('m')

# SuiteSparse 5 has no pkg-config files.
suitesparse = []
foreach name : ['amd', 'ldl', 'cxsparse']
  suitesparse += compiler.find_library(name)
endforeach
suitesparse_include = []
foreach folder : ['/usr/include/suitesparse', '/usr/local/include/suitesparse']
  if import('fs').is_dir(folder)
    suitesparse_include += include_directories(folder, is_system: true)
  endif
endforeach

add_project_arguments(
  '-DGETTEXT_PACKAGE="trammel"',
  '-DG_LOG_DOMAIN="Trammel"',
  '-DTR_APP_ID="@0@"'.format(app_id),
  '-DTR_VERSION="@0@"'.format(meson.project_version()),
  '-DTR_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  # Nothing reads errno after maths, and without it a square root is one instruction.
  '-fno-math-errno',
  # Callbacks have the parameters that their callers give them.
  '-Wno-unused-parameter',
  language: 'c',
)
strict_args = compiler.get_supported_arguments(
  '-Wconversion',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)
root_include = include_directories('.')

subdir('solvers')
subdir('src')
subdir('ui')
subdir('po')
subdir('data')
subdir('tests')
