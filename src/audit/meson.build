sources += files(
  'audit.c',
  'level.c',
  'locked_out.c',
  'soft_lock.c',
)
