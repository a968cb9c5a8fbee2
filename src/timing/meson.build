sources += files(
  'clock.c',
  'clock_notes.c',
  'kalman.c',
  'near_rate.c',
  'pauses.c',
  'rate_search.c',
  'series.c',
  'stretches.c',
  'tick_search.c',
  'timeline.c',
  'timestamps.c',
  'wall_clock.c',
)
