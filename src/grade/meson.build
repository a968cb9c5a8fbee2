sources += files('doubts.c', 'edits.c', 'grade.c', 'warnings.c')
