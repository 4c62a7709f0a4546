sources += files(
  'corner_graph.c',
  'jump_grid.c',
  'jump_search.c',
  'scan.c',
)
