suites += {'search': files('test_against_model.c', 'test_queue.c')}
