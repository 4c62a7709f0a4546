sources += files(
  'destination.c',
  'legends.c',
  'map_inputs.c',
  'output.c',
  'paths.c',
  'projects.c',
)
