sources += files(
  'census.c',
  'exits.c',
  'inspection.c',
  'reading.c',
)
