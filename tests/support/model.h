// The reference model: a second, naive reading of the rules, which shares no code with the product.
// It remembers each key and each door, and tries every state. Random small maps to compare the two
// on come from random_model.c; those too large for the model, from painter.h.
#pragma once

#include "base/interner.h"
#include "map/route.h"

enum { MODEL_SIDE = 150, MODEL_TILES = 900, MODEL_KEYS = 3 };

typedef struct {
    int width;
    int height;
    bool thin_walls;
    Rules rules;
    Names held_names; // may repeat a name
    Name held_items[2 * MODEL_KEYS];
    Kind tiles[MODEL_TILES];
    Kind east[MODEL_TILES];
    Kind south[MODEL_TILES];
    bool posts[MODEL_TILES]; // on south-east corners; they count only with thin walls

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

// Makes a random model, whose keys of a name are all one. Most are tiny; some are longer than a
// machine word is wide.
void model_random(Model *model, uint64_t *seed, int most_tiles);
Point model_random_point(const Model *model, uint64_t *seed, bool walkable);
void model_to_map(const Model *model, Map *map);

bool model_holds(const Model *model, Point point);
const Kind *model_tile(const Model *model, Point point);
Kind *model_edge(Model *model, Point a, Point b);

// On the corner between two tiles that touch only there.
bool model_has_post(const Model *model, Point a, Point b);

// The cost of a move, with every door open and warps and portals as floor; INFINITY if it is
// illegal.
double model_move_cost(const Model *model, Point from, Direction way);

enum { LEVEL_MOST_ITEMS = 32 };

// A model with its keys and doors numbered.
typedef struct {
    Model model;
    int key_count;
    const Kind *keys[LEVEL_MOST_ITEMS];
    int door_count; // of those that spend keys
    const Kind *doors[LEVEL_MOST_ITEMS];
    struct {
        const Kind *thing; // a key or such a door, on one of its tiles or edges
        int number;
    } parts[8 * LEVEL_MOST_ITEMS];
    int part_count;
} ModelLevel;

// No padding, so that it can be interned.
typedef struct {
    Point at;
    uint32_t taken;  // a bit for each key
    uint32_t paid;   // a bit for each door that spends keys
    uint8_t flipped; // a bit for each Name
    uint8_t heading; // NO_HEADING wherever turning is free
    uint8_t stage;   // vias passed
    bool in_portal;  // it has just walked into one
} ModelState;

// A random level of at most this many tiles. It must not move afterwards.
void model_level_random(ModelLevel *level, uint64_t *seed, int most_tiles);

// Rooms and doors, with up to MODEL_TILES tiles.
void model_level_dungeon(ModelLevel *level, uint64_t *seed, int most_rooms_across);

// A hall from 6,0 down to a door before its last row, with a wing of rooms on each side. Each wing
// has keys of its own, which its doors spend or count.
void model_level_wings(ModelLevel *level, uint64_t *seed, int rooms_down);

// Adds to any level portals, tiles that hold several things, and things that cover several tiles.
void model_level_add_things(ModelLevel *level, uint64_t *seed);

// Call it after changing the model's tiles or edges.
void model_level_number(ModelLevel *level);

ModelState model_level_start(const ModelLevel *level, Point start);
int model_level_keys_held(const ModelLevel *level, const ModelState *state, Name name);

typedef struct {
    double cost; // INFINITY if the step is illegal whatever the doors are
    bool barred; // a door would stop the walker; `state` is as if it had not
    ModelState state;
} ModelMove;

// `step` may be USE.
ModelMove model_level_step(const ModelLevel *level, ModelState state, Direction step);

// Every state that a walker can get to, and its least cost. Zeroed at first.
typedef struct {
    Interner states;
    ARRAY(double) costs;
} ModelStates;

typedef struct {
    bool ignores_doors;
    const Points *vias; // counted in `stage`; may be NULL
    bool leaves_keys;
} ModelSearch;

void model_level_explore(const ModelLevel *level, ModelState start, ModelSearch search,
                         ModelStates *found);
void model_states_free(ModelStates *found);

static inline ModelState model_states_at(const ModelStates *found, uint32_t number)
{
    return *(const ModelState *)interner_key(&found->states, number);
}

// The least cost of each tile.
typedef struct {
    double costs[MODEL_TILES];
} ModelCosts;

void model_flood(const ModelLevel *level, ModelState start, ModelSearch search, ModelCosts *costs);
double model_cost_to(const Model *model, const ModelCosts *costs, Point point);
double model_cost_to_any(const Model *model, const ModelCosts *costs, const Points *points);

typedef struct {
    ModelState state;
    double cost;
    Point stop; // before the first door that bars it
    size_t stop_steps;
} ModelWalk;

// Fails the test at any step that is illegal even with every door open.
ModelWalk model_walk(const ModelLevel *level, ModelState start, const Path *path);

static inline bool nearly_equal(double a, double b)
{
    return a == b || fabs(a - b) <= 1e-7 * fmin(a, b);
}

// Builds a map from rows separated by '/': # wall, digits costs, + door, a-c keys, A-C their locks,
// < > ^ v one-way, S and G. Other characters are floor.
void map_from_sketch(Map *map, const char *sketch);
