sources += files(
  'change_line.c',
  'queries.c',
  'query_header.c',
  'read.c',
)
subdir('draft')
subdir('editors')
subdir('legend')
subdir('picture')
subdir('review')
subdir('stream')
subdir('text')
