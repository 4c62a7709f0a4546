sources += files(
  'block.c',
  'block_search.c',
  'borders.c',
  'sweep.c',
)
