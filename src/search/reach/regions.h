// The map cut into regions within which a walker moves freely, and the crossings between them. They
// say what can be reached without a search over tiles.
//
// Regions do not depend on what a walker holds, so one set serves every query and thread. Each
// tile that is a lock, a gate, a switch, a warp or one-way is a region of its own, and so is each
// of the two spots of a portal's tile.
#pragma once

#include "search/links/spot.h"
#include "search/step_planes.h"

// A step that leaves its region, or that crosses a lock or a gate on an edge.
typedef struct {
    uint32_t from;
    uint32_t to;
    Step step;
    Name flips;    // of the first switch that it flips, if any
    bool has_door; // on its edge or on the tile that it enters
    bool two_way;  // a walker can go back, and leave the switches as they were
} Crossing;

#define NO_CROSSING UINT32_MAX

typedef struct {
    const Map *map;
    uint32_t count;
    RankedBits run_starts; // a run is a stretch of one row within a region
    Word *run_ends;
    uint32_t *run_regions;

    // After regions_repair(): the tiles whose region is not that of their run, and `run_starts`
    // with every tile that may have become one. `run_ends` then has such tiles too.
    Interner patched;
    ARRAY(uint32_t) patches;
    Word *west_ends;
    uint32_t added;  // regions
    size_t out_room; // of `first_out`, once that has grown
    size_t item_room;

    // The arrays are NULL when there are no crossings.
    ARRAY(Crossing) crossings; // by `from`
    uint32_t *first_out;  // region r has the crossings from first_out[r] up to first_out[r + 1]
    uint32_t *first_item; // likewise, in `items`
    Tile *items;          // the keys and the switches

    // For each tile on which some step flips a switch: a step off it that can be taken back at
    // once, which flips just that switch; or USE.
    Steps switches;

    Tiles portal_tiles; // a set; those inside them are the regions from `first_in_portal` on
    uint32_t first_in_portal;
} Regions;

typedef struct {
    const Tiles *apart; // if not NULL, a set of further tiles that are each a region
    bool at_all_doors;  // unlocked doors too, so that locking or unlocking one changes no region
} RegionCuts;

// The table has every door open. Free the regions even after a failure.
bool regions_build(Regions *regions, const MoveTable *table, RegionCuts cuts);

// Follows a change to floor and walls that splits no region and joins none, which is most, once the
// table has followed it. The work is in proportion to the box. `repaired` is false after any other
// change; then the regions can only be freed.
bool regions_repair(Regions *regions, const MoveTable *table, Box changed, bool *repaired);

// Areas of all that is not wall, with no crossings. No step of the table leads from one to another.
bool regions_init_walking_areas(Regions *regions, const MoveTable *table);

// For each region, the first of those that such crossings join it to, whichever way they lead. The
// array is to be freed, and is NULL when memory is out.
uint32_t *regions_group(const Regions *regions, bool (*joins)(const Regions *, const Crossing *));

// How many tiles each region has, in an array to be freed; NULL when memory is out.
uint32_t *regions_measure(const Regions *regions);

void regions_free(Regions *regions);

// The entry of `switches` for this tile, or USE if there is none.
Direction regions_way_off_switch(const Regions *regions, Tile tile);

// Of a walker that stands on this tile, which is not a wall.
static inline uint32_t regions_at(const Regions *regions, Tile tile)
{
    uint32_t patch =
        regions->patches.count ? interner_find(&regions->patched, (Pair){tile}) : NOT_INTERNED;
    if (patch != NOT_INTERNED)
        return regions->patches.items[patch];
    return regions->run_regions[ranked_before(&regions->run_starts, (size_t)tile + 1) - 1];
}

// Of a walker that has just walked onto this tile from outside any portal that is on it.
static inline uint32_t regions_in_portal(const Regions *regions, Tile tile)
{
    size_t number = regions->portal_tiles.count ? tiles_find(&regions->portal_tiles, tile) : 0;
    return number < regions->portal_tiles.count ? regions->first_in_portal + (uint32_t)number
                                                : regions_at(regions, tile);
}

static inline uint32_t regions_of_walker(const Regions *regions, const Walker *walker)
{
    return walker->in_portal ? regions_in_portal(regions, walker->at)
                             : regions_at(regions, walker->at);
}

static inline uint32_t regions_first_exit(const Regions *regions, uint32_t region)
{
    return regions->first_out ? regions->first_out[region] : 0;
}

// for each number of a crossing out of a region: EACH_EXIT(number, regions, region) { ... }
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_EXIT(number, regions, region)                      \
    for (uint32_t number = regions_first_exit(regions, region); \
         number < regions_first_exit(regions, (region) + 1); number++)
// NOLINTEND(bugprone-macro-parentheses)

// Whether a lock or a gate is on the step's edge or on the tile that it enters.
static inline bool step_can_be_barred(const Map *map, Step step)
{
    return can_bar(step_edge(map, step.from, step.direction)) ||
           can_bar(step_entry(map, step.from, step.direction));
}
