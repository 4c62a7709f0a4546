sources += files(
  'bdd.c',
  'homes.c',
  'state_space.c',
  'transitions.c',
  'zones.c',
)
