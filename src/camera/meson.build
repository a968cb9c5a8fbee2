sources += files(
  'anchors.c',
  'block_match.c',
  'camera.c',
  'cells.c',
  'debug.c',
  'flow.c',
  'landmark.c',
  'layers.c',
  'similarity.c',
  'vote.c',
  'window.c',
  'zoom_log.c',
)
