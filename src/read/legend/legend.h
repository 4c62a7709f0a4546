// Legends: what the symbols of a map mean, as a list in which later entries win.
#pragma once

#include "map/map.h"

typedef enum { NO_MARKER, START_MARKER, GOAL_MARKER } Marker;

typedef struct {
    Kind kind; // its key stays 0 until a map gives `key_name` a bit
    Marker marker;
    char key_name[MAX_NAME_BYTES + 1];
} Meaning;

typedef enum { SYMBOL_TEXT, SYMBOL_COLOUR, SYMBOL_TRANSPARENT, SYMBOL_OTHER } SymbolType;

// Who an entry was written for: a format, the maps that share a legend, or the map in hand.
typedef enum { SCOPE_BUILT_IN, SCOPE_SHARED, SCOPE_THIS_MAP } LegendScope;

enum { MAX_SYMBOL_BYTES = 63 };

typedef struct {
    SymbolType type;
    char text[MAX_SYMBOL_BYTES + 1]; // `space` is " "
    uint32_t colour;                 // 0xrrggbb
    LegendScope scope;
    Meaning meaning;
} LegendEntry;

// A zeroed Legend is an empty one.
typedef ARRAY(LegendEntry) Legend;

// One `SYMBOLS = MEANING`, as --tile gives it.
bool legend_add_entry(Legend *legend, Span entry, Error *error);

// The bytes of a legend file, in any encoding that a map may have.
bool legend_add_file(Legend *legend, Span bytes, const char *name, Error *error);

// Lines of UTF-8.
bool legend_add_text(Legend *legend, Span text, const char *name, LegendScope scope, Error *error);

bool legend_is_preset(const char *name);
bool legend_add_preset(Legend *legend, const char *name, Error *error);

void legend_free(Legend *legend);

// Whether the line has the form of an entry or a comment, be its meaning spelled right or not.
bool legend_resembles_line(Span line);

// One line of a legend: an entry, a comment or nothing.
bool legend_add_line(Legend *legend, Span line, Place place, LegendScope scope, Error *error);
