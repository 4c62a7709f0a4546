suites += {'tile': files(
  'painter.c',
  'test_clearance.c',
  'test_engines.c',
  'test_field.c',
  'test_model.c',
  'test_move_table.c',
  'test_narrow_map.c',
)}
