// What a tile or an edge is: its feature, its name and its costs.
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

// In the order in which they win a segment of a picture. Those before ONEWAY are plain: a diagonal
// step may end on them or pass them.
typedef enum { FLOOR, KEY, SWITCH, LINK, LANDING, WARP, ONEWAY, DOOR, GATE, LOCK, WALL } Feature;

// As many keys as the map has of that name.
#define NEEDS_ALL UINT32_MAX

typedef struct {
    Feature feature;
    Direction way; // of a ONEWAY
    Name name;
    uint32_t count;  // the keys that a LOCK needs or spends; 0 stands for 1
    bool spends;     // a LOCK takes its keys, and then stays open
    bool open;       // a GATE starts open
    uint32_t object; // touching doors are one door, unless this differs
    double cost;
    double toll;
} Kind;

static inline bool feature_has_name(Feature feature)
{
    return feature != FLOOR && feature != ONEWAY && feature != DOOR && feature != WALL;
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
