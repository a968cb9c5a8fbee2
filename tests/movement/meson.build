test_names += ['movement/test_easings', 'movement/test_kick', 'movement/test_paces']
