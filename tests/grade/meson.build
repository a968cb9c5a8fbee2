support_sources += files('graded.c')
test_names += ['grade/test_grade', 'grade/test_unseen']
