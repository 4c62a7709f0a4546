sources += files(
  'cli.c',
)
subdir('batch')
subdir('commands')
subdir('io')
subdir('options')
