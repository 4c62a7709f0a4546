sources += files(
  'reach.c',
  'regions.c',
)
