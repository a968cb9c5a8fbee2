sources += files(
  'automatic.c',
  'blobs.c',
  'detect.c',
  'jumpers.c',
  'movers.c',
  'point.c',
  'rises.c',
  'sprite_search.c',
  'sprite_file.c',
  'watch.c',
)
