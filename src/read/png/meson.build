sources += files(
  'colours.c',
  'decoder.c',
  'patches.c',
  'picture.c',
)
