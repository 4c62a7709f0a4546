// Buffered, checked writing. A file appears whole or not at all.
#pragma once

#include "base/error.h"
#include "system/system.h"

typedef struct {
    int descriptor;
    Draft *draft;     // NULL for a stream that stays open
    const char *name; // for messages
    bool skips_sync;  // for the caller to set, if there are many files that are easily made again
    Buffer pending;
    int failure; // the errno of the first write that failed
} Output;

// For a descriptor that stays open, such as standard output.
void output_adopt(Output *output, int descriptor, const char *name);

// Keeps `path`. After a failure there is nothing to close.
bool output_open(Output *output, const char *path, Error *error);

// A failure is remembered in `failure`, and nothing is written after it.
void output_write(Output *output, Span bytes);
void output_flush(Output *output);

// Closes the output. With `keep` a file takes its name; without, any old file stays as it was.
bool output_close(Output *output, bool keep, Error *error);

// Makes the folders that a file at `path` would lie in.
bool output_make_folders(const char *path, Error *error);
