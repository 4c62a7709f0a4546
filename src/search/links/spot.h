// The map as a graph, links and all. Its nodes are spots: a spot is a tile, but a portal's tile is
// two. A walker that starts or arrives there stands on the tile itself, and steps off as from
// floor. One that walks in is on the second spot, from which the only step is USE.
#pragma once

#include "map/move_table.h"
#include "map/walker.h"

// A Tile, or past the last of those the number of a fixture.
typedef uint32_t Spot;

static inline size_t spot_count(const MoveTable *table)
{
    return table->map->size + (map_has(table->map, PORTAL) ? table->fixtures.count : 0);
}

static inline Tile spot_tile(const MoveTable *table, Spot spot)
{
    return spot < table->map->size ? spot : table->fixtures.items[spot - table->map->size];
}

// The tile's second spot, or the tile itself if it has no portal.
static inline Spot spot_in_portal(const MoveTable *table, Tile tile)
{
    return map_find(table->map, tile, PORTAL)
               ? (Spot)(table->map->size + move_table_first_fixture(table, tile))
               : tile;
}

static inline Spot spot_of_walker(const MoveTable *table, const Walker *walker)
{
    return walker->in_portal ? spot_in_portal(table, walker->at) : walker->at;
}

static inline Spot spot_after(const MoveTable *table, Tile from, Direction step)
{
    const Map *map = table->map;
    Tile to = step_target(map, from, step);
    bool enters = map_has(map, PORTAL) && map_kind(map, to)->feature >= PORTAL &&
                  step_sets_off_portal(map, from, step);
    return enters ? spot_in_portal(table, to) : to;
}

// The table's moves, less those off a warp or out of a portal.
static inline Moves spot_moves(const MoveTable *table, Spot spot)
{
    const Map *map = table->map;
    return spot >= map->size || (map_has(map, WARP) && map_find(map, spot, WARP))
               ? 0
               : table->moves[spot];
}

// Where USE leads from a spot, or 0.
static inline Tile spot_destination(const MoveTable *table, Spot spot)
{
    const Map *map = table->map;
    if (spot < map->size && (map_kind(map, spot)->feature < LINK || map_find(map, spot, PORTAL)))
        return 0;
    return map_partner(map, spot_tile(table, spot));
}

// A step USE.
typedef struct {
    Tile to;
    Spot from;
} Transfer;

// All of a map's, to look up by where they lead. Zeroed, it has none.
typedef struct {
    ARRAY(Transfer) all; // ordered by `to`
    Word *is_arrival;    // by tile
} Transfers;

typedef struct {
    const Transfer *items;
    size_t count;
} TransferList;

// Replaces what it held. Free it even after a failure.
bool transfers_find(Transfers *transfers, const MoveTable *table);
void transfers_free(Transfers *transfers);

static inline bool transfers_lead_to(const Transfers *transfers, Spot spot)
{
    return transfers->is_arrival && bits_test(transfers->is_arrival, spot);
}

TransferList transfers_to(const Transfers *transfers, Spot spot);
