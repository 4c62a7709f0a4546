sources += files(
  'advice.c',
  'colours.c',
  'guess_colours.c',
  'guess_symbols.c',
  'review.c',
)
