sources += files('marked.c', 'marks.c', 'overlay.c', 'scrolling.c', 'splice.c')
