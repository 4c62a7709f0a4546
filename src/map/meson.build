sources += files(
  'change.c',
  'clusters.c',
  'direction.c',
  'links.c',
  'map.c',
  'mechanics.c',
  'move_table.c',
  'route.c',
  'rules.c',
  'source.c',
  'traits.c',
  'walker.c',
)
