sources += files(
  'chase.c',
  'check.c',
  'commands.c',
  'field.c',
  'inspect.c',
  'loaded_map.c',
  'map_reader.c',
  'solve.c',
  'walk.c',
)
