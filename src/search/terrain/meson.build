sources += files(
  'block.c',
  'block_search.c',
  'borders.c',
  'sweep.c',
  'sweep_avx2.c',
  'sweep_avx512.c',
)
