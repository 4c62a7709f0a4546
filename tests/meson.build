support = declare_dependency(
  link_with: static_library('support', 'support/main.c', 'support/model.c', 'support/model_map.c',
                            'support/painter.c', 'support/random_model.c', 'support/scratch.c',
                            dependencies: [core, check]),
  include_directories: include_directories('.'),
  dependencies: [core, check])

test_env = {
  'DOORPATH': doorpath.full_path(),
  'DOORPATH_SOURCE': meson.project_source_root(),
}

# Each folder adds its Check programs and its transcripts here, as name: files.
suites = {}
transcripts = {}
subdir('system')
subdir('base')
subdir('map')
subdir('read')
subdir('editors')
subdir('search')
subdir('jump')
subdir('tile')
subdir('plan')
subdir('audit')
subdir('chase')
subdir('write')
subdir('cli')
subdir('live')
subdir('games')

foreach name, suite_sources : suites
  test(name, executable('test-' + name, suite_sources, dependencies: support),
       env: test_env, depends: doorpath, timeout: 900, verbose: true)
endforeach

foreach name, paths : transcripts
  test(name, find_program('support/transcript.py'), args: paths,
       env: test_env, depends: doorpath, timeout: 900, verbose: true)
endforeach

test('public-data', find_program('public_data.sh'),
     env: test_env, depends: doorpath, timeout: 900, verbose: true)

subdir('bench')
if get_option('fuzz')
  subdir('fuzz')
endif
