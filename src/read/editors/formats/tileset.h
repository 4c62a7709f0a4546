// Reads tilesets: Tiled's, in a map or in files of their own, and LDtk's tags and IntGrid values.
// Each function returns what the project keeps, or nothing after a failure.
#pragma once

#include "read/editors/formats/document.h"

// The tilesets of a Tiled map or template.
TilesetUses tilesets_of_tiled(const Document *document);

// From the definition of a tileset, and of an IntGrid layer.
const Tileset *tileset_of_ldtk(const Document *document, const Node *definition);
const Tileset *tileset_of_int_grid(const Document *document, const Node *definition);
