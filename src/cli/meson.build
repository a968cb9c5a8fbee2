sources += files('keys.c', 'parse.c', 'wildcards.c') # in the library, where the tests can reach them
cli_sources = files(
  'app.c',
  'compare.c',
  'design.c',
  'engine_options.c',
  'export.c',
  'fit.c',
  'frame.c',
  'main.c',
  'measure.c',
  'measure_request.c',
  'options.c',
  'pick.c',
  'replay.c',
  'results.c',
  'terminal.c',
)

install_man('../../docs/jumpscope.1')
install_data('jumpscope.bash',
  rename: 'jumpscope',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
