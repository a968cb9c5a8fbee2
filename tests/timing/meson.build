support_sources += files('recording.c')

test_names += [
  'timing/test_clock',
  'timing/test_pauses',
]
