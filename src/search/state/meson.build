sources += files(
  'leg_space.c',
  'place_space.c',
  'progress.c',
  'state_search.c',
  'step_search.c',
  'task_solver.c',
)
subdir('bounds')
subdir('places')
