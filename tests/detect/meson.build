test_names += [
  'detect/test_detect',
]
