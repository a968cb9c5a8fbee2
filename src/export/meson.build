sources += files(
  'dialect.c',
  'export.c',
  'retime.c',
  'template.c',
)
assets += files(
  'c.template',
  'godot3.template',
  'godot4.template',
  'love.template',
  'unity.template',
)
