sources += files(
  'moves.c',
  'report.c',
  'session.c',
)
