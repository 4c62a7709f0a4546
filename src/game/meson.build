sources += files(
  'game.c',
  'names.c',
  'pack.c',
  'portals.c',
)
