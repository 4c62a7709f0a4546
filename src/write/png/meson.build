sources += files(
  'canvas.c',
  'colour.c',
  'encode.c',
  'findings.c',
  'fittings.c',
  'ground.c',
  'heat.c',
  'lettering.c',
  'line.c',
  'routes.c',
  'scene.c',
  'symbols.c',
)
