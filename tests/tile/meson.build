suites += {'tile': files(
  'painter.c',
  'test_move_table.c',
)}
