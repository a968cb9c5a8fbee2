support_sources += files('chase.c')
test_names += [
  'track/test_follower',
  'track/test_path',
  'track/test_pixels',
  'track/test_shapes',
  'track/test_tracker',
  'track/test_traps',
]
