suites += {'tile': files(
  'test_engines.c',
  'test_field.c',
  'test_model.c',
  'test_move_table.c',
)}
transcripts += {'field': files('field.t')}
