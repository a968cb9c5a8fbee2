sources = files('measure.c')
assets = []
foreach folder : ['base', 'image', 'video', 'grid', 'camera', 'detect', 'track', 'positions', 'timing', 'events', 'motion', 'movement',
                  'grade', 'marks', 'output', 'report', 'page', 'export', 'app', 'cli']
  subdir(folder)
endforeach

sources += custom_target('assets',
  input: assets,
  output: 'asset_table.c',
  command: [find_program('../scripts/embed'), '@INPUT@'],
  capture: true,
)

core = declare_dependency(
  link_with: static_library('core', sources, dependencies: dependencies),
  include_directories: include_directories('.'),
  dependencies: dependencies,
)
