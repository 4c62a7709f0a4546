sources += files(
  'cells.c',
  'characters.c',
  'layout.c',
  'lists.c',
  'margins.c',
  'movingai.c',
  'number_lines.c',
  'rows.c',
  'sheet.c',
  'table.c',
)
subdir('walls')
