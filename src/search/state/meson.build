sources += files(
  'query_graph.c',
  'key_flood.c',
  'key_graph.c',
  'key_search.c',
  'stop_cache.c',
)
