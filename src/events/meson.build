sources += files(
  'arcs.c',
  'causes.c',
  'ceilings.c',
  'dashes.c',
  'division.c',
  'events.c',
  'parabola.c',
  'poses.c',
  'scatter.c',
  'trace.c',
  'walls.c',
)
