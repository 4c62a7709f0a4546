sources += files(
  'bits.c',
  'buffer.c',
  'error.c',
  'interner.c',
  'memory.c',
  'number.c',
  'path.c',
  'span.c',
  'utf8.c',
)
