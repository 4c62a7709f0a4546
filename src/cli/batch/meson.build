sources += files(
  'batch_runner.c',
  'map_batch.c',
  'query_list.c',
  'query_runner.c',
)
