// Reads the layers and entities of one LDtk level.
#pragma once

#include "read/editors/formats/document.h"

// What a project's levels have in common.
typedef struct {
    double grid;                // pixels a tile
    Interner uids;              // of tilesets and IntGrid layers
    ARRAY(TilesetUse) tilesets; // by their number in `uids`
} LdtkDefinitions;

// Free them even after a failure.
bool ldtk_definitions_read(LdtkDefinitions *definitions, const Document *document);
void ldtk_definitions_free(LdtkDefinitions *definitions);

// Adds to the project the layers and entities of its last level, from this node or its own file.
bool ldtk_level_read(const Document *document, Node node, const LdtkDefinitions *definitions);
