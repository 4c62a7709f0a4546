// Where the tiles of an editor's map came from, so that a message can name the level, the layer and
// the object. Floor and walls record only their level.
#pragma once

#include "base/interner.h"
#include "map/direction.h"

// Where a tile of any map came from. What a format does not have is NULL or 0.
typedef struct {
    const char *level;
    const char *layer;
    const char *id;
    size_t line;
    size_t column;
    bool numeric_id; // as in Tiled; LDtk's are text
} Origin;

// The texts are numbers in `texts` plus one, or 0.
typedef struct {
    Box box;
    uint32_t level;
    uint32_t layer;
    uint32_t id;
    uint32_t line;
} OriginRecord;

// A zeroed Origins is an empty one. It owns its text.
typedef struct {
    Interner texts;
    ARRAY(OriginRecord) levels;
    ARRAY(OriginRecord) tiles;
} Origins;

// Both fail only when memory is out. Call origins_finish() after the last.
bool origins_add_level(Origins *origins, Box box, const char *name);
bool origins_add_tile(Origins *origins, Point at, Origin origin);
void origins_finish(Origins *origins);

Origin origins_find(const Origins *origins, Point at);
void origins_free(Origins *origins);
