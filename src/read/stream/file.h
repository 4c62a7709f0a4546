// Reads bytes from files and pipes. All input passes through file_read_some().
#pragma once

#include "base/error.h"

enum { MAX_FILE_BYTES = 1 << 30 };

// Waits for input and appends at most `most` bytes of it. Returns an errno, or 0.
int file_read_some(int descriptor, size_t most, Buffer *bytes, bool *ended);

// Both read a whole file in place of what `bytes` held; the caller frees it, also after a failure.
// Bytes that can be neither text nor a PNG are refused as soon as the first of them have come.
bool file_read(const char *path, Buffer *bytes, Error *error);
bool file_read_descriptor(int descriptor, const char *name, Buffer *bytes, Error *error);

// Describes an errno from opening or reading a file, and returns false.
bool file_fail(const char *name, int failure, Error *error);
