engines = executable('test_engines', 'test_engines.c', 'courses.c', 'drivers.c', 'rules.c', 'trials.c',
  dependencies: e2e,
)
foreach name : ['c', 'love', 'godot3', 'godot4', 'unity', 'gamemaker', 'phaser', 'pygame']
  test('engines/' + name, engines,
    args: name,
    suite: 'engines',
    env: test_environment,
    depends: jumpscope,
    timeout: 300,
  )
endforeach
