test_names += ['movement/test_kick', 'movement/test_paces']
