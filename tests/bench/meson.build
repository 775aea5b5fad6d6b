bench_env = {'TRAMMEL': app.full_path(), 'TRAMMEL_CLI': cli.full_path()}

frames = executable('bench-frames', 'frames.c', 'allocations.c', 'scenes.c', dependencies: support)
benchmark('frames', frames, env: bench_env, timeout: 600, verbose: true)

loading = executable('bench-loading', 'loading.c', 'scenes.c', dependencies: support)
benchmark('loading', loading, timeout: 600, verbose: true)

capture_loading = executable('bench-capture-loading', 'capture-loading.c', 'scenes.c', dependencies: [support, assimp])
benchmark('capture loading', capture_loading, timeout: 600, verbose: true)

retargeting = executable('bench-retargeting', 'retargeting.c', 'scenes.c', dependencies: support)
benchmark('retargeting', retargeting, args: files('../../data/skeletons/biped-spatial.trammel'), env: test_env, timeout: 600, verbose: true)

benchmark('idle', find_program('idle.sh'), env: bench_env, depends: app, timeout: 120, verbose: true)

slvs = compiler.find_library('slvs', has_headers: 'slvs.h', header_prefix: '#include <string.h>', required: false)
if slvs.found()
  versus = executable('bench-versus', 'versus.c', 'peer-slvs.c', 'scenes.c', dependencies: [support, slvs])
  benchmark('versus libslvs', versus, env: bench_env, depends: cli, timeout: 1200, verbose: true)
endif

kdl = dependency('orocos-kdl', include_type: 'system', required: false)
has_kdl = kdl.found() and add_languages('cpp', native: false, required: false)
rigs = executable(
  'bench-rigs',
  ['rigs.c', 'allocations.c', 'scenes.c'] + (has_kdl ? ['peer-kdl.cpp'] : []),
  c_args: has_kdl ? ['-DHAVE_KDL'] : [],
  dependencies: [support] + (has_kdl ? [kdl, dependency('eigen3', include_type: 'system')] : []),
)
benchmark('rigs', rigs, timeout: 600, verbose: true)

skins = executable('bench-skins', 'skins.c', 'scenes.c', dependencies: support)
benchmark('skins', skins, args: files('peer-blender-armature.py'), timeout: 600, verbose: true)
weights = executable('bench-weights', 'weights.c', 'scenes.c', dependencies: support)
benchmark('weights', weights, args: files('peer-blender-heat.py'), timeout: 1200, verbose: true)

scrubbing = executable('bench-scrubbing', 'scrubbing.c', 'scenes.c', dependencies: support)
benchmark('scrubbing', scrubbing, args: files('../../data/skeletons/biped-spatial.trammel'), timeout: 600, verbose: true)
movies = executable('bench-movies', 'movies.c', dependencies: support)
benchmark('movies', movies, args: meson.project_source_root() / 'data/examples', timeout: 600, verbose: true)

particles = executable('bench-particles', 'particles.c', 'scenes.c', dependencies: support)
benchmark('particles', particles, timeout: 600, verbose: true)

synthesis = executable('bench-synthesis', 'synthesis.c', 'scenes.c', dependencies: support)
benchmark('synthesis', synthesis, timeout: 600, verbose: true)

instances = executable('bench-instances', 'instances.c', 'scenes.c', dependencies: support)
benchmark('instances', instances, args: files('../../data/parts/jansen.trammel'), timeout: 600, verbose: true)

physics = executable('bench-physics', 'physics.c', 'scenes.c', dependencies: support)
benchmark('physics', physics, args: meson.project_source_root() / 'data/examples', timeout: 600, verbose: true)
