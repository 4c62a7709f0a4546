// Small editor files written in place, and the maps that they must give.
//
// In a file, every ' stands for ". A map is its rows, separated by spaces: # wall, . floor, a digit
// for a cost, S start, G goal, + door, L lock, K key, ^ > v < one-way, ! switch, U link, W warp, V
// landing, P portal.
#pragma once

#include "read/editors/editors.h"

#include "support/scratch.h"

typedef struct {
    const char *file;
    const char *legend; // lines given for this map alone; may be NULL
    const char *map;    // NULL if the file must be refused
    const char *says;   // in the error or the notes; may be NULL
    const char *names;  // if given, those of the keys, locks and links, in reading order
    const char *level;
    const char *edges; // if given, those between free tiles: "0,1E" is a wall, "0,1S+" a door,
                       // and "0,1*" a post on the south-east corner
    int objects;       // if given, how many things of several tiles there are
    int cell;
    size_t part;           // if given, the project is opened first, and this map of it is read
    const char *beside[4]; // the name and the text of up to two more files
} LevelExample;

void expect_level(LevelExample example);

#define LEVELS(name, ...)                                     \
    static const LevelExample name##_table[] = {__VA_ARGS__}; \
    TEST_EACH(name, LENGTH(name##_table))                     \
    {                                                         \
        expect_level(name##_table[_i]);                       \
    }

// Tiles are 10 pixels a side.
#define TMX_WITH(attributes, width, height, body)             \
    "<map " attributes " width='" #width "' height='" #height \
    "' tilewidth='10' tileheight='10'>" body "</map>"
#define TMX(width, height, body) TMX_WITH("orientation='orthogonal'", width, height, body)
#define TILES(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define REFERENCE(name, id) "<property name='" name "' type='object' value='" #id "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"

// A small square in the middle of tile x,0.
#define OBJECT(id, type, x, properties)           \
    "<object id='" #id "' type='" type "' x='" #x \
    "4' y='4' width='2' height='2'>" PROPERTIES(properties) "</object>"
