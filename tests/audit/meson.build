suites += {'audit': files('test_audit.c')}
