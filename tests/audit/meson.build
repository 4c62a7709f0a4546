suites += {
  'audit': files('judge.c', 'test_audit.c', 'test_levels.c',
                 'test_reach.c'),
}
transcripts += {'audit': files('check.t')}
