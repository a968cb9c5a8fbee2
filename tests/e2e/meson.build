e2e = declare_dependency(
  link_with: static_library('e2e', 'fixture.c', 'result.c', dependencies: support),
  dependencies: support,
)

foreach name : ['test_article', 'test_awkward', 'test_boxes', 'test_chance', 'test_errors', 'test_events',
                'test_marks', 'test_play', 'test_recorders', 'test_unaided', 'test_variants', 'test_views']
  test('e2e/' + name, executable(name, name + '.c', resources, dependencies: e2e),
    env: test_environment,
    depends: jumpscope,
    suite: name in ['test_boxes', 'test_chance', 'test_variants'] ? ['e2e', 'sweeps'] : 'e2e',
    priority: 1,
    timeout: 600,
  )
endforeach

# Windows has no second version of the kernels.
if system == 'windows'
  subdir_done()
endif

# The program again, with every file that has a KERNEL built without vector code.
kernel_files = run_command('grep', '-rlw', '--include=*.c', 'KERNEL',
  meson.project_source_root() / 'src', check: true).stdout().strip().split('\n')
jumpscope_plain = executable('jumpscope-plain', kernel_files,
  objects: jumpscope.extract_all_objects(recursive: false),
  c_args: ['-DJUMPSCOPE_PLAIN_KERNELS', '-O1', '-fno-tree-vectorize'],
  dependencies: core,
)
test('e2e/test_same', executable('test_same', 'test_same.c', dependencies: e2e),
  env: test_environment + {'JUMPSCOPE_PLAIN': jumpscope_plain.full_path()},
  depends: [jumpscope, jumpscope_plain],
  suite: ['e2e', 'sweeps'],
  priority: 1,
  timeout: 600,
)
