suites += {'search': files('test_against_model.c', 'test_large_maps.c', 'test_many_keys.c', 'test_queue.c')}
suites += {'mechanics': files('../audit/judge.c', 'test_mechanics.c', 'test_reach.c')}
