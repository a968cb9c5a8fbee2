cmocka = dependency('cmocka', include_type: 'system', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# Each folder adds its test programs, by path without the ending, and any code that they share.
test_names = []
support_sources = []
foreach folder : ['support', 'base', 'video', 'grid', 'camera', 'detect', 'track', 'timing',
                  'motion', 'report', 'page', 'export', 'cli']
  subdir(folder)
endforeach

support = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: [core, cmocka]),
  include_directories: include_directories('.'),
  dependencies: [core, cmocka],
)

test_environment = {
  'JUMPSCOPE': jumpscope.full_path(),
  'JUMPSCOPE_SOURCE': meson.project_source_root(),
  # Left alone, a sanitizer exits with 1, which is also the program's status for a bad file.
  'ASAN_OPTIONS': 'exitcode=99',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'lsan-suppressions.txt'),
  'UBSAN_OPTIONS': 'exitcode=99:print_stacktrace=1',
}
if system == 'windows'
  # The others make their clips with the ffmpeg program, or use a shell. windows/check runs these.
  test_names = ['base/test_base', 'base/test_system', 'camera/test_camera', 'camera/test_flow', 'cli/test_parse',
    'detect/test_shapes', 'export/test_retime', 'grid/test_lens', 'grid/test_tiles', 'motion/test_blind_spots',
    'motion/test_design', 'motion/test_events', 'motion/test_jumps', 'motion/test_models',
    'motion/test_random_rules', 'motion/test_rule', 'timing/test_clock', 'track/test_path', 'track/test_pixels',
    'track/test_tracker']
endif
foreach name : test_names
  program = executable(name.underscorify(), name + '.c', resources, dependencies: support)
  sweeps = name in ['detect/test_detect', 'motion/test_random_rules', 'track/test_shapes']
  test(name, program, env: test_environment, depends: jumpscope, suite: sweeps ? 'sweeps' : [], timeout: 300)
endforeach

if system == 'windows'
  subdir_done()
endif
subdir('samples')
subdir('browser')
subdir('e2e')
subdir('scenes')
subdir('fuzz')
subdir('bench')
subdir('engines')
