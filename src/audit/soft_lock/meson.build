sources += files(
  'hazards.c',
  'soft_lock.c',
  'state_graph.c',
)
