# Each shared library takes a twentieth or more of a run on a small map to load, used or not. So
# they are linked in, where the system has them as archives.
linkage = get_option('static_libraries') ? {'static': true} : {}
parsers = []
editors_enabled = true
foreach name : ['expat', 'yajl', 'libzstd']
  parser = dependency(name, required: get_option('editors'), kwargs: linkage)
  editors_enabled = editors_enabled and parser.found()
  # yajl's archive has a name that pkg-config does not know.
  if name == 'yajl' and get_option('static_libraries') and not meson.is_cross_build()
    archive = cc.find_library('yajl_s', required: false)
    if parser.found() and archive.found()
      parser = [parser.partial_dependency(compile_args: true), archive]
    endif
  endif
  parsers += parser
endforeach
summary('Tiled and LDtk files', editors_enabled, bool_yn: true)
jpeg = dependency('libjpeg', required: get_option('jpeg'), kwargs: linkage)
yaml = dependency('yaml-0.1', required: get_option('ros'), kwargs: linkage)
summary({'JPEG pictures': jpeg.found(), 'ROS maps': yaml.found()}, bool_yn: true)

sources = []
subdir('system')
subdir('base')
subdir('map')
subdir('read')
subdir('game')
subdir('search')
subdir('plan')
subdir('audit')
subdir('chase')
subdir('core')
subdir('write')
subdir('cli')

includes = include_directories('.')
libraries = [dependency('threads'), cc.find_library('m', required: false), system_libraries]
foreach name : ['libpng', 'zlib', 'libutf8proc']
  libraries += dependency(name, kwargs: linkage)
endforeach
foreach macro, library : {'DOORPATH_JPEG': jpeg, 'DOORPATH_ROS': yaml}
  if library.found()
    libraries += declare_dependency(dependencies: library, compile_args: '-D' + macro)
  endif
endforeach
if editors_enabled
  libraries += parsers
endif

core = declare_dependency(
  link_with: static_library('doorpath', sources, include_directories: includes,
                            dependencies: libraries),
  include_directories: includes,
  dependencies: libraries)

doorpath = executable('doorpath', 'cli/main.c', dependencies: core, install: true)
