sources += files(
  'asset.c',
  'csv.c',
  'debug_log.c',
  'failure.c',
  'notes.c',
  'numeric.c',
  'parallel.c',
  'png_mark.c',
  'quantile.c',
  'system_' + system + '.c',
  'track.c',
  'trend.c',
  'words.c',
)
assets += files('../../LICENSE')
