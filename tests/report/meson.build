test_names += [
  'report/test_folder',
  'report/test_json',
  'report/test_pictures',
  'report/test_text',
]
