test_names += ['positions/test_positions']
