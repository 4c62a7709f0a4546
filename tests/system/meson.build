if host_machine.system() == 'linux'
  suites += {'system': files('test_processors.c')}
endif
