sources += files(
  'advice.c',
  'colours.c',
  'contrast.c',
  'nearest.c',
  'netpbm.c',
  'paint.c',
  'patches.c',
  'picture.c',
  'png.c',
  'ros.c',
)
if jpeg.found()
  sources += files('jpeg.c')
endif
