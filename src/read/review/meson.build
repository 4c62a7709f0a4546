sources += files(
  'advice.c',
  'guess.c',
  'review.c',
)
