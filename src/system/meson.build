sources += files('common.c')
if host_machine.system() == 'windows'
  sources += files('portable.c', 'windows.c', 'windows_draft.c')
  system_libraries = []
else
  sources += files('posix.c', 'posix_draft.c')
  sources += host_machine.system() == 'darwin' ? files('macos.c', 'portable.c') : files('linux.c')
  system_libraries = dependency('iconv')
endif
