sources += files(
  'census.c',
  'inspection.c',
  'reading.c',
)
