// Legends: what the symbols of a map mean, as a list in which later entries win.
//
// A legend file or a map's header may also hold options. They are kept as text, for the front end.
#pragma once

#include "map/map.h"
#include "read/legend/meaning.h"

typedef enum { SYMBOL_TEXT, SYMBOL_COLOUR, SYMBOL_TRANSPARENT, SYMBOL_OTHER } SymbolType;

// Who an entry was written for: a format, a guess, the maps that share a legend, or the map in
// hand.
typedef enum { SCOPE_BUILT_IN, SCOPE_GUESSED, SCOPE_SHARED, SCOPE_THIS_MAP } LegendScope;

enum { MAX_SYMBOL_BYTES = 63, MAX_SELECTOR_BYTES = 255 };

typedef struct {
    SymbolType type;
    char text[MAX_SELECTOR_BYTES + 1]; // `space` is " "
    uint32_t colour;                   // 0xrrggbb
    bool continues;                    // it is not the first symbol of its line
    bool gives_cost;                   // its meaning is written as a number
    LegendScope scope;
    Meaning meaning;
} LegendEntry;

// A line such as "--moves 4", without its comment. The legend owns the text and the file's name.
typedef struct {
    char *text;
    Place place;
} OptionLine;
typedef ARRAY(OptionLine) OptionLines;

// An ARRAY of entries, and the options. A zeroed Legend is an empty one.
typedef struct {
    LegendEntry *items;
    size_t count;
    size_t room;
    OptionLines options;
    ARRAY(char *) texts; // that the meanings of portals point into
} Legend;

// One `SYMBOLS = MEANING` from the command line.
bool legend_add_entry(Legend *legend, Span entry, Error *error);

// One line of a legend: an entry, an option, a comment or nothing.
bool legend_add_line(Legend *legend, Span line, Place place, LegendScope scope, Error *error);

// Lines of UTF-8.
bool legend_add_text(Legend *legend, Span text, const char *name, LegendScope scope, Error *error);

// The bytes of a legend file, in any encoding that a map may have.
bool legend_add_file(Legend *legend, Span bytes, const char *name, Error *error);

bool legend_is_preset(const char *name);
bool legend_add_preset(Legend *legend, const char *name, Error *error);

// What a preset means by a symbol, spelled as in a legend; false if it leaves that one alone.
bool legend_preset_meaning(const char *name, const char *symbol, Meaning *meaning);

// Adds only the options in the header of a map's file, and reads no further than that. Fails only
// when memory is out: a bad header is left for map_read() to report.
bool legend_read_header_options(Legend *legend, Span bytes, const char *name);

void legend_free(Legend *legend);

// Whether the line has the form of an entry, an option or a comment, be it spelled right or not.
bool legend_resembles_line(Span line);

// The line of three dashes that ends a header, and may begin one.
static inline bool legend_is_rule(Span line)
{
    return span_is(span_trim_end(line), "---");
}
