// The readers of the two editors' files.
#pragma once

#include "read/editors/formats/document.h"

// Makes one map. A map's file, in XML or JSON, is its one level, and a world has a level for each
// file that it lists.
bool tiled_load(const Document *document);

// Makes a map of each depth of each world, or in a linear layout of each level.
bool ldtk_load(const Document *document);
