suites += {
  'pngsuite': files('examples.c', 'pngs.c', 'test_pngsuite.c'),
  'read': files(
    'examples.c',
    'pngs.c',
    'test_colour_review.c',
    'test_decoder.c',
    'test_inspect.c',
    'test_legend.c',
    'test_manual.c',
    'test_ordinary_files.c',
    'test_picture.c',
    'test_picture_formats.c',
    'test_review.c',
    'test_spellings.c',
    'test_streams.c',
    'test_table.c',
    'test_text.c',
    'test_walls.c',
  ),
}
transcripts += {'read': files('review.t')}
