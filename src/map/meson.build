sources += files(
  'clusters.c',
  'direction.c',
  'map.c',
  'move_table.c',
  'route.c',
  'rules.c',
  'traits.c',
  'walker.c',
)
