sources += files(
  'changes.c',
  'character.c',
  'easings.c',
  'kick.c',
  'level.c',
  'movement.c',
  'paces.c',
  'route.c',
  'steering.c',
)
