sources = []
subdir('base')
subdir('map')
subdir('read')
subdir('search')
subdir('plan')
subdir('audit')
subdir('chase')
subdir('write')
subdir('cli')

includes = include_directories('.')
libraries = [dependency('libpng'), dependency('zlib'), dependency('libutf8proc'), dependency('threads'),
             cc.find_library('m', required: false)]

core = declare_dependency(
  link_with: static_library('doorpath', sources, include_directories: includes,
                            dependencies: libraries),
  include_directories: includes,
  dependencies: libraries)

doorpath = executable('doorpath', 'cli/main.c', dependencies: core, install: true)
