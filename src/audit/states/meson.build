sources += files(
  'bdd.c',
  'example.c',
  'homes.c',
  'state_space.c',
  'transitions.c',
  'zones.c',
)
