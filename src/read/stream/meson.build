sources += files(
  'encoding.c',
  'file.c',
  'lines.c',
)
