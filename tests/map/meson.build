suites += {'map': files('test_map.c')}
