// Reads Tiled's custom properties and LDtk's fields into flat lists, which the project keeps.
#pragma once

#include "read/editors/formats/document.h"

// Of a tileset, a tile or an object.
Properties properties_of_tiled(const Document *document, Node owner);

// The members of a JSON object, which is how Tiled wrote properties before version 1.2.
Properties properties_of_members(const Document *document, Node object);

// An entity's fields, and its tags as the property `tags`.
Properties properties_of_entity(const Document *document, Node entity);
