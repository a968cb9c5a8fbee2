support_sources += files('made_games.c')
test_names += [
  'cli/test_compare',
  'cli/test_debug',
  'cli/test_engine_commands',
  'cli/test_fit',
  'cli/test_gaits',
  'cli/test_output',
  'cli/test_parse',
  'cli/test_replacing',
  'cli/test_replay',
  'cli/test_study',
  'cli/test_usage',
  'cli/test_verdict',
  'cli/test_wildcards',
]
