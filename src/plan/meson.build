sources += files(
  'chain.c',
  'clearance.c',
  'ends.c',
  'field.c',
  'maze.c',
  'placements.c',
  'planner.c',
  'range.c',
  'smooth.c',
  'walk.c',
  'wall_distance.c',
)
