// Reads Tiled's custom properties and LDtk's fields into flat lists, which the project keeps.
//
// Tiled saves only what differs from a class's defaults. Those are in the nearest .tiled-project:
// in the folder of the file that was given, or in one above it.
#pragma once

#include "read/editors/formats/document.h"

// Tiled 1.9 alone wrote `class` for the `type` of an object or a tile.
static inline Span tiled_class(const Node *node)
{
    Span type = node_text(node, "type");
    return type.size ? type : node_text(node, "class");
}

// The owner's own, and then those that it lacks of this class's and of the `inherited`.
Properties properties_of_tiled(const Document *document, const Node *owner, Span class_name,
                               Properties inherited);
Properties properties_of_class(const Document *document, Span class_name);

// The members of a JSON object, which is how Tiled wrote properties before version 1.2.
Properties properties_of_members(const Document *document, const Node *object);

// An entity's fields, and its tags as the property `tags`.
Properties properties_of_entity(const Document *document, const Node *entity);

// The text that LDtk keeps for a tile is the property `data`. If it is a JSON object, its members
// are properties too. If not, so is each line: NAME=VALUE, NAME:VALUE, or a NAME that is true.
Properties properties_of_custom_data(const Document *document, Span data);
