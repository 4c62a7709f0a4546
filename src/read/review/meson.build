sources += files(
  'advice.c',
  'guess_symbols.c',
  'review.c',
)
