// Files that people may take for maps but that we do not read: each is named, with a way out.
#pragma once

#include "base/error.h"

#define PNG_SIGNATURE "\x89PNG"

// "png", "jpeg" or "pnm", by the first bytes of a file; else NULL.
const char *foreign_picture_format(Span bytes);

// Fails unless the first bytes of a file could be those of such a picture or of text.
bool foreign_refuse_bytes(Span bytes, const char *name, Error *error);

// Fails if decoded text is in some other program's format.
bool foreign_refuse_text(Span text, const char *name, Error *error);
