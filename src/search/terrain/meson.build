sources += files(
  'block.c',
  'block_search.c',
  'sweep.c',
)
