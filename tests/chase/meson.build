suites += {'chase': files('test_chase.c')}
