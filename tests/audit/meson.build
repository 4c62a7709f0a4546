suites += {
  'audit': files('judge.c', 'test_audit.c', 'test_levels.c', 'test_states.c'),
}
transcripts += {'audit': files('check.t', 'large.t')}
