// The one model that both editors' files are parsed into: levels, their layers and their objects.
//
// Places are in tiles from the top left of their level, so tile x,y has its centre at x + 0.5,
// y + 0.5. Pixels, projections and anchors have been dealt with by then. Layers and objects are
// listed from the bottom up.
#pragma once

#include "map/direction.h"
#include "read/editors/model/arena.h"
#include "read/editors/model/thing.h"

// No place or size is larger, so that sums of a few fit an int.
enum { MAX_COORDINATE = 1 << 28 };

typedef struct {
    double x;
    double y;
} Spot;

typedef enum { OUTLINE_BOX, OUTLINE_ELLIPSE, OUTLINE_POLYGON, OUTLINE_POLYLINE } OutlineType;

// A box has its four corners in order, and an ellipse those of the box around it. A point is a box
// of no size. There is always at least one corner.
typedef struct {
    OutlineType type;
    const Spot *corners;
    size_t count;
} Outline;

typedef struct {
    Thing thing;
    Outline outline;
    size_t level;
} EditorObject;

// A rectangle of a layer's cells, in rows. 0 is an empty cell.
typedef struct {
    Point at; // in cells
    int width;
    int height;
    const uint32_t *cells;
} Chunk;

// The positions from `first` up to `end` in one of the project's lists.
typedef struct {
    size_t first;
    size_t end;
} Slice;

typedef struct {
    const LayerInfo *info;
    Spot offset;
    double cell_size; // in tiles
    Slice chunks;
} CellLayer;

typedef struct {
    const char *name;      // NULL in Tiled
    const char *full_name; // WORLD/LEVEL
    const char *id;
    size_t map; // NO_MAP if another level was picked
    Point at;   // of its top left, in its map
    int width;
    int height;
    Slice layers;
    Slice objects;
} EditorLevel;

#define NO_MAP SIZE_MAX

typedef struct {
    const char *name;
    int width;
    int height;
    Slice levels;  // all of its own are among these
    Slice members; // of `members`
} EditorMap;

// An object that lies in a map, or that refers to one that does.
typedef struct {
    size_t map;
    const EditorObject *object;
} MapMember;

typedef struct {
    const char *key; // an id or a name
    const EditorObject *object;
} ObjectKey;

typedef struct Project {
    Arena arena;
    const char *editor; // "Tiled" or "LDtk"
    bool is_infinite;
    Point first_tile; // the place that becomes 0,0: not the origin, in an infinite map
    bool is_partial;  // it has levels that are not in the one map that was picked
    ARRAY(EditorMap) maps;
    ARRAY(EditorLevel) levels;
    ARRAY(CellLayer) layers;
    ARRAY(Chunk) chunks;
    ARRAY(EditorObject) objects;
    ARRAY(ObjectKey) keys;    // sorted
    ARRAY(MapMember) members; // sorted by map, then from the bottom up
    ARRAY(const char *) files;
} Project;

// Makes the objects findable, once all have been added.
bool project_index_objects(Project *project);

// The objects with this id or, if there are none, with this name: a slice of `keys`.
Slice project_find_objects(const Project *project, const char *key, bool by_name);

// Leaves one map: the level, or else the map, of this name.
bool project_pick_level(Project *project, const char *name, Error *error);

// Lists what belongs to each map, so that reading one takes no longer for there being many. Call it
// last.
bool project_index_maps(Project *project);

// Appends the names of the first few maps, or of the first few levels.
void project_list_maps(const Project *project, Buffer *out);
void project_list_levels(const Project *project, Buffer *out);
