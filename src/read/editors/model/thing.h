// Things: the tiles, IntGrid cells and objects of an editor's file, as a legend sees them.
//
// A thing has names, properties and a layer, but no place. All text belongs to the Project, and a
// name that is missing is "".
#pragma once

#include "read/editors/model/shape.h"

// The top four bits of a cell are Tiled's flips. The diagonal one is applied first.
#define FLIPPED_ACROSS 0x80000000U
#define FLIPPED_DOWN 0x40000000U
#define FLIPPED_DIAGONALLY 0x20000000U
#define TILE_ID_MASK 0x0fffffffU

typedef enum {
    PROPERTY_TEXT,
    PROPERTY_REFERENCE, // the id of an object
    PROPERTY_POINT,     // X,Y in the cells of the thing's layer
    PROPERTY_ALIAS,     // how the file spells the values before it, which a selector may too
    PROPERTY_SELECTOR,  // only among the targets of a meaning
} PropertyType;

// A list in the file is one Property for each of its values. The members of a class are named
// "outer.inner".
typedef struct {
    const char *name;
    const char *value; // "" for null
    PropertyType type;
} Property;

typedef struct {
    const Property *items;
    size_t count;
} Properties;

// What a tileset says about one of its tiles. A tile has one more of these for each further name: a
// tag, a terrain or an IntGrid group.
typedef struct {
    uint32_t id;
    uint32_t order; // among those of one id
    const char *name;
    Properties properties;
    Outlines shapes; // for collisions, in a picture that is the unit square
    Spot size;       // of its picture, in pixels; 0 for the tileset's
} TileType;

typedef struct {
    const TileType *items;
    size_t count;
} TileTypes;

// The values of an IntGrid layer are a tileset too, named after the layer.
typedef struct {
    const char *name;
    Properties properties;
    TileTypes tiles; // sorted
    Spot tile_size;
    Spot offset;           // at which its pictures are drawn
    const char *alignment; // Tiled's name for the anchor of a tile object
    bool fills_cell;       // in a layer, its pictures are scaled to the grid
    bool keeps_aspect;     // when they are scaled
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
    const char *level; // NULL in a lone Tiled map
    const struct LayerInfo *group;
    Properties properties; // with those of its groups
    TilesetUses tilesets;
    Spot offset; // in pixels
    Spot cell;
} LayerInfo;

// The later ones win.
typedef enum { OF_LAYER, OF_TILESET, OF_CLASS, OF_TILE, OF_TEMPLATE, OF_OBJECT } PropertyOwner;

typedef struct {
    const LayerInfo *layer;
    const char *id; // NULL unless it is an object
    const char *name;
    const char *type;       // an object's class, which hides that of its tile
    const Tileset *tileset; // NULL if it has no tile
    TileTypes tile;
    uint32_t local_id;
    uint32_t global_id; // 0 if it has none
    uint32_t flips;
    uint32_t line; // in the file that was given, or 0
    Properties of_class;
    Properties of_template;
    Properties of_object;
} Thing;

// The thing that a cell of this layer holds.
Thing thing_of_cell(const LayerInfo *layer, uint32_t cell);
void thing_set_tile(Thing *thing, TilesetUses tilesets, uint32_t cell);

Outlines thing_shapes(const Thing *thing);

// The size of its tile's picture, or `fallback` if the file does not give one.
Spot thing_picture_size(const Thing *thing, Spot fallback);

// Takes its shapes to where they are drawn in a frame of this size, which is the unit square.
Transform thing_picture_in_frame(const Thing *thing, Spot frame);

// Where a side of its tile points once the tile is flipped.
Direction thing_flipped(const Thing *thing, Direction side);

// Names are compared without regard to letter case, spaces, '_' and '-'.
static inline bool is_word_gap(char byte)
{
    return byte == ' ' || byte == '_' || byte == '-';
}

// Takes the next character that counts, in lower case; 0 at the end.
int32_t words_next_letter(const char **text);
bool words_match(const char *a, const char *b);

Properties thing_properties_of(const Thing *thing, PropertyOwner owner);

// The values of the property of that name. There are none if the thing lacks it.
Properties thing_property(const Thing *thing, const char *name);

// Whether one of its properties is not hidden by another of that name.
bool thing_has_in_force(const Thing *thing, const Property *property);

// Neither false, null nor empty; and to be set, not the number 0 either.
bool property_has_value(const Property *property);
bool property_is_set(const Property *property);

// Calls `visit` with each name that `name:` can select it by, until that returns true.
typedef bool NameVisitor(void *context, const char *name);
bool thing_any_name(const Thing *thing, NameVisitor *visit, void *context);

// Its class, else its name, else that of its tile, else "".
const char *thing_label(const Thing *thing);

typedef struct {
    char text[400];
} ThingText;

// For messages: "level Cave, layer 'Things', object 12 (Door)".
ThingText thing_describe(const Thing *thing);
