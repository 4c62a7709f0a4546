sources += files(
  'editors.c',
  'legend/thing_census.c',
  'legend/describe.c',
  'legend/guess.c',
  'legend/references.c',
  'legend/selector.c',
  'legend/thing_legend.c',
  'model/arena.c',
  'model/extent.c',
  'model/project.c',
  'model/raster.c',
  'model/thing.c',
  'paint.c',
)

if editors_enabled
  sources += files(
    'formats/chunk.c',
    'formats/document.c',
    'formats/json.c',
    'formats/ldtk.c',
    'formats/ldtk_level.c',
    'formats/load.c',
    'formats/properties.c',
    'formats/tiled.c',
    'formats/tiled_object.c',
    'formats/tileset.c',
    'formats/xml.c',
  )
else
  sources += files('formats/missing.c')
endif
