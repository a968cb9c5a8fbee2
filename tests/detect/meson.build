test_names += [
  'detect/test_behaviour', 'detect/test_detect', 'detect/test_diagnosis', 'detect/test_shapes',
  'detect/test_sprites',
]
