suites += {'search': files('test_against_model.c', 'test_large_maps.c', 'test_many_keys.c', 'test_queue.c')}
suites += {'mechanics': files('test_mechanics.c')}
