// Gives things their meanings. The built-in entries come first, then a thing's own property
// `doorpath`, then the legends, and the last that applies wins.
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
    Arena arena;
    ARRAY(ThingEntry) entries;
    size_t built_in_count;
    Meaning other;
    bool has_other;
} ThingLegend;

typedef enum { MEANT_BY_NOTHING, MEANT_BY_ENTRY, MEANT_BY_PROPERTY } MeaningSource;

typedef struct {
    MeaningSource source;
    size_t entry;
    Meaning meaning;    // with the property's value in place of {PROPERTY}, unless it has `targets`
    Properties targets; // the references of an `opens`, a link or a warp
} ThingMeaning;

// Free it even after a failure.
bool thing_legend_init(ThingLegend *legend, Reading *reading);
void thing_legend_free(ThingLegend *legend);

// Adds an entry that wins over all before it.
bool thing_legend_add(ThingLegend *legend, Span symbol, const Meaning *meaning, LegendScope scope,
                      Error *error);

bool thing_legend_find(ThingLegend *legend, const Thing *thing, ThingMeaning *found, Error *error);

// Notes the entries that were given for this map alone but have selected nothing.
void thing_legend_note_unused(const ThingLegend *legend, Reading *reading);

// Makes text a name for a key: one word without commas. False if it is too long.
bool thing_name_from(char name[MAX_NAME_BYTES + 1], const char *text);

// Fails with a message that begins by describing the thing.
bool thing_fail(const Thing *thing, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
