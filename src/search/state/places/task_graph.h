// One task laid over the place graph: its start, vias and goals joined in,
// and each node marked with what it can do to this task's walker.
#pragma once

#include "search/state/places/place_graph.h"
#include "search/state/task.h"

typedef enum {
    ROLE_NONE,
    ROLE_KEY,   // one that the task may want
    ROLE_DOOR,  // a lock or a gate
    ROLE_SWITCH // of some gate
} NodeRole;

#define NO_BIT UINT32_MAX

typedef struct {
    Tile tile;
    NodeRole role;
    uint32_t bit;     // that says that its key is taken or its door is paid for, or NO_BIT
    uint32_t key_bit; // that opens it, if it is a lock that only needs its key held; else NO_BIT
    uint32_t first;   // of its arcs, which end where the next node's begin
    bool is_via;
    uint8_t exit_step;  // the first step to `goal`; USE if there is none
    Tile goal;          // the nearest in its room, or 0
    double exit_weight; // of the walk there
} TaskNode;

// The place graph's nodes keep their numbers. The vias and the start come after them.
typedef struct {
    const PlaceGraph *places;
    const RouteTask *task;
    TaskNode *nodes; // and one more, for its `first`
    uint32_t count;
    uint32_t start;
    Arcs arcs;
} TaskGraph;

// Free the graph even after a failure.
bool task_graph_init(TaskGraph *graph, const PlaceGraph *places, const RouteTask *task,
                     PoseSearch *search);
void task_graph_free(TaskGraph *graph);

typedef struct {
    const Arc *items;
    size_t count;
} ArcList;

static inline ArcList task_graph_arcs(const TaskGraph *graph, uint32_t node)
{
    uint32_t first = graph->nodes[node].first;
    return (ArcList){graph->arcs.items + first, graph->nodes[node + 1].first - first};
}

// Whether an arc's last step passes a door that might bar it. If so, `from` is where that step
// begins.
static inline bool task_graph_meets_door(const TaskGraph *graph, const Arc *arc, Tile *from)
{
    const TaskNode *to = &graph->nodes[arc->to];
    if (to->role != ROLE_DOOR &&
        (!arc->is_direct || arc->last == USE || graph->task->ignores_doors))
        return false;
    *from = map_step(graph->places->grid.table->map, to->tile, opposite(arc->last));
    return true;
}

// Appends the steps of an arc, or with `arc` NULL those from the node to its goal.
bool task_graph_walk(const TaskGraph *graph, PoseSearch *search, uint32_t node, const Arc *arc,
                     Path *path);
