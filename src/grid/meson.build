sources += files(
  'border.c',
  'period.c',
  'edges.c',
  'finder.c',
  'game_frames.c',
  'grid.c',
  'estimate.c',
  'scanlines.c',
  'stretch.c',
  'tile_evidence.c',
  'tiles.c',
)
