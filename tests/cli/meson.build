transcripts += {
  'cli': files(
    'commands.t',
    'folders.t',
    'input.t',
    'manuals.t',
    'output.t',
    'queries.t',
    'solve.t',
    'terminal.t',
    'usage.t',
  ),
  'threads': files('threads.t'),
}
if get_option('b_sanitize') == 'none'
  transcripts += {'limits': files('limits.t')}
endif
if editors_enabled
  transcripts += {'projects': files('projects.t')}
endif

# Each of its thousands of runs syncs a file, which is slow on a disk.
in_memory = import('fs').is_dir('/dev/shm') ? {'TMPDIR': '/dev/shm'} : {}
test('allocations',
     executable('test-allocations', 'test_memory.c', dependencies: support,
                c_args: editors_enabled ? ['-DWITH_EDITORS'] : [],
                link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free'),
     env: test_env + in_memory, timeout: 900, verbose: true)

test('examples', find_program('examples.sh'), args: editors_enabled ? [] : ['--no-editors'],
     env: test_env, depends: doorpath, timeout: 900, verbose: true)
