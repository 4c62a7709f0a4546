sources += files(
  'animation.c',
  'console.c',
  'moves.c',
  'processors.c',
  'report.c',
  'session.c',
  'summary.c',
)
