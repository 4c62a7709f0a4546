sources += files(
  'bdd.c',
  'state_space.c',
  'transitions.c',
  'zones.c',
)
