sources += files(
  'even_ground.c',
  'tile_landmarks.c',
  'tile_search.c',
)
