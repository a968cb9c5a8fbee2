test_names += [
  'video/test_bad_input',
  'video/test_formats',
  'video/test_frames',
  'video/test_sampling',
]
