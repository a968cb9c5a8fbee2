test_names += [
  'export/test_retime',
  'export/test_settings',
]
