sources += files(
  'bits.c',
  'buffer.c',
  'error.c',
  'interner.c',
  'memory.c',
  'number.c',
  'span.c',
  'utf8.c',
)
