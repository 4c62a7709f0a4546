// Lower bounds from the triangle inequality (Goldberg and Harrelson's ALT), for tiles and corners.
//
// Distances are whole numbers, from steps rounded down, so a bound never overshoots by rounding.
#pragma once

#include "base/compiler.h"
#include "base/memory.h"

enum { LANDMARK_LANES = 8, MOST_LANDMARKS = 16, FAR_AWAY = 1 << 30 };

typedef struct {
    int32_t *distances; // a row for each node; NULL for no landmarks
    void *block;        // that holds them
    size_t per_node;    // a multiple of LANDMARK_LANES
    int32_t slack; // what a bound must give up, if whole distances were rounded down and not steps
    bool two_way;  // whether a distance from a landmark is also the distance to it
} Landmarks;

typedef struct {
    size_t node_count;
    void *context;
    bool (*may_be_landmark)(const void *context, uint32_t node);
    // Lowers the distance of each node that the sources reach. The others stay as they are.
    bool (*measure)(void *context, const uint32_t *sources, size_t count, int32_t *distances);
} LandmarkGraph;

bool landmarks_init(Landmarks *landmarks, const LandmarkGraph *graph, size_t per_node,
                    bool two_way);
void landmarks_free(Landmarks *landmarks);

// What the landmarks say about one query's goals.
typedef struct {
    const Landmarks *landmarks;
    int32_t nearest[MOST_LANDMARKS];
    int32_t farthest[MOST_LANDMARKS];
} LandmarkBounds;

void landmark_bounds_start(LandmarkBounds *bounds, const Landmarks *landmarks);

// A route may end at `node`, for `extra` more.
static ALWAYS_INLINE void landmark_bounds_add_exit(LandmarkBounds *bounds, uint32_t node,
                                                   double extra)
{
    const Landmarks *landmarks = bounds->landmarks;
    const int32_t *row = landmarks->distances + node * landmarks->per_node;
    int32_t whole = (int32_t)MIN(extra, FAR_AWAY / 2.0);
    for (size_t i = 0; i < landmarks->per_node; i++) {
        bounds->nearest[i] = MIN(bounds->nearest[i], row[i] + whole);
        bounds->farthest[i] = MAX(bounds->farthest[i], row[i] - whole);
    }
}

// `per_node` is the landmarks' own, passed as a constant so that the loop becomes a few vectors.
static ALWAYS_INLINE int32_t landmark_bounds_bound(const LandmarkBounds *bounds, uint32_t node,
                                                   size_t per_node)
{
    const int32_t *row = bounds->landmarks->distances + node * per_node;
    int32_t bound = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < per_node; i++)
        bound = MAX(bound, MAX(bounds->nearest[i] - row[i], row[i] - bounds->farthest[i]));
    return bound;
}
