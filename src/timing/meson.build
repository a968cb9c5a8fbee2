sources += files(
  'beat.c',
  'clock.c',
  'clock_notes.c',
  'clock_search.c',
  'kalman.c',
  'pauses.c',
  'series.c',
  'slow_motion.c',
  'tick_search.c',
  'timestamps.c',
)
