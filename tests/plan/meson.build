suites += {'plan': files('test_ends.c', 'test_shaping.c')}
transcripts += {'movement': files('movement.t')}
