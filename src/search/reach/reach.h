// Which regions a walker can get to, picking up keys on the way.
//
// Keys that it can fetch and come back from are simply taken, so where nothing is one-way the
// answer only grows and no sets of keys are tried. It branches only over keys of no return.
#pragma once

#include "search/reach/regions.h"

// The most states that any search over sets of keys may make.
enum { KEY_STATE_BUDGET = 1 << 20 };
bool reach_fail_over_budget(Error *error);

typedef struct {
    uint32_t region;
    KeySet held;
    KeySet takes;        // the names that it may pick up
    const KeySet *needs; // by portal, in place of their own; or NULL
} ReachQuery;

typedef struct {
    uint32_t reached; // stamps
    uint32_t ahead;
    uint32_t behind;
    KeySet keys; // with which it was last reached
} RegionVisit;

typedef struct {
    uint32_t region;
    KeySet keys;
} Branch;

// Scratch, zeroed at first, and the last answer.
typedef struct {
    const Regions *regions;
    RegionVisit *visits;
    size_t room;
    ReachQuery query;
    KeySet keys; // of the branch being followed
    uint32_t stamp;
    uint32_t answer_stamp;
    RegionList ahead;
    RegionList behind;
    ARRAY(Branch) branches;
} Reach;

bool reach_explore(Reach *reach, const Regions *regions, ReachQuery query, Error *error);
void reach_free(Reach *reach);

static inline bool reach_has_region(const Reach *reach, uint32_t region)
{
    return reach->visits[region].reached == reach->answer_stamp;
}

static inline bool reach_has(const Reach *reach, Tile tile)
{
    return !map_is_wall(reach->regions->map, tile) &&
           reach_has_region(reach, regions_at(reach->regions, tile));
}

bool reach_has_any(const Reach *reach, const Tiles *tiles);

// The set of reached tiles that are nearest to a goal in a straight line. `start` is reached.
bool reach_closest(const Reach *reach, Tile start, const Tiles *goals, Tiles *closest);
