sources += files(
  'spot.c',
)
