sources += files(
  'animation.c',
  'console.c',
  'destination.c',
  'files.c',
  'interrupt.c',
  'legends.c',
  'map_inputs.c',
  'moves.c',
  'output.c',
  'report.c',
  'session.c',
)
