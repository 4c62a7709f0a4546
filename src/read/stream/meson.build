sources += files(
  'encoding.c',
  'file.c',
  'foreign.c',
  'lines.c',
)
