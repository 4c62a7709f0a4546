suites += {'play': files('test_audit.c', 'test_chase.c', 'test_ends.c', 'test_shaping.c')}
