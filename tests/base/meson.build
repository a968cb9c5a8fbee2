test_names += [
  'base/test_base',
  'base/test_system',
]
