// The map cut into regions within which a walker moves freely, and the portals between them.
// They say what can be reached without a search, so a stage of the chain that fails costs nothing.
#pragma once

#include "search/step_planes.h"

// A step from one region to another: through a lock, or one-way.
typedef struct {
    uint32_t from;
    uint32_t to;
    Step step;
    KeySet needs;
} Portal;

typedef struct {
    const Map *map;
    uint32_t count;
    RankedBits run_starts; // a run is a stretch of one row within a region
    Word *run_ends;
    uint32_t *run_regions;

    // These are NULL when there are no portals.
    ARRAY(Portal) portals; // by `from`
    uint32_t *first_out;   // region r has the portals from first_out[r] up to first_out[r + 1]
    uint32_t *first_in;    // likewise, in `inward`
    uint32_t *inward;      // portal numbers, by `to`
    KeySet *keys;          // those that lie in each region
} Regions;

// Regions go on through the doors that are open in the table. If `apart` is given they stop at
// every door, and each tile of that sorted set is a region too.
bool regions_init(Regions *regions, const MoveTable *table, const Tiles *apart);

// The 4-connected areas of all that is not wall, whatever the rules, with no portals.
bool regions_init_areas(Regions *regions, const Map *map);

// The first of the regions with the most tiles.
bool regions_find_largest(const Regions *regions, uint32_t *largest);
void regions_free(Regions *regions);

// For a tile that is not a wall.
static inline uint32_t regions_at(const Regions *regions, Tile tile)
{
    return regions->run_regions[ranked_before(&regions->run_starts, (size_t)tile + 1) - 1];
}

typedef ARRAY(uint32_t) RegionList;

// Whether a walk enters `region` by this portal. It must say yes at most once for each region.
typedef bool RegionFilter(void *context, const Portal *portal, uint32_t region);

// Lists `first` and the regions that it leads to (or that lead to it), breadth first.
bool regions_walk(const Regions *regions, uint32_t first, bool backwards, RegionFilter *enters,
                  void *context, RegionList *order);
