// The naive model, with all that real levels do: counted and spent keys, switches, gates, links,
// warps, portals and turn costs. It remembers each key and each door, and tries every state.
#pragma once

#include "base/interner.h"
#include "support/model.h"

enum { LEVEL_MOST_ITEMS = 32 };

typedef struct {
    Model model; // its `held_names` may repeat a name
    Name held_items[2 * MODEL_KEYS];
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
    const Points *vias;  // counted in `stage`; may be NULL
    const Points *stops; // a walk goes no further than one of these; may be NULL
} ModelSearch;

void model_level_explore(const ModelLevel *level, ModelState start, ModelSearch search,
                         ModelStates *found);
void model_states_free(ModelStates *found);

static inline ModelState model_states_at(const ModelStates *found, uint32_t number)
{
    return *(const ModelState *)interner_key(&found->states, number);
}
