test_names += [
  'grid/test_game_frames',
  'grid/test_tiles',
]
