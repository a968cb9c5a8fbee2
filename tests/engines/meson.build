engines = executable('test_engines', 'test_engines.c', 'courses.c', 'rules.c', 'trials.c', dependencies: e2e)
foreach name : ['c', 'love', 'godot3', 'godot4', 'unity']
  test('engines/' + name, engines,
    args: name,
    suite: 'engines',
    env: test_environment,
    depends: jumpscope,
    timeout: 300,
  )
endforeach

# Apart from the tests, since it fetches whatever Godot 4 Debian sid has on the day.
run_target('test-godot4', command: [engines, 'sid'], env: test_environment, depends: jumpscope)
