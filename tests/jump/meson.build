suites += {'jump': files('setting.c', 'test_changes.c', 'test_engines.c', 'test_policy.c', 'test_straighten.c')}
