sources += files(
  'closest.c',
  'closure.c',
  'portals.c',
  'reach.c',
  'regions.c',
  'state_set.c',
)
