replay = executable('replay', 'replay.c', 'targets.c', dependencies: support)
test('fuzz/replay', replay, env: test_env, protocol: 'tap', timeout: 300)

# Only clang can link it: see ./dev fuzz.
executable(
  'fuzzer',
  'fuzzer.c',
  'targets.c',
  link_args: '-fsanitize=fuzzer',
  dependencies: support,
  build_by_default: false,
)
