test_names += [
  'detect/test_detect', 'detect/test_shapes',
]
