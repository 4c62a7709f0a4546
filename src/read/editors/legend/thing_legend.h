// Gives things their meanings. The built-in entries come first, then a thing's own property
// `doorpath`, then the legends, and the last that applies wins.
//
// Two kinds of entry count without winning. Every `wall on` adds a side. And a key, switch or link
// is solid if the entries before its own would have made it a wall.
#pragma once

#include "read/draft/reading.h"
#include "read/editors/legend/selector.h"

typedef struct {
    Selector selector;
    Meaning meaning;
    LegendScope scope;
    bool has_selected; // tracked only for SCOPE_THIS_MAP
} ThingEntry;

typedef struct {
    Reading *reading;
    Arena arena;
    Buffer filled; // scratch
    ARRAY(ThingEntry) entries;
    size_t built_in_count;
    Meaning other;
    bool has_other;
} ThingLegend;

typedef enum { MEANT_BY_NOTHING, MEANT_BY_ENTRY, MEANT_BY_PROPERTY } MeaningSource;

typedef struct {
    MeaningSource source;
    size_t entry;
    Meaning meaning;    // with each {word} filled in. With nothing but `sides` it is ignored
    Properties targets; // what an `opens`, a link or a warp refers to, in place of a name
    bool is_solid;      // it is a wall, whatever else it is
    bool by_shapes;     // and its tile's collision shapes say where
    bool is_spawn;      // a start only by that word, which games also use for monsters
} ThingMeaning;

// Free it even after a failure.
bool thing_legend_init(ThingLegend *legend, Reading *reading);
void thing_legend_free(ThingLegend *legend);

// Adds an entry that wins over all before it.
bool thing_legend_add(ThingLegend *legend, Span symbol, const Meaning *meaning, LegendScope scope);

// What it finds lasts as long as the legend.
bool thing_legend_find(ThingLegend *legend, const Thing *thing, ThingMeaning *found);

// Whether a built-in entry would mean something else if a legend repeated it.
bool thing_entry_is_special(const ThingEntry *entry);

// Notes the entries that were given for this map alone but have selected nothing.
void thing_legend_note_unused(const ThingLegend *legend);

// Whether it is used from beside a wall that it lies on.
static inline bool is_handled(const Meaning *meaning)
{
    return meaning->kind.feature >= KEY && meaning->kind.feature <= LINK;
}

static inline bool is_plain_ground(const Meaning *meaning)
{
    return meaning->kind.feature == FLOOR && !meaning->marker && !meaning->ignored;
}

static inline bool uncovers_walls(const Meaning *meaning)
{
    return is_plain_ground(meaning) || meaning->kind.feature == ONEWAY || is_door(&meaning->kind);
}

// Makes text a name for a key: one word without commas. False if it is too long.
bool thing_name_from(char name[MAX_NAME_BYTES + 1], const char *text);

// Fails with a message that begins by describing the thing.
bool thing_fail(const Reading *reading, const Thing *thing, const char *format, ...)
    PRINTF_LIKE(3, 4);
