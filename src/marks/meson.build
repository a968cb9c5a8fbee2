sources += files('footholds.c', 'marked.c', 'marks.c', 'overlay.c', 'scrolling.c', 'splice.c')
