suites += {
  'audit': files('judge.c', 'test_audit.c', 'test_levels.c'),
}
transcripts += {'audit': files('check.t')}
