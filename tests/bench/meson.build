bench = executable('bench', 'bench.c', dependencies: e2e)
foreach name : ['speed', 'large', 'length', 'hour', 'mark']
  benchmark(name, bench, args: name, env: test_environment, depends: jumpscope, timeout: 3600)
endforeach
