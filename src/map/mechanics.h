// What a walker on one map has to remember, laid out as an inventory: a fixed number of words.
//
// Two walkers with the same inventory can do the same things, so searches compare and intern
// inventories as plain bytes. Where keys are only kept, an inventory is just a bit for each name.
#pragma once

#include "base/bits.h"
#include "map/rules.h"

// What the map does with a name.
typedef struct {
    bool has_key;
    bool has_lock;
    bool has_switch;
    bool has_gate;
    bool is_spent;
    bool is_collected;
    uint32_t counter;   // the word that counts its keys; 0 if no lock counts or spends them
    uint32_t key_count; // on the map; known only if the name is counted or collected
} NameUse;

// The bits are: names held, names flipped (if there are switches), keys taken and doors paid for.
// The counters follow.
typedef struct {
    const Map *map;
    Rules rules;
    size_t width;   // of an inventory, in words; at least 1
    NameUse *names; // by Name
    size_t first_switch_bit;
    size_t first_key_bit;
    size_t first_door_bit;
    Tiles tracked_keys;    // the tiles with a key whose name is counted or collected, as a set
    Interner keys;         // those keys
    Interner door_parts;   // the objects, tiles and edges of the doors that spend keys
    ARRAY(uint32_t) doors; // by part: which of those doors it belongs to
    uint32_t door_count;
    bool tracks; // some name is counted or collected
} Mechanics;

// `collected` may be NULL. The tiles are read only if some name is counted or collected. Free the
// mechanics even after a failure.
bool mechanics_init(Mechanics *mechanics, const Map *map, Rules rules, const Names *collected);
void mechanics_free(Mechanics *mechanics);

// Whether a change to these tiles or their edges, by kinds that it knew, could alter the layout.
bool mechanics_depend_on(const Mechanics *mechanics, Box box);

// Whether each key of this name is told from the others.
static inline bool mechanics_tracks(const Mechanics *mechanics, Name name)
{
    return mechanics->names[name].counter || mechanics->names[name].is_collected;
}

// The bit that says that this key, which is on this tile, has been taken.
size_t mechanics_key_bit(const Mechanics *mechanics, const Kind *key, Tile tile);

// The bit that says that a door which spends keys is paid for. It is on that side of the tile, or
// with NO_HEADING on the tile itself.
size_t mechanics_door_bit(const Mechanics *mechanics, const Kind *door, Tile tile, Direction side);

static inline uint32_t mechanics_keys_needed(const Mechanics *mechanics, const Kind *lock)
{
    return lock->count == NEEDS_ALL ? mechanics->names[lock->name].key_count : MAX(lock->count, 1);
}
