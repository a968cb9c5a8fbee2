sources += files('columns.c', 'direction.c', 'log.c', 'positions.c', 'scale.c', 'times.c', 'tracked.c')
