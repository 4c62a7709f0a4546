// Loads legends: those that the command line names, and the doorpath.legend nearest a map.
#pragma once

#include "cli/files/paths.h"
#include "cli/options/options.h"

typedef struct {
    Legend legend;
    Pair identity; // as in a FileSet
    bool bad;
    Error error;
} FolderLegend;

// Each doorpath.legend is read once, and kept, so that workers may use it.
typedef struct {
    const Strings *operands; // may be NULL
    FileSet files;
    ARRAY(FolderLegend *) legends; // by their number in `files`
    Buffer last_path;
    const FolderLegend *last;
} FolderLegends;

// `*legend` becomes NULL if none serves the map.
bool folder_legends_find(FolderLegends *known, const char *map_path, const FolderLegend **legend);
bool folder_legends_find_inside(FolderLegends *known, const char *folder,
                                const FolderLegend **legend);
void folder_legends_free(FolderLegends *known);

// Its line --join, or NULL.
const OptionLine *legend_find_join(const Legend *legend);

// From --legend and then --tile.
bool legends_gather(Legend *legend, const Options *options, Error *error);
