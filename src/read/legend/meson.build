sources += files(
  'legend.c',
  'presets.c',
  'symbol_table.c',
)
