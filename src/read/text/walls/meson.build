sources += files(
  'box_lines.c',
  'lattice.c',
  'postless.c',
  'walls.c',
)
