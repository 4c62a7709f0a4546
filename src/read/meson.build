sources += files(
  'change_line.c',
  'foreign.c',
  'formats.c',
  'inspection.c',
  'queries.c',
  'query_header.c',
  'read.c',
  'reading.c',
  'symbol_counts.c',
)
subdir('editors')
subdir('legend')
subdir('png')
subdir('stream')
subdir('text')
