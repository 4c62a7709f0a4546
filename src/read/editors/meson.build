sources += files(
  'editors.c',
  'inspect/describe.c',
  'inspect/doubts.c',
  'inspect/guess.c',
  'inspect/thing_census.c',
  'legend/member_index.c',
  'legend/references.c',
  'legend/selector.c',
  'legend/thing_legend.c',
  'model/arena.c',
  'model/project.c',
  'model/shape.c',
  'model/thing.c',
  'paint/ground.c',
  'paint/painter.c',
  'paint/pieces.c',
  'paint/regions.c',
)

if editors_enabled
  sources += files(
    'formats/chunk.c',
    'formats/document.c',
    'formats/json.c',
    'formats/ldtk.c',
    'formats/load.c',
    'formats/properties.c',
    'formats/tiled.c',
    'formats/tiled_shape.c',
    'formats/tileset.c',
    'formats/tree.c',
    'formats/xml.c',
  )
else
  sources += files('formats/missing.c')
endif
