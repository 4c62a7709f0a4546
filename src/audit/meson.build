sources += files(
  'audit.c',
  'cheapest_win.c',
  'digraph.c',
  'finding.c',
  'level.c',
  'level_graph.c',
  'locked_out.c',
  'placement.c',
  'progression.c',
  'trail.c',
)
subdir('soft_lock')
