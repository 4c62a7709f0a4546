sources += files(
  'cli.c',
)
subdir('batch')
subdir('commands')
subdir('files')
subdir('io')
subdir('options')
