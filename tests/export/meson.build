test_names += [
  'export/test_retime',
]
