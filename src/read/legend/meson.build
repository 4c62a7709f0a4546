sources += files(
  'legend.c',
  'meaning.c',
  'presets.c',
  'symbol_table.c',
)
