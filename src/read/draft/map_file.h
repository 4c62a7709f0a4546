// A file to read as a map, and how to read it.
#pragma once

#include "map/atlas.h"
#include "read/draft/exits.h"
#include "read/draft/inspection.h"
#include "read/legend/legend.h"
#include "system/system.h"

// Finding the nearest Tiled project means listing folders, so the last answer is kept for the next
// map of the same folder. Threads may share it.
typedef struct {
    Mutex mutex;
    char folder[PATH_BYTES];
    char project[PATH_BYTES]; // "" if there is none
} NearestProject;

typedef struct {
    const char *format;   // text, png, tiled and so on, or NULL to tell it from the content
    const char *level;    // the one level to read from an editor's project, or NULL
    const Legend *legend; // wins over the folder's and the header; may be NULL
    int tolerance;        // 0 to 255
    int threshold;        // 0 to 256, or -1 to tell it from the picture
    double grey_cost;     // 0 reads greys as wall and floor
    int cell;             // pixels a side of a tile; 0 for the file's own grid
    bool keep_look;       // fill the MapSource

    // Ends that are given stand in for the map's own, and show which symbols are no walls.
    const Locations *starts; // both may be NULL
    const Locations *goals;
    bool has_queries;

    NearestProject *nearest_project; // may be NULL
} ReadOptions;

#define DEFAULT_READ_OPTIONS ((ReadOptions){.threshold = -1})

static inline const Locations *given_ends(const ReadOptions *options, Marker marker)
{
    return marker == START_MARKER ? options->starts : options->goals;
}

// Whether the map's own starts, or its goals, will be used.
static inline bool uses_own_ends(const ReadOptions *options, Marker marker)
{
    const Locations *given = given_ends(options, marker);
    return !(given && given->count > 0) && !options->has_queries;
}

typedef struct {
    Span bytes;
    const char *name;              // for notes and errors
    const Legend *folder_legend;   // may be NULL
    const char *path;              // files that it refers to are read from beside it; may be NULL
    const struct Project *project; // an editor's file that is parsed already, or NULL
    size_t part;                   // which of that project's maps
    Inspection *inspection;        // if given it is filled, and unknown symbols are guessed at
    Exits *exits; // gets its portals, which lead nowhere until it is joined; may be NULL
} MapFile;
