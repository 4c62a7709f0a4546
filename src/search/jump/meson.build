sources += files(
  'contraction.c',
  'corner_graph.c',
  'hierarchy.c',
  'hierarchy_search.c',
  'jump_grid.c',
  'jump_search.c',
  'scan.c',
  'trace.c',
)
