sources += files(
  'animation.c',
  'console.c',
  'destination.c',
  'files.c',
  'folder.c',
  'interrupt.c',
  'moves.c',
  'output.c',
  'report.c',
  'session.c',
  'sources.c',
)
