sources += files(
  'map.c',
  'picture.c',
)
