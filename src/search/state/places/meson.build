sources += files(
  'place_graph.c',
  'pose_search.c',
  'task_graph.c',
)
