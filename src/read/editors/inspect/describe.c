#include "read/editors/inspect/describe.h"

#include "read/editors/inspect/thing_census.h"

#include <stdio.h>

enum { MOST_VALUES_LISTED = 12, MOST_TILES_LISTED = 16, MOST_ENTRIES_OFFERED = 10 };

typedef struct {
    const ThingCensus *census;
    ThingLegend *legend;
    Inspection *inspection;
    Error *error;
    bool *is_listed; // by row
    bool failed;
} Describer;

static const char *const SECTIONS[] = {
    [CENSUS_LAYER] = "layers, from the bottom up",
    [CENSUS_NAME] = "names",
    [CENSUS_PROPERTY] = "properties",
    [CENSUS_VALUE] = "properties",
    [CENSUS_SHAPE] = "properties",
    [CENSUS_INT_GRID] = "IntGrid values",
    [CENSUS_TILE] = "the commonest tiles",
    [CENSUS_PORTAL] = "things that name other maps",
};

static const char *const LAYER_TYPES[] = {
    [LAYER_TILED_TILES] = "tiles",     [LAYER_LDTK_TILES] = "tiles",
    [LAYER_RULE_TILES] = "auto-layer", [LAYER_INT_GRID_SKIN] = "auto-layer",
    [LAYER_INT_GRID] = "IntGrid",      [LAYER_OBJECTS] = "objects",
    [LAYER_GROUP] = "group",
};

static void add_line(Describer *describer, InspectionEntry entry)
{
    describer->failed |= !inspection_add(describer->inspection, entry);
}

static void add_in_force(Describer *describer, const char *symbol, const Meaning *meaning,
                         InspectionEntry entry)
{
    Buffer text = {0};
    meaning_write(&text, meaning);
    entry.section = "meanings in force; the last that selects a thing wins";
    entry.symbol = symbol;
    entry.meaning = buffer_string(&text);
    add_line(describer, entry);
    describer->failed |= text.failed;
    buffer_free(&text);
}

// A built-in entry would win over the property `doorpath` once it stood in a legend, so where that
// is used they are only shown. So are those that a legend cannot repeat.
static void list_in_force(Describer *describer)
{
    const ThingCensus *census = describer->census;
    const ThingLegend *legend = describer->legend;
    if (legend->has_other)
        add_in_force(describer, "other", &legend->other,
                     (InspectionEntry){.remark = "where nothing has a meaning"});
    for (size_t i = 0; i < legend->entries.count; i++) {
        const ThingEntry *entry = &legend->entries.items[i];
        bool is_built_in = i < legend->built_in_count;
        if (is_built_in && !census->wins[i])
            continue;
        const ThingCensusRow *row = thing_census_find(census, entry->selector.text);
        bool is_shown_only =
            is_built_in && (census->has_own_meanings || thing_entry_is_special(entry));
        add_in_force(describer, row ? row->symbol : entry->selector.text, &entry->meaning,
                     (InspectionEntry){.remark = is_built_in ? "built in" : NULL,
                                       .count = census->wins[i],
                                       .state = is_shown_only ? ENTRY_COMMENT : ENTRY_IN_FORCE});
    }
}

// A guess may improve on a built-in meaning, but not on the designer's.
static bool offers_guess(const ThingCensusRow *row)
{
    const char *guess = row->guess.text;
    if (!guess[0] || row->unknown > 0 || row->group == CENSUS_PORTAL)
        return guess[0];
    return !row->is_by_legend && !row->is_mixed && strcmp(guess, row->meaning) != 0;
}

static void mark_listed(Describer *describer)
{
    const ThingCensus *census = describer->census;
    const ThingLegend *legend = describer->legend;
    for (size_t i = 0; i < legend->entries.count; i++) {
        const ThingCensusRow *row =
            thing_census_find(census, legend->entries.items[i].selector.text);
        if (row && census->wins[i] && !row->needs_guess && !offers_guess(row))
            describer->is_listed[row - census->rows.items] = true;
    }
}

static void list_row(Describer *describer, const ThingCensusRow *row)
{
    if (describer->is_listed[row - describer->census->rows.items])
        return;
    bool guesses = offers_guess(row);
    // That a player with 100 lives is a start says nothing about the property.
    bool tells_meaning = row->group != CENSUS_PROPERTY && row->group != CENSUS_VALUE;
    const char *meaning = NULL;
    const char *state = "";
    if (guesses || row->needs_guess) {
        meaning = row->guess.text;
        state = row->needs_guess ? "" : "a suggestion";
    } else if (tells_meaning && row->is_mixed) {
        state = "with various meanings";
    } else if (tells_meaning && row->meaning) {
        meaning = row->meaning;
        state = "by another entry";
    }
    char remark[160];
    if (row->group == CENSUS_LAYER)
        (void)snprintf(remark, sizeof remark, "%s%s%s", LAYER_TYPES[row->layer->type],
                       state[0] ? "; " : "", state);
    else
        (void)snprintf(remark, sizeof remark, "first in %.60s%s%s", row->layer->name,
                       state[0] ? "; " : "", state);
    add_line(describer,
             (InspectionEntry){SECTIONS[row->group], row->symbol, meaning, remark, row->count,
                               row->needs_guess ? ENTRY_GUESSED : ENTRY_COMMENT});
}

static void list_group(Describer *describer, ThingCensusGroup group)
{
    EACH(const ThingCensusRow, row, &describer->census->rows)
        if (row->group == group)
            list_row(describer, row);
}

// Each value follows its property; tiles come commonest first.
static int listing_order(const void *a, const void *b)
{
    const ThingCensusRow *first = *(const ThingCensusRow *const *)a;
    const ThingCensusRow *second = *(const ThingCensusRow *const *)b;
    if (first->parent != second->parent)
        return first->parent < second->parent ? -1 : 1;
    if (first->group != second->group)
        return first->group < second->group ? -1 : 1;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return (first > second) - (first < second);
}

// Lists the rows of some groups, up to `most` of one parent.
static void list_commonest(Describer *describer, ThingCensusGroup first, ThingCensusGroup last,
                           size_t most)
{
    ARRAY(const ThingCensusRow *) rows = {0};
    EACH(const ThingCensusRow, row, &describer->census->rows)
        if (row->group >= first && row->group <= last)
            describer->failed |= !array_push(&rows, row);
    array_sort(&rows, listing_order);
    for (size_t i = 0; i < rows.count; i++)
        if (i < most || rows.items[i - most]->parent != rows.items[i]->parent)
            list_row(describer, rows.items[i]);
    array_free(&rows);
}

static void add_needed_guesses(Describer *describer)
{
    for (ThingCensusGroup group = CENSUS_LAYER; group <= CENSUS_TILE; group++) {
        EACH(const ThingCensusRow, row, &describer->census->rows) {
            Meaning meaning;
            if (describer->failed || !row->needs_guess || row->group != group)
                continue;
            describer->failed =
                !meaning_parse(span_of(row->guess.text), &meaning, describer->error) ||
                !thing_legend_add(describer->legend, span_of(row->symbol), &meaning, SCOPE_SHARED);
        }
    }
}

static bool add_facts(Inspection *inspection, const Project *project)
{
    Buffer names = {0};
    bool added = true;
    if (project->levels.items->name) {
        project_list_levels(project, &names);
        added = inspection_add_fact(inspection, "levels", "%s", buffer_string(&names));
    }
    if (added && project->maps.count > 1) {
        names.count = 0;
        project_list_maps(project, &names);
        added = inspection_add_fact(inspection, "maps",
                                    "%s; the size and the ends are the first one's, the counts "
                                    "are of all",
                                    buffer_string(&names));
    }
    added &= !names.failed;
    buffer_free(&names);
    return added;
}

bool describe_project(const Project *project, size_t map, ThingLegend *legend)
{
    Reading *reading = legend->reading;
    Slice maps =
        reading->exits->is_joined ? (Slice){map, map + 1} : (Slice){0, project->maps.count};
    ThingCensus census;
    Describer describer = {&census, legend, reading->inspection, reading->error};
    if (thing_census_take(&census, project, maps, legend))
        describer.is_listed = memory_zeroed(census.rows.count, sizeof *describer.is_listed);
    if (describer.is_listed) {
        // The broadest selectors come first, so that a line means what it seems to once it is used.
        mark_listed(&describer);
        list_group(&describer, CENSUS_LAYER);
        list_in_force(&describer);
        list_group(&describer, CENSUS_NAME);
        list_commonest(&describer, CENSUS_PROPERTY, CENSUS_VALUE, MOST_VALUES_LISTED + 1);
        list_group(&describer, CENSUS_SHAPE);
        list_group(&describer, CENSUS_INT_GRID);
        list_commonest(&describer, CENSUS_TILE, CENSUS_TILE, MOST_TILES_LISTED);
        list_group(&describer, CENSUS_PORTAL);
        add_needed_guesses(&describer);
    }
    bool described = describer.is_listed && !describer.failed;
    free(describer.is_listed);
    thing_census_free(&census);
    return described && add_facts(reading->inspection, project);
}

static void offer_entries(const ThingCensus *census, Buffer *out)
{
    size_t offered = 0;
    for (ThingCensusGroup group = CENSUS_LAYER; group <= CENSUS_TILE; group++)
        EACH(const ThingCensusRow, row, &census->rows)
            if (row->group == group && row->needs_guess && offered++ < MOST_ENTRIES_OFFERED)
                buffer_printf(out, "%s " SETTING_LEGEND_ENTRY " " SETTING_QUOTED("%s=%s"),
                              offered == 1 ? ", or try" : "", row->symbol, row->guess.text);
}

static void name_unknown_values(const ThingCensus *census, Buffer *out)
{
    size_t named = 0;
    EACH(const ThingCensusRow, row, &census->rows) {
        if (!row->needs_guess || row->layer->type != LAYER_INT_GRID || row->group == CENSUS_LAYER ||
            named++ >= MOST_ENTRIES_OFFERED / 2)
            continue;
        buffer_printf(out, "%s '%.40s' (%zu cell%s, first in level %.40s, layer '%.40s')",
                      named > 1 ? "," : "", strrchr(row->symbol, ':') + 1, row->unknown,
                      plural(row->unknown), row->layer->level, row->layer->name);
    }
    if (named > MOST_ENTRIES_OFFERED / 2)
        buffer_printf(out, " and %zu more", named - MOST_ENTRIES_OFFERED / 2);
}

static void name_layers(const ThingCensus *census, Buffer *out)
{
    size_t named = 0;
    EACH(const ThingCensusRow, row, &census->rows)
        if (row->group == CENSUS_LAYER && named++ < MOST_ENTRIES_OFFERED)
            buffer_printf(out, "%s '%.60s'",
                          named > 1 ? " or" : ", though its walls might be in the layer",
                          row->layer->name);
}

bool describe_failure(const Painter *painter)
{
    Reading *reading = painter->reading;
    ThingCensus census;
    if (!thing_census_take(&census, painter->project, (Slice){painter->map, painter->map + 1},
                           painter->legend)) {
        thing_census_free(&census);
        return false;
    }
    Buffer message = {0};
    if (painter->has_unknown_values) {
        buffer_text(&message, "no meaning for the IntGrid value");
        name_unknown_values(&census, &message);
    } else {
        buffer_text(&message, "nothing in this map has a meaning");
        name_layers(&census, &message);
    }
    buffer_text(&message, "; " SETTING_INSPECT " lists its layers and names as a legend to edit");
    offer_entries(&census, &message);
    thing_census_free(&census);
    return reading_fail(reading, place_in(reading, 0, 0), &message);
}
