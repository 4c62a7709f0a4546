sources += files(
  'chain.c',
  'ends.c',
  'field.c',
  'maze.c',
  'narrow_map.c',
  'planner.c',
  'range.c',
  'smooth.c',
  'walk.c',
)
