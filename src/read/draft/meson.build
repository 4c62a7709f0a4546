sources += files(
  'census.c',
  'conventions.c',
  'exits.c',
  'inspection.c',
  'reading.c',
)
