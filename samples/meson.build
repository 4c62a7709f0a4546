install_data(
  'README.md',
  'check-levels.yml',
  'closest.txt',
  'dungeon-broken.txt',
  'dungeon.txt',
  'forest.txt',
  'game.py',
  'house.txt',
  'island.png',
  'keep.txt',
  'locked.txt',
  'maze.png',
  'reached.txt',
  'scene.png',
  'soft-lock.txt',
  'terrain.csv',
  'tower.txt',
  install_dir: get_option('datadir') / 'doorpath' / 'samples')
install_subdir('ldtk', install_dir: get_option('datadir') / 'doorpath' / 'samples')
install_subdir('quest', install_dir: get_option('datadir') / 'doorpath' / 'samples')
install_subdir('robot', install_dir: get_option('datadir') / 'doorpath' / 'samples')
install_subdir('tiled', install_dir: get_option('datadir') / 'doorpath' / 'samples')
