// The map: a byte a tile, naming one of a few kinds. Searches only read it.
//
// The grid has a border of wall, so a neighbour never needs a bounds check, and rows are padded to
// a multiple of 64, so a Tile is also an index into a bit set whose rows are whole words.
#pragma once

#include "base/bits.h"
#include "base/error.h"
#include "base/interner.h"
#include "map/kind.h"

enum { MAX_SIDE = 1 << 20, MAX_TILES = 1 << 28 };

typedef ARRAY(Tile) Tiles;

// A map numbers its kinds. A number below BYTE_KINDS is stored as the tile's byte. Floor of a cost
// that has no number shows there as KIND_OWN_COST, and any other kind as KIND_WIDE.
enum { KIND_WALL, KIND_BARE_EDGE, KIND_OWN_COST, KIND_WIDE, FIRST_FREE_KIND, BYTE_KINDS = 256 };

// The links, warps and landing of one name.
typedef struct {
    Tile ends[2];
    Tile landing;
    bool has_warp;
} Partners;

// What a change to a map touched.
typedef struct {
    Box box;         // the tiles, and for an edge the tiles on both sides of it
    bool only_doors; // doors became other doors of the same cost and toll, and nothing else changed
    bool opens;      // some step became possible or cheaper, with every door open
    bool fixtures;   // a tile or edge that is neither floor nor wall came, went or changed
} MapDelta;

typedef struct {
    int width;
    int height;
    uint32_t stride;
    size_t size; // of every array indexed by Tile
    int32_t offsets[DIRECTION_COUNT];

    uint8_t *tiles;
    uint8_t *east_edges; // both NULL unless the map has thin walls
    uint8_t *south_edges;
    Word *posts; // on tiles' south-east corners; NULL if there is none, or else there are edges
    double *own_costs; // NULL unless some tile is KIND_OWN_COST
    double least_own_cost;
    double greatest_own_cost;
    KindNumber *wide_kinds; // for the tiles, the east and the south edges; NULL until needed

    Kind *kinds;
    size_t kind_room;
    int kind_count;
    int floor_kinds;
    unsigned features;    // a bit for each Feature that some kind has
    uint32_t last_object; // the highest `object` of any kind
    Interner kind_keys;   // from FIRST_FREE_KIND on
    Interner names;
    int name_count;
    ARRAY(Partners) partners; // by Name; see map/links.h

    const struct Atlas *atlas; // not owned: the maps that were joined into this one, or NULL

    Points starts;
    Points goals;
} Map;

bool map_check_size(size_t width, size_t height, const char *unit, Error *error);

// Gives a zeroed Map its grid, all wall.
bool map_init(Map *map, size_t width, size_t height, Error *error);

// Adds edges, all thin wall.
bool map_add_edges(Map *map);

// Adds edges, all open, unless it has some.
bool map_add_open_edges(Map *map);

// Puts a post on one corner of a tile: a wall so small that it is only in the way of diagonals.
bool map_add_post(Map *map, Tile tile, Direction corner);

// A copy of the tiles, edges and kinds: no markers.
bool map_copy_grid(Map *copy, const Map *map);
void map_free(Map *map);

// The number for a kind. Floor gets KIND_OWN_COST once there are many costs.
bool map_intern_kind(Map *map, Kind kind, KindNumber *number);

// The number for a tile or edge that holds all these things, given in any order; it sorts them. A
// wall hides the rest, anything hides floor, and the highest cost and toll count.
bool map_intern_chain(Map *map, Kind *things, size_t count, KindNumber *number);

// Adds a thing to those that `number` stands for. What was floor or wall is replaced.
bool map_add_to_chain(Map *map, Kind thing, KindNumber *number);

// Closes a tile to all walkers. It becomes a wall, unless it has keys or switches: those stay, and
// still count, under two one-way signs that contradict each other.
bool map_seal(Map *map, KindNumber *number);
bool map_is_sealed(const Map *map, Tile tile);

// Where another map lies in this one: what to add to its places, and to its kinds' objects.
typedef struct {
    Point shift;
    uint32_t objects;
} Inset;

// The number in `map` for a kind of another map, with its chain and its names.
bool map_import_kind(Map *map, const Map *from, Kind kind, Inset inset, KindNumber *number,
                     Error *error);

// These store any number. A tile of KIND_OWN_COST is set by map_set_own_cost() instead.
bool map_set_tile(Map *map, Tile tile, KindNumber number);
bool map_set_edge(Map *map, Tile tile, Direction side, KindNumber number);
bool map_set_own_cost(Map *map, Tile tile, double cost);
bool map_intern_name(Map *map, Span text, Name *name, Error *error);

// NO_NAME if the map has no such name.
Name map_find_name(const Map *map, Span text);
const char *map_name(const Map *map, Name name);

// By its kinds, so it stays true after the last such tile has been painted over.
static inline bool map_has(const Map *map, Feature feature)
{
    return map->features >> feature & 1;
}

// Of all that is not wall; 1 and 1 if there is nothing.
void map_cost_range(const Map *map, double *least, double *greatest);

// Every tile that is neither floor nor wall, in reading order.
bool map_list_fixtures(const Map *map, Tiles *fixtures);

static inline bool map_contains(const Map *map, Point point)
{
    return point.x >= 0 && point.y >= 0 && point.x < map->width && point.y < map->height;
}

static inline Box map_box(const Map *map)
{
    return (Box){{0, 0}, {map->width - 1, map->height - 1}};
}

// The tiles from which a straight line to a point means something: in a game, those of its own map.
Box map_area_at(const Map *map, Point point);

static inline Tile map_tile(const Map *map, Point point)
{
    return (Tile)(point.y + 1) * map->stride + (Tile)(point.x + 1);
}

static inline Point map_point(const Map *map, Tile tile)
{
    return (Point){(int)(tile % map->stride) - 1, (int)(tile / map->stride) - 1};
}

static inline Tile map_step(const Map *map, Tile tile, Direction direction)
{
    return tile + (Tile)map->offsets[direction];
}

static inline KindNumber map_kind_number(const Map *map, Tile tile)
{
    return map->tiles[tile] == KIND_WIDE ? map->wide_kinds[tile] : map->tiles[tile];
}

static inline const Kind *map_kind(const Map *map, Tile tile)
{
    return &map->kinds[map_kind_number(map, tile)];
}

static inline const Kind *map_next_kind(const Map *map, const Kind *kind)
{
    return kind->also ? &map->kinds[kind->also] : NULL;
}

// for each thing on a tile or an edge: EACH_KIND(thing, map, map_kind(map, tile)) { ... }
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_KIND(kind, map, first) \
    for (const Kind *kind = (first); kind; kind = map_next_kind(map, kind))
// NOLINTEND(bugprone-macro-parentheses)

// The first thing on a tile with this feature, or NULL.
static inline const Kind *map_find(const Map *map, Tile tile, Feature feature)
{
    EACH_KIND(kind, map, map_kind(map, tile))
        if (kind->feature == feature)
            return kind;
    return NULL;
}

// Whether a thing that was found on some tile is on this one too.
bool map_holds(const Map *map, Tile tile, const Kind *thing);

static inline bool map_is_wall(const Map *map, Tile tile)
{
    return map->tiles[tile] == KIND_WALL;
}

static inline double map_cost(const Map *map, Tile tile)
{
    return map->tiles[tile] == KIND_OWN_COST ? map->own_costs[tile] : map_kind(map, tile)->cost;
}

// An edge belongs to the tile west or north of it.
static inline Tile map_edge_owner(const Map *map, Tile tile, Direction side)
{
    return side == WEST || side == NORTH ? map_step(map, tile, side) : tile;
}

// Where the edge on one straight side of a tile is stored. The map must have edges.
static inline uint8_t *map_edge_slot(const Map *map, Tile tile, Direction side)
{
    Tile owner = map_edge_owner(map, tile, side);
    return &(side == EAST || side == WEST ? map->east_edges : map->south_edges)[owner];
}

static inline size_t map_wide_edge_index(const Map *map, Tile tile, Direction side)
{
    return (side == EAST || side == WEST ? 1 : 2) * map->size + map_edge_owner(map, tile, side);
}

static inline KindNumber map_edge_number(const Map *map, Tile tile, Direction side)
{
    KindNumber number = map->east_edges ? *map_edge_slot(map, tile, side) : KIND_BARE_EDGE;
    return number == KIND_WIDE ? map->wide_kinds[map_wide_edge_index(map, tile, side)] : number;
}

// FLOOR for an open edge, else WALL or a door.
static inline const Kind *map_edge(const Map *map, Tile tile, Direction side)
{
    return &map->kinds[map_edge_number(map, tile, side)];
}

// A corner belongs to the tile north-west of it.
static inline Tile map_corner_owner(const Map *map, Tile tile, Direction corner)
{
    Point delta = direction_delta(corner);
    return tile - (delta.x < 0) - (delta.y < 0 ? map->stride : 0);
}

static inline bool map_has_post(const Map *map, Tile tile, Direction corner)
{
    return map->posts && bits_test(map->posts, map_corner_owner(map, tile, corner));
}

// The link, warp or portal that USE takes from this tile, or NULL.
static inline const Kind *map_usable(const Map *map, Tile tile)
{
    EACH_KIND(kind, map, map_kind(map, tile))
        if (is_usable(kind))
            return kind;
    return NULL;
}

// Where USE leads from this tile; 0, which is a wall, if it leads nowhere.
Tile map_partner(const Map *map, Tile tile);

// For qsort and bsearch; tiles sort in reading order.
int tile_order(const void *a, const void *b);

// Sorts the tiles and drops repeats.
void tiles_make_set(Tiles *tiles);

// The position of `tile` in a sorted set, or the set's count if it is not there.
size_t tiles_find(const Tiles *set, Tile tile);

static inline bool tiles_contain(const Tiles *set, Tile tile)
{
    return tiles_find(set, tile) < set->count;
}

// The tiles at these points, as a set. `set` may hold an earlier one.
bool tiles_from_points(Tiles *set, const Map *map, const Point *points, size_t count);

bool tiles_have_wall(const Map *map, const Tiles *tiles);

// In a straight line, and in a game on the same map if there is one; the first among equals.
// The set is not empty.
Tile tiles_nearest(const Tiles *set, const Map *map, Tile tile);
