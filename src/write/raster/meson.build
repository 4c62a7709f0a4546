sources += files(
  'canvas.c',
  'colour.c',
  'encode.c',
  'font.c',
  'icons.c',
)
