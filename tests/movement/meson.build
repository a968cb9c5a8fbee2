test_names += ['movement/test_kick']
