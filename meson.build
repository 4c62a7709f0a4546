project('doorpath', 'c',
  version: '2.0.0',
  meson_version: '>=1.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DDOORPATH_VERSION="@0@"'.format(meson.project_version()),
  # Fused multiply-adds would let the processor decide between equally cheap routes.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    '-fno-math-errno', '-fvisibility=hidden', '-Wconversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow',
    '-Wstrict-prototypes', '-Wvla', '-Wno-enum-float-conversion',
    '-Wno-missing-field-initializers'),
  language: 'c')

if host_machine.system() == 'windows'
  add_project_arguments(
    cc.get_supported_arguments(
      # gcc keeps AVX vectors on the stack, which Windows does not align for them.
      '-Wa,-muse-unaligned-vector-move',
      # MinGW-w64's own isfinite() sets this one off.
      '-Wno-float-conversion'),
    language: 'c')
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

subdir('src')
subdir('man')
subdir('samples')

check = dependency('check', required: get_option('tests'))
if check.found()
  subdir('tests')
endif
