sources += files('columns.c', 'direction.c', 'log.c', 'path.c', 'positions.c', 'scale.c', 'times.c', 'tracked.c')
