test('samples/test_samples', executable('test_samples', 'test_samples.c', resources, dependencies: support),
  env: test_environment, timeout: 300)

make_samples = executable('make_samples', 'make_samples.c', dependencies: support)
run_target('samples', command: [make_samples, meson.project_source_root() / 'samples'])
