test_names += [
  'grid/test_desktop',
  'grid/test_game_frames',
  'grid/test_grid',
  'grid/test_lens',
  'grid/test_tiles',
]
