sources += files(
  'chain.c',
  'clearance.c',
  'ends.c',
  'field.c',
  'hull.c',
  'openings.c',
  'planner.c',
  'smooth.c',
  'walk.c',
)
