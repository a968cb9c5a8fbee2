test_names += [
  'report/test_json',
  'report/test_labels',
  'report/test_pictures',
  'report/test_text',
]
