suites += {'live': files('test_regions.c', 'test_streams.c')}
transcripts += {'live': files('changes.t', 'chase_script.t')}
