// Lists the maps that the operands stand for. A folder gives its maps in the byte order of their
// paths, without hidden names and linked folders.
#pragma once

#include "cli/files/legends.h"

// A folder's editor files are read only if it has none of the first kind.
#define MAP_EXTENSIONS ".txt .map .maze .lay .csv .tsv .png"
#define EDITOR_EXTENSIONS ".tmx .tmj .ldtk"

typedef struct {
    const char *path;     // FILE#NAME for one of a project's several maps
    size_t mirrored_from; // where in the path its name below --out-dir begins
    bool is_operand;
    int failure;        // the errno of a folder that could not be listed, or 0
    const char *folder; // the operand that it was found in, or NULL
    bool is_game; // it stands for all the operands, or with a project for all that `part` refers to

    // For the visitor to fill in.
    const FolderLegend *legend;
    const struct Project *project; // if it has been parsed already
    size_t part;
    Inspection *inspection;
    Span bytes;   // if they have been read already
    bool follows; // its results come after others in the same output
} MapInput;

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
