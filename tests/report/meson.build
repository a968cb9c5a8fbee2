test_names += [
  'report/test_json',
  'report/test_pictures',
  'report/test_text',
]
