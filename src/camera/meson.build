sources += files(
  'block_match.c',
  'camera.c',
  'cells.c',
  'debug.c',
  'flow.c',
  'layers.c',
  'vote.c',
  'window.c',
)
