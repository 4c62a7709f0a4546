suites += {'base': files('test_containers.c', 'test_text.c')}
