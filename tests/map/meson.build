suites += {'map': files('test_map.c', 'test_things.c')}
