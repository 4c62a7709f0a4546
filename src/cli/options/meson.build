sources += files(
  'help.c',
  'map_options.c',
  'option_table.c',
  'option_values.c',
  'options.c',
  'remedy.c',
)
