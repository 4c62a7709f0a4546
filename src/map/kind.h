// What a tile or an edge is: its feature, its name and its costs.
//
// A tile that holds several things is a chain of kinds, the most obstructive first: a chest is a
// LOCK and then a KEY. The first kind alone says whether the tile is plain and what it costs.
#pragma once

#include "map/direction.h"

#define MIN_COST 0.001
#define MAX_COST 1e6

// What ties a key to its locks, a switch to its gates, or a link to its other end. A map numbers
// its names from 1.
typedef uint32_t Name;
enum { NO_NAME, MAX_NAME_BYTES = 63, MAX_NAMES = 4096 };

// A name that stands twice is two keys.
typedef ARRAY(Name) Names;

typedef uint32_t Tile;       // a place in a map's grid; 0 is a wall in its border
typedef uint32_t KindNumber; // a place in a map's list of kinds; 0 is the wall

// From the least obstructive to the most. Those before ONEWAY are plain: a diagonal step may end on
// them or pass them.
typedef enum {
    FLOOR,
    KEY,
    SWITCH,
    LINK,
    LANDING,
    WARP,
    PORTAL, // a warp with no name, which is set off only by walking into it
    ONEWAY,
    DOOR,
    GATE,
    LOCK,
    WALL
} Feature;

// As many keys as the map has of that name.
#define NEEDS_ALL UINT32_MAX

typedef struct {
    Feature feature;
    Direction way; // of a ONEWAY
    Name name;
    uint32_t count; // the keys that a LOCK needs or spends; 0 stands for 1
    bool spends;    // a LOCK takes its keys, and then stays open
    bool open;      // a GATE starts open

    // Unless this is 0, all that share it and a feature and a name are one key, switch or door.
    // With 0 each key and switch tile stands alone, and touching doors of a kind are one door.
    // Locks that share a tile need objects.
    uint32_t object;

    // Where a PORTAL leads, or 0 if it is broken. For a LINK or LANDING of several tiles, the one
    // of them on which walkers arrive.
    Tile arrival;

    KindNumber also; // the next in the chain, or 0
    double cost;
    double toll;
} Kind;

static inline bool feature_has_name(Feature feature)
{
    return (feature >= KEY && feature <= WARP) || feature == GATE || feature == LOCK;
}

// Whether the step USE starts from it.
static inline bool is_usable(const Kind *kind)
{
    return kind->feature == LINK || kind->feature == WARP || kind->feature == PORTAL;
}

static inline bool is_door(const Kind *kind)
{
    return kind->feature >= DOOR && kind->feature <= LOCK;
}

// Whether it is a door that some walkers cannot pass.
static inline bool can_bar(const Kind *kind)
{
    return kind->feature == GATE || kind->feature == LOCK;
}
