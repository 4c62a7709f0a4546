editor_tests = files('test_missing.c')
if editors_enabled
  editor_tests = files(
    'levels.c',
    'test_commands.c',
    'test_ldtk.c',
    'test_limits.c',
    'test_meanings.c',
    'test_shapes.c',
    'test_tiled.c',
  )
endif
suites += {'editors': editor_tests + files('../cli/shell.c')}
