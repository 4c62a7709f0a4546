sources += files(
  'audit.c',
  'cheapest_win.c',
  'digraph.c',
  'finding.c',
  'game.c',
  'level.c',
  'level_graph.c',
  'locked_out.c',
  'placement.c',
  'progression.c',
  'relaxed_walk.c',
  'soft_lock.c',
  'things.c',
  'trail.c',
)
subdir('states')
