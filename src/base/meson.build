sources += files(
  'asset.c',
  'debug_log.c',
  'failure.c',
  'notes.c',
  'parallel.c',
  'quantile.c',
  'track.c',
  'words.c',
)
assets += files('../../LICENSE')
