// Decodes the cells of a layer, and adds them to the project as a chunk.
#pragma once

#include "read/editors/formats/document.h"

typedef struct {
    const Node *data; // an element with text, a JSON string or a JSON list
    Span encoding;    // "base64", or else the text is numbers and commas
    Span compression; // "zlib", "gzip", "zstd" or ""
} EncodedCells;

// The data must hold exactly as many cells as the chunk. Nothing is ever inflated beyond that.
bool chunk_add(const Document *document, EncodedCells encoded, Chunk chunk);
