// Reads tilesets: Tiled's, in a map or in files of their own, and LDtk's tags and IntGrid values.
// Each function returns what the project keeps, or nothing after a failure.
#pragma once

#include "read/editors/formats/document.h"

// The tilesets of a Tiled map or template.
TilesetUses tilesets_of_tiled(const Document *document);

// From the definition of a tileset, and of an IntGrid layer.
const Tileset *tileset_of_ldtk(const Document *document, Node definition);
const Tileset *tileset_of_int_grid(const Document *document, Node definition);

// Tiled 1.9 alone wrote `class` for `type`.
static inline const char *tiled_class(Node node)
{
    const char *type = node_text(node, "type", "");
    return type[0] ? type : node_text(node, "class", "");
}
