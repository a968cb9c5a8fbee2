sources += files(
  'asset.c',
  'failure.c',
  'notes.c',
  'parallel.c',
  'quantile.c',
  'track.c',
  'words.c',
)
assets += files('../../LICENSE')
