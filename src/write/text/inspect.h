// What inspect prints: how a map was read, as a legend that can be saved and edited, or as JSON.
#pragma once

#include "map/map.h"
#include "read/draft/inspection.h"

typedef struct {
    const char *name;
    const Inspection *inspection;
    const Map *map;
    const Points *starts;
    const Points *goals;
    const char *option_line; // the option that the guessed colours need, or NULL
} InspectedMap;

// Everything but the entries is a comment, and no text from the map can end one.
void write_inspection_legend(Buffer *out, const InspectedMap *inspected);
void write_inspection_json(Buffer *out, const InspectedMap *inspected);
