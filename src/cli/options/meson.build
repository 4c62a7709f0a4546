sources += files(
  'help.c',
  'map_options.c',
  'option_table.c',
  'option_values.c',
  'parse.c',
  'remedy.c',
)
