// Things: the tiles, IntGrid cells and objects of an editor's file, as a legend sees them.
//
// A thing has names, properties and a layer, but no place. All text belongs to the Project, and a
// name that is missing is "".
#pragma once

#include "base/error.h"

// A list in the file is one Property for each of its values. The members of a class are named
// "outer.inner".
typedef struct {
    const char *name;
    const char *value; // "" for null; a reference holds the id of its object
    bool is_reference;
} Property;

typedef struct {
    const Property *items;
    size_t count;
} Properties;

// What a tileset says about one of its tiles. LDtk has one of these for each tag of a tile.
typedef struct {
    uint32_t id;
    const char *name;
    Properties properties;
    bool has_shape;
    double width; // in pixels; 0 for the tileset's
    double height;
} TileType;

typedef struct {
    const TileType *items;
    size_t count;
} TileTypes;

// The values of an IntGrid layer are a tileset too, named after the layer.
typedef struct {
    const char *name;
    Properties properties;
    TileTypes tiles; // sorted by id
    double tile_width;
    double tile_height;
    const char *alignment; // Tiled's name for the anchor of a tile object
} Tileset;

// A cell that holds `first_id` is the tileset's tile 0.
typedef struct {
    uint32_t first_id;
    const Tileset *tileset;
} TilesetUse;

typedef struct {
    const TilesetUse *items; // sorted
    size_t count;
} TilesetUses;

typedef enum {
    LAYER_TILED_TILES,
    LAYER_LDTK_TILES,    // these have no global ids
    LAYER_RULE_TILES,    // drawn by LDtk's rules
    LAYER_INT_GRID_SKIN, // drawn by an IntGrid layer's own rules, and not selected by its name
    LAYER_INT_GRID,
    LAYER_OBJECTS,
    LAYER_GROUP,
} LayerType;

typedef struct LayerInfo {
    LayerType type;
    const char *name;
    const char *level; // NULL in Tiled
    const struct LayerInfo *group;
    TilesetUses tilesets;
} LayerInfo;

// In the order in which they win.
typedef enum { OF_TILESET, OF_TILE, OF_TEMPLATE, OF_OBJECT, PROPERTY_OWNERS } PropertyOwner;

typedef struct {
    const LayerInfo *layer;
    const char *id; // NULL unless it is an object
    const char *name;
    const char *type;       // an object's class, which hides that of its tile
    const Tileset *tileset; // NULL if it has no tile
    TileTypes tile;
    uint32_t local_id;
    uint32_t global_id; // 0 if it has none
    Properties properties[PROPERTY_OWNERS];
    size_t line; // in a TMX file, or 0
} Thing;

// The thing that a cell of this layer holds, by its id without flips.
Thing thing_of_cell(const LayerInfo *layer, uint32_t cell);
void thing_set_tile(Thing *thing, TilesetUses tilesets, uint32_t cell);

// Compares as selectors do: without regard to letter case, spaces, '_' and '-'.
bool thing_words_match(const char *a, const char *b);

// The values of the property of that name. There are none if the thing lacks it.
Properties thing_property(const Thing *thing, const char *name);

// Neither false, null nor empty.
bool property_is_set(const Property *property);

// Calls `visit` with each name that `name:` can select it by, until that returns true.
typedef bool NameVisitor(const void *context, const char *name);
bool thing_any_name(const Thing *thing, NameVisitor *visit, const void *context);

// Its class, else its name, else that of its tile, else "".
const char *thing_label(const Thing *thing);

typedef struct {
    char text[400];
} ThingText;

// For messages: "level Cave, layer 'Things', object 12 (Door)".
ThingText thing_describe(const Thing *thing);
