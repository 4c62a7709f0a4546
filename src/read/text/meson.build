sources += files(
  'cells.c',
  'lists.c',
  'margins.c',
  'movingai.c',
  'number_lines.c',
  'rows.c',
  'sheet.c',
  'table.c',
  'text.c',
)
