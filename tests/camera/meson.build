test_names += [
  'camera/test_camera',
  'camera/test_flow',
  'camera/test_window',
]
