test_names += [
  'timing/test_clock',
]
