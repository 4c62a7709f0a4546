// Lists the maps that the operands stand for. A folder gives its maps in the byte order of their
// paths, without hidden names, linked folders, artwork, backups and the output of earlier runs.
#pragma once

#include "cli/files/projects.h"

// Appends the name that the map has below --out-dir, and then its path, each with a NUL.
void map_input_describe(const MapInput *input, Buffer *out);

typedef bool MapVisitor(void *context, MapInput *input);

typedef struct {
    const Options *options;    // the operands, --include and --exclude
    const FileStatus *outputs; // the file and the folder that are being written; zeroed for none
    MapVisitor *visit;
    void *context;
    Notes *notes; // gets a count of the files that were passed over; may be NULL
} MapListing;

// Visits each file operand and each map in a folder operand, in order, until `visit` says false.
bool map_inputs_visit(const MapListing *listing);

// For operands that stood for no map at all.
bool map_inputs_fail_without_maps(const Options *options, Error *error);

// Whether doorpath drew this picture. One under --out-dir carries the path of its map, and any
// other just "-".
bool map_inputs_picture_source(const char *path, char source[PATH_BYTES]);
