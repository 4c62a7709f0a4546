sources += files(
  'conventions.c',
  'legend.c',
  'meaning.c',
  'presets.c',
  'symbol_table.c',
)
