// A second, naive reading of the movement rules, which shares no code with the product, and random
// small maps to compare the two on.
#pragma once

#include "map/route.h"

enum { MODEL_SIDE = 150, MODEL_TILES = 900, MODEL_KEYS = 3, MODEL_KEY_SETS = 1 << MODEL_KEYS };

// A bit for each name.
typedef uint64_t KeySet;
#define ALL_KEYS UINT64_MAX

static inline KeySet key_set_of(Name name)
{
    return name ? (KeySet)1 << (name - 1) : 0;
}

typedef struct {
    int width;
    int height;
    bool thin_walls;
    Rules rules;
    KeySet held;
    Names held_names; // the same
    Name name_items[MODEL_KEYS];
    Kind tiles[MODEL_TILES];
    Kind east[MODEL_TILES];
    Kind south[MODEL_TILES];

    // A kind's `also` counts from 1 in `more`, and its `arrival` from 1 in `tiles`.
    Kind more[MODEL_TILES];
    int more_count;
} Model;

// for each thing on a tile or an edge: EACH_THING(thing, model, first) { ... }
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_THING(thing, model, first)      \
    for (const Kind *thing = (first); thing; \
         thing = thing->also ? &(model)->more[thing->also - 1] : NULL)
// NOLINTEND(bugprone-macro-parentheses)

// The first thing on a tile with this feature, or NULL.
const Kind *model_find(const Model *model, Point point, Feature feature);

// Adds to what a tile or an edge holds.
void model_add_thing(Model *model, Kind *first, Kind thing);

// Makes a random model. Most are tiny; some are longer than a machine word is wide.
void model_random(Model *model, uint64_t *seed, int most_tiles);
Point model_random_point(const Model *model, uint64_t *seed, bool walkable);
void model_to_map(const Model *model, Map *map);

bool model_holds(const Model *model, Point point);
const Kind *model_tile(const Model *model, Point point);
Kind *model_edge(Model *model, Point a, Point b);

// The step's cost for a walker with these keys, or INFINITY if it is illegal.
double model_step(const Model *model, Point from, Direction way, KeySet keys);

typedef struct {
    double costs[MODEL_TILES][MODEL_KEY_SETS];
} ModelCosts;

// Dijkstra over tiles and key sets. A walk goes no further than one of `stops`, which may be NULL.
void model_flood(const Model *model, Point start, KeySet held, bool picks_up, const Points *stops,
                 ModelCosts *costs);
double model_cost_to(const Model *model, const ModelCosts *costs, Point point);
double model_cost_to_any(const Model *model, const ModelCosts *costs, const Points *points);

typedef struct {
    Point at;
    KeySet keys;
    double cost;
    Point stop; // before the first lock that it could not open
    size_t stop_steps;
} ModelWalk;

// Fails the test at any step that is illegal even with every lock open.
ModelWalk model_walk(const Model *model, Point start, const Path *path);

static inline bool nearly_equal(double a, double b)
{
    return a == b || fabs(a - b) <= 1e-7 * fmin(a, b);
}

// Builds a map from rows separated by '/': # wall, digits costs, + door, a-c keys, A-C their locks,
// < > ^ v one-way, S and G. Other characters are floor.
void map_from_sketch(Map *map, const char *sketch);
