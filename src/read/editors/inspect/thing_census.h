// Counts what a project holds under each selector that a legend could use, and guesses at meanings
// for them. Inspect prints all of it, and the advice in errors is taken from it.
#pragma once

#include "read/editors/inspect/guess.h"
#include "read/editors/legend/thing_legend.h"
#include "read/editors/model/project.h"

typedef enum {
    CENSUS_LAYER,
    CENSUS_NAME,
    CENSUS_PROPERTY,
    CENSUS_VALUE,
    CENSUS_SHAPE,
    CENSUS_INT_GRID,
    CENSUS_TILE,
    CENSUS_PORTAL,
} ThingCensusGroup;

typedef struct {
    ThingCensusGroup group;
    const char *symbol;
    size_t parent;          // for a property or a value, the property's row
    const LayerInfo *layer; // where it was first seen
    size_t count;
    size_t unknown;      // how many of them have no meaning
    bool is_mixed;       // they do not all have `meaning`
    const char *meaning; // NULL for none
    bool is_by_legend;   // some have a meaning that the designer gave them
    bool has_wall;
    bool may_be_wall; // some are in a layer that is guessed to be one
    bool is_on_wall;  // some lie on a wall, and leave it one
    MeaningGuess guess;
    bool needs_guess;    // the map cannot be read while it has no meaning
    size_t last_counted; // so that no thing counts twice
} ThingCensusRow;

typedef struct {
    Arena arena;
    Interner symbols; // in the form in which selectors are compared
    ARRAY(ThingCensusRow) rows;
    size_t *wins; // for each entry of the legend, how many things it gives their meaning
    bool has_own_meanings;
} ThingCensus;

// Free it even after a failure.
bool thing_census_take(ThingCensus *census, const Project *project, Slice maps,
                       ThingLegend *legend);
void thing_census_free(ThingCensus *census);

// The row for a selector however it is spelled, or NULL.
const ThingCensusRow *thing_census_find(const ThingCensus *census, const char *symbol);
