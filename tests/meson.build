support = declare_dependency(
  link_with: static_library(
    'support',
    ['support.c', 'arms.c', 'figures.c', 'editor/hand.c', 'formats/files.c', 'capture/walker.c'],
    dependencies: core,
  ),
  dependencies: core,
)

test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_SLICE': 'always-malloc',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'TRAMMEL': app.full_path(),
  'TRAMMEL_CLI': cli.full_path(),
})

foreach name : [
  'solvers/assembling',
  'solvers/bones',
  'solvers/branches',
  'solvers/dragging',
  'solvers/goals',
  'model/document',
  'model/parts',
  'kinds/circuits',
  'kinds/curves',
  'kinds/equations',
  'kinds/every-kind',
  'kinds/meaning',
  'kinds/wheels',
  'assembly/diagnosis',
  'assembly/edit',
  'skin/cutout',
  'skin/deform',
  'skin/heat',
  'skin/stage',
  'skin/vertices',
  'capture/basics',
  'capture/fit',
  'capture/retarget',
  'motion/director',
  'motion/formulas',
  'motion/keys',
  'motion/particles',
  'motion/physics',
  'motion/player',
  'motion/tracks',
  'motion/travel',
  'design/parts',
  'design/readings',
  'design/report',
  'design/stacking',
  'design/synthesis',
  'design/tuning',
  'formats/acclaim',
  'formats/bake',
  'formats/bvh',
  'formats/c3d',
  'formats/capture-scenes',
  'formats/gltf',
  'formats/kit-files',
  'formats/limits',
  'formats/meshes',
  'formats/scene',
  'formats/tables',
  'formats/targets',
  'formats/trc',
  'draw/movie',
  'draw/raster',
  'draw/shapes',
  'draw/sprays',
  'editor/brushes',
  'editor/capturing',
  'editor/commands',
  'editor/designing',
  'editor/directing',
  'editor/joints',
  'editor/key-pointer',
  'editor/keying',
  'editor/mishaps',
  'editor/parts-random',
  'editor/parts',
  'editor/plotting',
  'editor/rigging',
  'editor/sheet',
  'editor/simulating',
  'editor/skinning',
  'editor/tools',
  'editor/typing',
  'editor/variables',
  'cli/commands',
  'cli/synthesis',
]
  program = executable(name.replace('/', '-'), name + '.c', dependencies: support)
  test(name, program, env: test_env, protocol: 'tap', depends: cli, timeout: 300)
endforeach

monkey = executable(
  'editor-monkey',
  'editor/monkey.c',
  'editor/monkey-canvas.c',
  'editor/monkey-commands.c',
  'editor/monkey-panels.c',
  'editor/monkey-timeline.c',
  dependencies: support,
)
test('editor/monkey', monkey, env: test_env, protocol: 'tap', timeout: 1200)

foreach name : [
  'ui/arm',
  'ui/capture',
  'ui/cutting',
  'ui/decimal-comma',
  'ui/director',
  'ui/equations',
  'ui/four-bar',
  'ui/gears',
  'ui/help',
  'ui/keyboard',
  'ui/particles',
  'ui/parts',
  'ui/physics',
  'ui/plots',
  'ui/settings',
  'ui/skin',
  'ui/synthesis',
  'ui/timeline',
]
  test(name, find_program(name + '.sh'), env: test_env, depends: [app, cli, schemas], timeout: 300, is_parallel: false)
endforeach

test(
  'ui/widgets',
  find_program('ui/widgets.sh'),
  args: executable('ui-widgets', 'ui/widgets.c', dependencies: ui),
  env: test_env,
  timeout: 300,
  is_parallel: false,
)

write_reference = executable('write-reference', 'write-reference.c', dependencies: core)
test('manual', find_program('manual.sh'), env: test_env, depends: cli, timeout: 900)
test('layout', find_program('layout.sh'), args: write_reference)
test('translations', find_program('translations.sh'), args: xgettext_args)

test(
  'install',
  find_program('install.sh'),
  args: [meson.project_build_root(), get_option('prefix'), get_option('libdir'), get_option('b_sanitize')],
  env: test_env,
  depends: installed,
  timeout: 300,
)

subdir('api')
subdir('bench')
subdir('fuzz')
