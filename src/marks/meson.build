sources += files('footholds.c', 'marked.c', 'marks.c', 'overlay.c', 'overview.c', 'scrolling.c', 'copy.c')
