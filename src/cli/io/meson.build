sources += files(
  'animation.c',
  'moves.c',
  'report.c',
  'session.c',
)
