// Tells files that doorpath wrote from maps, so that a second run does not read the first one's
// output. A picture under --out-dir carries the path of its map in a text chunk.
#pragma once

#include "cli/options/options.h"
#include "system/system.h"

// The start of a file: enough to hold a palette and that chunk.
typedef struct {
    char bytes[PATH_BYTES + 1024];
} FileStart;

// The map's path in the picture at `path`, pointing into `start`; NULL if it is not one of ours.
const char *own_output_picture_source(const char *path, FileStart *start);

// Whether the file is such a picture, or starts as results do.
bool own_output_matches(const char *path, const Options *options);
