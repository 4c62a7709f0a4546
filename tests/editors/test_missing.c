// A build without the editors' readers.
#include "cli/shell.h"

EXAMPLES(it_says_what_it_lacks,
         {"doorpath \"$DOORPATH_SOURCE/samples/tiled/crypt.tmx\"", 2, "",
          "from Tiled, and this doorpath was built without"},
         {"doorpath check \"$DOORPATH_SOURCE/samples/ldtk/tower.ldtk\"", 2, "",
          "-Deditors=enabled"})
