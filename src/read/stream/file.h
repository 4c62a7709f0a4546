// Reading a map or a legend whole, within the limit on a file's size.
#pragma once

#include "base/error.h"

enum { MAX_FILE_BYTES = 1 << 30 };

// Both replace what `bytes` held and reuse its room; the caller frees it, also after a failure.
// Bytes that can be neither text nor a PNG are refused as soon as the first of them have come.
bool file_read(const char *path, Buffer *bytes, Error *error);
bool file_read_descriptor(int descriptor, const char *name, Buffer *bytes, Error *error);

// Words an errno from opening or reading a file, and returns false.
bool file_fail(const char *name, int failure, Error *error);
