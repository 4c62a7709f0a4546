sources += files(
  'csv.c',
  'encoding.c',
  'file.c',
  'foreign.c',
  'lines.c',
)
