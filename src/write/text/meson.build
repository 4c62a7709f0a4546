sources += files(
  'audit.c',
  'audit_json.c',
  'chase.c',
  'common.c',
  'directions.c',
  'dot.c',
  'field.c',
  'inspect.c',
  'json.c',
  'routes.c',
  'text_map.c',
  'words.c',
)
