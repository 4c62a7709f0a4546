sources += files(
  'goal_set.c',
  'index.c',
  'landmarks.c',
  'queue.c',
  'searcher.c',
  'step_planes.c',
)
subdir('jump')
subdir('reach')
subdir('state')
subdir('tile')
