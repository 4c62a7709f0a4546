sources += files(
  'board.c',
  'direction.c',
  'map.c',
  'route.c',
  'rules.c',
)
