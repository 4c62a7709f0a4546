sources += files(
  'goal_set.c',
  'goal_tree.c',
  'index.c',
  'landmarks.c',
  'policy.c',
  'queue.c',
  'searcher.c',
  'step_planes.c',
  'straighten.c',
)
subdir('jump')
subdir('links')
subdir('reach')
subdir('state')
subdir('terrain')
subdir('tile')
