test_names += ['grade/test_grade']
