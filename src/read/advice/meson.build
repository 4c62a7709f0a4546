sources += files(
  'advice.c',
  'census.c',
  'conventions.c',
  'doubts.c',
  'guess_colours.c',
  'guess_symbols.c',
)
