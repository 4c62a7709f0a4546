sources += files(
  'colours.c',
  'decoder.c',
  'nearest.c',
  'patches.c',
  'picture.c',
)
