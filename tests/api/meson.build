foreach name : ['misuse', 'scenes', 'threads']
  program = executable('api-' + name, name + '.c', include_directories: root_include, dependencies: [api, maths])
  test('api/' + name, program, env: test_env, protocol: 'tap', timeout: 300)
endforeach

write_kinds = executable('write-kinds', 'write-kinds.c', dependencies: core)
test('api/released', find_program('released.sh'), args: [libtrammel, write_kinds], env: test_env)
