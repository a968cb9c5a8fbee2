sources += files(
  'automatic.c',
  'blobs.c',
  'cutout.c',
  'detect.c',
  'hops.c',
  'movers.c',
  'point.c',
  'stencil.c',
  'suspects.c',
  'watch.c',
)
