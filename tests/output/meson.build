test_names += [
  'output/test_draft',
  'output/test_seal',
]
