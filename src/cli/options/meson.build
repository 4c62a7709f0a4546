sources += files(
  'help.c',
  'option_table.c',
  'option_values.c',
  'options.c',
  'remedy.c',
)
