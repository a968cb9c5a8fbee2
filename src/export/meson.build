sources += files(
  'controller.c',
  'dialect.c',
  'export.c',
  'project.c',
  'retime.c',
  'scale.c',
  'template.c',
)
assets += files(
  'c.template',
  'c_controller.template',
  'godot3.template',
  'godot4.template',
  'godot_controller.template',
  'godot_main.template',
  'godot_project.template',
  'godot_scene.template',
  'love.template',
  'love_controller.template',
  'love_main.template',
  'unity.template',
  'unity_controller.template',
)
