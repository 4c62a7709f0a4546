sources += files(
  'corridor_search.c',
  'even_ground.c',
  'tile_search.c',
)
