sources += files(
  'box_lines.c',
  'detect.c',
  'lattice.c',
  'postless.c',
  'walls.c',
)
