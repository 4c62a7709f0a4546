sources += files(
  'cells.c',
  'lattice.c',
  'margins.c',
  'movingai.c',
  'rows.c',
  'table.c',
  'text.c',
  'underscores.c',
  'walls.c',
)
