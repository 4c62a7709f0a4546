sources += files(
  'area_overlay.c',
  'audit_overlay.c',
  'callouts.c',
  'caption.c',
  'fixtures.c',
  'ground.c',
  'line.c',
  'name_styles.c',
  'picture.c',
  'route_overlay.c',
  'scene.c',
  'symbols.c',
)
