cmocka = dependency('cmocka', include_type: 'system', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# Each folder adds its test programs, by path without the ending, and any code that they share.
test_names = []
support_sources = []
foreach folder : ['support', 'base', 'video', 'grid', 'camera', 'detect', 'track', 'timing',
                  'positions', 'events', 'motion', 'grade', 'movement', 'output', 'report', 'page', 'export', 'cli']
  subdir(folder)
endforeach

support = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: [core, cmocka]),
  include_directories: include_directories('.'),
  dependencies: [core, cmocka],
)

test_environment = {
  'JUMPSCOPE': system == 'posix' ? jumpscope.full_path() : meson.project_source_root() / 'windows/run',
  'JUMPSCOPE_SOURCE': meson.project_source_root(),
  # Left alone, a sanitizer exits with 1, which is also the program's status for a bad file.
  'ASAN_OPTIONS': 'exitcode=99',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'lsan-suppressions.txt'),
  'UBSAN_OPTIONS': 'exitcode=99:print_stacktrace=1',
}
foreach name : test_names
  program = executable(name.underscorify(), name + '.c', resources, dependencies: support)
  sweeps = name in ['detect/test_detect', 'motion/test_random_rules', 'track/test_shapes']
  test(name, program, env: test_environment, depends: jumpscope, suite: sweeps ? 'sweeps' : [], timeout: 300)
endforeach

subdir('samples')
subdir('e2e')
subdir('scenes')
if system == 'posix'
  subdir('browser')
  subdir('fuzz')
  subdir('bench')
  subdir('engines')
  test('scripts/requirements', find_program('scripts/requirements'))
endif
