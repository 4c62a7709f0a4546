suites += {'plan': files('test_bodies.c', 'test_clearance.c', 'test_ends.c', 'test_shaping.c')}
transcripts += {'movement': files('movement.t')}
