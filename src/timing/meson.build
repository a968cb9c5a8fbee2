sources += files('cadence.c', 'clock.c', 'cost.c', 'slots.c', 'steps.c', 'strays.c', )
