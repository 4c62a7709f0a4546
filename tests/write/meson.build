suites += {'write': files(
  'fixture.c',
  'image.c',
  'test_commands.c',
  'test_escape.c',
  'test_picture.c',
  'test_raster.c',
  'test_result.c',
  'test_samples.c',
)}
