sources += files(
  'ascii.c',
  'audit.c',
  'chase.c',
  'coords.c',
  'field.c',
  'json.c',
  'phrase.c',
  'sketch.c',
  'steps.c',
  'tsv.c',
  'walk.c',
  'words.c',
)
