sources += files(
  'escape.c',
  'format.c',
)
subdir('png')
subdir('raster')
subdir('text')
