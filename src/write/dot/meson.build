sources += files('dot.c')
