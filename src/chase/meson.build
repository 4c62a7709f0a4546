sources += files(
  'chase.c',
  'flee.c',
)
