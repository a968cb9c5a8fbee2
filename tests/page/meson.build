test_names += [
  'page/test_page',
]
