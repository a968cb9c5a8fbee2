test('fuzz/corruption', executable('test_corruption', 'test_corruption.c', dependencies: e2e),
  env: test_environment, depends: jumpscope, suite: 'fuzz', priority: 1, timeout: 600)

if cc.get_id() != 'clang' or not get_option('b_sanitize').contains('address')
  subdir_done()
endif

# Each target compiles the files that it explores once more, with libFuzzer's counters.
fuzzers = {
  'keys': {
    'files': files('../../src/cli/keys.c', '../../src/base/csv.c'),
    'args': ['-runs=30000', '-max_len=128'],
  },
  'parse': {
    'files': files('../../src/cli/parse.c'),
    'args': ['-runs=50000', '-max_len=64'],
  },
  'positions': {
    'files': files('../../src/base/csv.c', '../../src/positions/columns.c',
                   '../../src/positions/log.c', '../../src/positions/times.c'),
    'args': ['-runs=10000', '-max_len=200'],
  },
  'report': {
    'files': files('../../src/report/json_read.c', '../../src/export/export.c'),
    'args': ['-runs=10000', '-seed_inputs=' + meson.current_source_dir() / 'report-seed.json'],
  },
}
foreach name, fuzzer : fuzzers
  program = executable('fuzz_' + name, 'fuzz_' + name + '.c', fuzzer['files'],
    c_args: '-fsanitize=fuzzer', link_args: '-fsanitize=fuzzer', dependencies: support)
  test('fuzz/' + name, program,
    # On a finding libFuzzer would exit with 77, which meson takes for a skipped test.
    args: fuzzer['args'] + ['-seed=1', '-timeout=10', '-error_exitcode=1',
                            '-dict=' + meson.current_source_dir() / name + '.dict'],
    env: test_environment, suite: 'fuzz', timeout: 600)
endforeach
