// Loads legends: those that the command line names, and the doorpath.legend beside a map.
#pragma once

#include "cli/files/paths.h"
#include "cli/options/options.h"

typedef struct {
    Legend legend;
    bool bad;
    Error error;
} FolderLegend;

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
bool folder_legends_find_inside(FolderLegends *known, const char *folder,
                                const FolderLegend **legend);
void folder_legends_free(FolderLegends *known);

// From --legend and then --tile.
bool legends_gather(Legend *legend, const Options *options, Error *error);
