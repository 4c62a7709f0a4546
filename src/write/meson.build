sources += files(
  'escape.c',
  'format.c',
)
subdir('dot')
subdir('png')
subdir('raster')
subdir('text')
