suites += {
  'cli': files(
    'shell.c',
    'test_commands.c',
    'test_folders.c',
    'test_input.c',
    'test_manuals.c',
    'test_output.c',
    'test_queries.c',
    'test_solve.c',
    'test_terminal.c',
    'test_usage.c',
  ),
  'limits': files('shell.c', 'test_limits.c'),
  'threads': files('shell.c', 'test_threads.c'),
}

if editors_enabled
  suites += {'projects': files('shell.c', 'test_projects.c')}
endif

# Each of its thousands of runs syncs a file, which is slow on a disk.
in_memory = import('fs').is_dir('/dev/shm') ? {'TMPDIR': '/dev/shm'} : {}
test('allocations',
     executable('test-allocations', 'shell.c', 'test_memory.c', dependencies: support,
                c_args: editors_enabled ? ['-DWITH_EDITORS'] : [],
                link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free'),
     env: test_env + in_memory, timeout: 900, verbose: true)

test('examples', find_program('examples.sh'), args: editors_enabled ? [] : ['--no-editors'],
     env: test_env, depends: doorpath, timeout: 900, verbose: true)
