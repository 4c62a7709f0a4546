sources += files(
  'closest.c',
  'closure.c',
  'reach.c',
  'regions.c',
  'repair.c',
  'state_set.c',
)
