sources += files(
  'foreign.c',
  'formats.c',
  'inspection.c',
  'queries.c',
  'read.c',
  'reading.c',
  'symbol_counts.c',
)
subdir('legend')
subdir('png')
subdir('stream')
subdir('text')
