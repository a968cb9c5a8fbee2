support_sources += files('take.c')
test_names += [
  'motion/test_design',
  'motion/test_models',
  'motion/test_moves',
  'motion/test_parts',
  'motion/test_random_rules',
  'motion/test_rule',
  'motion/test_table',
]
