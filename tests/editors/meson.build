if editors_enabled
  suites += {'editors': files(
    'levels.c',
    'test_ldtk.c',
    'test_limits.c',
    'test_meanings.c',
    'test_shapes.c',
    'test_things.c',
    'test_tiled.c',
  )}
endif
transcripts += {'editors': editors_enabled ? files('commands.t', 'games.t') : files('missing.t')}
