// What the maps of a game are called, and which of them a reference means.
//
// A map answers to its file's name and to any tail of its path, with or without the extension. So
// do the levels inside a world, by their names. A reference is tried as a path from the map that
// holds it, then as it stands, and then both again without regard to case, spaces, '_' and '-'. It
// only ever picks among the maps that were added; nothing here opens a file.
#pragma once

#include "map/atlas.h"

#define NO_PART UINT32_MAX

typedef struct {
    uint32_t part;     // NO_PART if nothing has that name
    const char *level; // NULL for the whole of the part
    Box box;           // of that level, within its part
} NamedMap;

typedef struct {
    NamedMap map;
    NamedMap rival; // another that answers to the same key, if any
} NameEntry;

// A zeroed MapNames is an empty one.
typedef struct {
    Interner keys;
    ARRAY(NameEntry) entries; // by key
    Interner paths;           // by part
} MapNames;

// Numbers the next part, unless it has been added before. `inner` names one of a project's several
// maps, or is NULL.
bool map_names_add(MapNames *names, const char *file, const char *inner, bool *is_new);

// Once all parts are added, gives each the shortest name that no other answers to.
bool map_names_choose(const MapNames *names, Atlas *atlas);

// Adds the levels in the parts' sources, once those are read.
bool map_names_add_levels(MapNames *names, const Atlas *atlas);

// `holder` is the part that the reference is in, or NO_PART. Two matches are an Error, with no
// place.
bool map_names_find(const MapNames *names, Span reference, uint32_t holder, NamedMap *found,
                    Error *error);

// In the packed map.
static inline Box named_map_box(const Atlas *atlas, NamedMap map)
{
    const MapPart *part = &atlas->parts.items[map.part];
    return map.level ? (Box){part_point(part, map.box.low), part_point(part, map.box.high)}
                     : part->box;
}

// Says that there is no such map, and suggests the nearest name.
void map_names_write_missing(const Atlas *atlas, Span reference, Buffer *out);

void map_names_free(MapNames *names);
