sources += files('answer.c', 'choices.c', 'clip.c', 'downloads.c', 'news.c', 'routes.c', 'server.c', 'session.c', 'zip.c')
