sources += files(
  'ascii.c',
  'audit.c',
  'chase.c',
  'common.c',
  'directions.c',
  'field.c',
  'json.c',
  'steps.c',
  'text_map.c',
  'tsv.c',
  'walk.c',
  'words.c',
)
