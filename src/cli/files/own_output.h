// Tells files that doorpath wrote from maps, so that a second run does not read the first one's
// output. A picture under --out-dir carries the path of its map in a text chunk.
#pragma once

#include "cli/files/output.h"
#include "cli/options/options.h"

// Writes a PNG with a chunk that names `map_path`. False if memory is out.
bool own_output_write_picture(Output *output, Span png, const char *map_path);

// The start of a file: enough to hold that chunk.
typedef struct {
    char bytes[4200];
} FileStart;

// The map's path in the picture at `path`, pointing into `start`; NULL if it is not one of ours.
const char *own_output_picture_source(const char *path, FileStart *start);

// Whether the file is such a picture, or starts as results do.
bool own_output_matches(const char *path, const Options *options);
