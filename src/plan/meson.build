sources += files(
  'chain.c',
  'ends.c',
  'field.c',
  'hull.c',
  'narrow_map.c',
  'openings.c',
  'planner.c',
  'range.c',
  'smooth.c',
  'walk.c',
)
