scenes = declare_dependency(
  link_with: static_library('scenes', 'catalogue.c', 'scene.c', dependencies: e2e),
  dependencies: e2e,
)

executable('score', 'score.c', dependencies: scenes)
test('scenes/test_scenes', executable('test_scenes', 'test_scenes.c', resources, dependencies: scenes),
  env: test_environment, depends: jumpscope, suite: ['e2e', 'sweeps'], timeout: 600)
