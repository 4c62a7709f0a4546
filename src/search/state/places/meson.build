sources += files(
  'leftovers.c',
  'place_graph.c',
  'pose_search.c',
  'task_graph.c',
)
