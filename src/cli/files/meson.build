sources += files(
  'destination.c',
  'folder.c',
  'interrupt.c',
  'legends.c',
  'map_inputs.c',
  'out_dir.c',
  'output.c',
  'own_output.c',
  'paths.c',
  'projects.c',
)
