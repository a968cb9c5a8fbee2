sources += files(
  'asset.c',
  'crew.c',
  'failure.c',
  'notes.c',
  'parse.c',
  'quantile.c',
  'track.c',
  'words.c',
)
assets += files('../../LICENSE')
