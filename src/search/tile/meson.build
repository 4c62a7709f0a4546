sources += files(
  'tile_landmarks.c',
  'tile_search.c',
)
