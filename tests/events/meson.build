support_sources += files('plain_take.c')
test_names += [
  'events/test_double_jumps',
  'events/test_edits',
  'events/test_events',
  'events/test_full_jump',
  'events/test_jumps',
]
