sources += files('grade.c')
