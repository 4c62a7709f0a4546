sources += files('common.c')
if host_machine.system() == 'windows'
  sources += files('portable.c', 'windows.c', 'windows_draft.c')
elif host_machine.system() == 'darwin'
  sources += files('macos.c', 'portable.c', 'posix.c', 'posix_draft.c')
else
  sources += files('linux.c', 'posix.c', 'posix_draft.c')
endif
