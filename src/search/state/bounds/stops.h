// The distances that the bounds go by: over a task's graph with every door open, to each of some
// stops. A stop is a milestone or a via, and any node that does its job will do.
#pragma once

#include "search/state/places/task_graph.h"

typedef ARRAY(uint32_t) InventoryBits;

typedef struct {
    const TaskGraph *graph;
    InventoryBits bits; // of the first stops; the rest are the vias
    size_t count;
    uint32_t *row_of; // by node, or NO_ROW if no state can be on it
    size_t row_count;
    double *rows;    // to each stop, and then to a goal
    double *between; // a like row for each stop, the same both ways

    // The arcs turned round, to measure the way to a stop from every node at once.
    uint32_t *first_in;
    Arc *arcs_in;
    Queue queue;
} Stops;

#define NO_ROW UINT32_MAX

// Free them even after a failure.
bool stops_init(Stops *stops, const TaskGraph *graph);
void stops_free(Stops *stops);

// How many stops can be measured in good time.
size_t stops_limit(const Stops *stops);

// Call it once `bits` and `count` are set.
bool stops_measure(Stops *stops);

// `distances` is by node, and says what it takes to finish from there. This lowers each to the
// least for walking on to some node, and finishing from that.
bool stops_spread(Stops *stops, double *distances);

bool stops_made_at(const Stops *stops, size_t stop, uint32_t node);

static inline const double *stops_row(const Stops *stops, uint32_t node)
{
    return stops->rows + stops->row_of[node] * (stops->count + 1);
}

// With `to` the count of stops, to a goal.
static inline double stops_between(const Stops *stops, size_t from, size_t to)
{
    return stops->between[from * (stops->count + 1) + to];
}
