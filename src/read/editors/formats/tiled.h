// Reads a Tiled map, in XML or JSON, as a project of one level.
#pragma once

#include "read/editors/formats/document.h"

bool tiled_load(const Document *document);
