sources += files(
  'callouts.c',
  'caption.c',
  'fixtures.c',
  'ground.c',
  'line.c',
  'name_styles.c',
  'overlays.c',
  'picture.c',
  'scene.c',
  'symbols.c',
  'tints.c',
)
