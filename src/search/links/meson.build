sources += files(
  'link_graph.c',
  'link_search.c',
  'spot.c',
)
