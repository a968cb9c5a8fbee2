sources += files(
  'components.c',
  'histogram.c',
  'map.c',
  'picture.c',
  'template.c',
)
