sources += files(
  'escape.c',
  'format.c',
)
subdir('png')
subdir('text')
