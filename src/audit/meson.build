sources += files(
  'audit.c',
  'cheapest_win.c',
  'digraph.c',
  'finding.c',
  'hazards.c',
  'level.c',
  'level_graph.c',
  'locked_out.c',
  'placement.c',
  'progression.c',
  'soft_lock.c',
  'trail.c',
)
