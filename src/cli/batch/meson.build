sources += files(
  'pool.c',
  'map_batch.c',
  'query_list.c',
  'query_runner.c',
)
