sources += files(
  'greedy.c',
  'leg_space.c',
  'place_space.c',
  'state_search.c',
  'step_space.c',
  'task_costs.c',
  'task_solver.c',
)
subdir('bounds')
subdir('places')
