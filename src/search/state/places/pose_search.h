// Dijkstra over poses, within one room: it goes as far as the nearest places, and no farther.
//
// A pose is a spot and the heading with which a walker stands on it. Where turning is free, the
// heading makes no difference and a pose is just a spot.
#pragma once

#include "search/tile/tile_search.h"

typedef uint32_t Pose;

// The map as a graph of poses, with every door open.
typedef struct {
    const MoveTable *table;
    const Weights *weights;
    Transfers transfers;
    const uint8_t *even;            // as in a SearchGrid; NULL where turns cost
    uint32_t headings;              // poses a spot: 1, or one for each direction and NO_HEADING
    double turns[USE + 1][USE + 1]; // their weights, by heading and step
} PoseGrid;

// Free its transfers even after a failure.
bool pose_grid_init(PoseGrid *grid, const SearchGrid *tiles);

// `place` is a spot, or the number of a place.
static inline Pose pose_of(const PoseGrid *grid, uint32_t place, Direction heading)
{
    return grid->headings > 1 ? place * (USE + 1) + heading : place;
}

static inline uint32_t pose_place(const PoseGrid *grid, Pose pose)
{
    return grid->headings > 1 ? pose / (USE + 1) : pose;
}

static inline Direction pose_heading(const PoseGrid *grid, Pose pose)
{
    return grid->headings > 1 ? (Direction)(pose % (USE + 1)) : NO_HEADING;
}

static ALWAYS_INLINE double pose_step_weight(const PoseGrid *grid, Tile from, Direction heading,
                                             Direction step)
{
    return weights_step(grid->weights, from, step) + grid->turns[heading][step];
}

// Whether a step can do to a walker what others onto the same place do not: it passes a lock or a
// gate on an edge, it is USE and so passes no door, or it may stay within a wide switch. Both its
// ends are places.
static inline bool step_is_direct(const MoveTable *table, const Word *places, Tile from,
                                  Direction step)
{
    const Map *map = table->map;
    Spot to = spot_after(table, from, step);
    return bits_test(places, to) &&
           (step == USE || can_bar(step_edge(map, from, step)) ||
            (map_find(map, from, SWITCH) && map_find(map, spot_tile(table, to), SWITCH)));
}

typedef struct {
    double weight;
    uint32_t origin; // forward: the pose before; backward: the tile at the walk's end
    uint16_t stamp;
    uint8_t step;      // forward: onto this pose; backward: off it
    uint8_t first : 4; // forward: the walk's first step
    bool is_first : 1; // forward: that step left the source
    bool settled : 1;
} PoseVisit;

// Scratch, zeroed at first.
typedef struct {
    const PoseGrid *grid;
    const Word *places; // a bit a spot
    bool backward;
    size_t targets;
    PoseVisit *visits;
    size_t room;
    uint16_t stamp;
    uint64_t work;
    Queue queue;
} PoseSearch;

void pose_search_free(PoseSearch *search);

// Starts from a pose, which counts as reached only if a walk comes back to it. No walk begins
// with a direct step.
bool pose_search_from(PoseSearch *search, const PoseGrid *grid, const Word *places, Pose source);

// Starts backward from all the poses that pose_search_add_target() is then given. Of equally near
// targets the first in reading order wins.
bool pose_search_to(PoseSearch *search, const PoseGrid *grid, const Word *places);
void pose_search_add_target(PoseSearch *search, Pose target);

// Settles poses up to the next one on a place, or on the tile `also`. Once it returns false,
// `queue.failed` says whether memory ran out.
bool pose_search_next(PoseSearch *search, Tile also, Pose *pose);

// NULL unless the pose is settled.
static inline const PoseVisit *pose_search_visit(const PoseSearch *search, Pose pose)
{
    const PoseVisit *visit = &search->visits[pose];
    return visit->stamp == search->stamp && visit->settled ? visit : NULL;
}

// Appends the steps of a forward search to a settled pose.
bool pose_search_trace(const PoseSearch *search, Pose pose, Path *path);
