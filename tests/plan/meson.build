suites += {'plan': files('test_ends.c')}
transcripts += {'movement': files('movement.t')}
