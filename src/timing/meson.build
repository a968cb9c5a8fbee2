sources += files('cadence.c', 'clock.c', 'cost.c', 'timestamps.c', 'steps.c', 'glitches.c', )
