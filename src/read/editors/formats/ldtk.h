// Reads an LDtk project: its worlds and levels, and how they join into maps.
#pragma once

#include "read/editors/formats/document.h"

bool ldtk_load(const Document *document);
