sources += files('parse.c') # in the library, where the tests can reach it
cli_sources = files(
  'compare.c',
  'design.c',
  'engine_options.c',
  'export.c',
  'frame.c',
  'main.c',
  'measure.c',
  'measure_request.c',
  'options.c',
  'pick.c',
  'terminal.c',
)

install_man('../../docs/jumpscope.1')
install_data('jumpscope.bash',
  rename: 'jumpscope',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
