sources += files(
  'border.c',
  'comb.c',
  'edges.c',
  'finder.c',
  'game_frames.c',
  'grid.c',
  'reading.c',
  'scanlines.c',
  'stretch.c',
  'tile_survey.c',
  'tiles.c',
  'window.c',
)
