suites += {
  'live': files('../cli/shell.c', 'test_chase_script.c', 'test_changes.c', 'test_regions.c', 'test_streams.c'),
}
