sources += files(
  'escape.c',
  'format.c',
  'result.c',
)
subdir('png')
subdir('text')
