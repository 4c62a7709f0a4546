# A build without the editors' readers.

# It says what it lacks.
$ doorpath "$DOORPATH_SOURCE/samples/tiled/crypt.tmx"
! from Tiled, and this doorpath was built without
[2]
$ doorpath check "$DOORPATH_SOURCE/samples/ldtk/tower.ldtk"
! -Deditors=enabled
[2]
