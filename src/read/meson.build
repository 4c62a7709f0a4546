sources += files(
  'change_line.c',
  'foreign.c',
  'formats.c',
  'inspection.c',
  'one_pass.c',
  'queries.c',
  'query_header.c',
  'read.c',
  'reading.c',
)
subdir('editors')
subdir('advice')
subdir('legend')
subdir('png')
subdir('stream')
subdir('text')
subdir('walls')
