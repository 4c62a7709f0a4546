suites += {
  'audit': files('../cli/shell.c', 'judge.c', 'test_audit.c', 'test_check.c', 'test_levels.c',
                 'test_reach.c'),
}
