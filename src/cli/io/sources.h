// The maps that the operands stand for, and the legends of their folders.
#pragma once

#include "cli/io/files.h"
#include "cli/options/options.h"

typedef struct {
    Legend legend;
    bool bad;
    Error error;
} FolderLegend;

typedef struct {
    const char *path;
    size_t mirrored_from; // where in the path its name below --out-dir begins
    bool is_operand;
    int failure; // the errno of a folder that could not be listed, or 0

    // For the visitor to fill in.
    const FolderLegend *legend;
    Span bytes;   // if they have been read already
    bool follows; // its results come after others in the same output
} MapInput;

const char *source_mirrored(const MapInput *source);

typedef bool SourceVisitor(void *context, MapInput *source);

// Visits each file operand and each map in a folder operand, in order, until `visit` says false.
// `skipped` is the output's folder or file, or NULL.
bool sources_visit(const Words *operands, const struct stat *skipped, SourceVisitor *visit,
                   void *context);

// Adds a map and its folder's legend.
bool file_set_add_map(FileSet *set, const char *path);

// Each doorpath.legend is read once, and kept, so that workers may use it.
typedef struct {
    FileSet files;
    ARRAY(FolderLegend *) legends; // by their number in `files`
    Buffer last_path;
    const FolderLegend *last;
} FolderLegends;

// `*legend` becomes NULL if the map's folder has none.
bool folder_legends_find(FolderLegends *known, const char *map_path, const FolderLegend **legend);
void folder_legends_free(FolderLegends *known);

bool legend_load(Legend *legend, const char *path, Error *error);
