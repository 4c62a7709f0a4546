suites += {'chase': files('test_agent.c', 'test_chase.c')}
