suites += {'write': files(
  'fixture.c',
  'image.c',
  'test_caption.c',
  'test_commands.c',
  'test_directions.c',
  'test_escape.c',
  'test_mechanics.c',
  'test_picture.c',
  'test_raster.c',
  'test_result.c',
  'test_samples.c',
)}
transcripts += {'pictures': files('pictures.t')}
if yaml.found()
  transcripts += {'metres': files('metres.t')}
endif
