sources += files(
  'colour.c',
  'decoder.c',
  'fields.c',
  'encoder.c',
  'palette.c',
  'rows.c',
  'sampler.c',
  'sequence.c',
  'source.c',
  'taps.c',
  'timeline.c',
  'video.c',
)
