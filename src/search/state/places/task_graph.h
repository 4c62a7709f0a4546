// One task laid over the place graph: its start, vias and goals joined in, and each node marked
// with what it can do to this task's walker.
//
// What no cheapest route can use is cut off: closets with nothing wanted in them, and then the keys
// and switches that open only those. Each one left out halves the search over states.
#pragma once

#include "search/state/places/place_graph.h"
#include "search/state/task.h"

#define NO_BIT UINT32_MAX

// A key that the task may want, a door that spends keys, or the first flip of a switch. That has
// the bit for a key of its name, and so only if the name has no keys or locks.
typedef struct {
    const Kind *kind;
    uint32_t bit; // of the inventory, that says that it is done
} Milestone;

typedef struct {
    Spot spot;
    Tile tile;
    bool has_key;    // among its milestones
    bool has_door;   // a lock or a gate
    bool has_switch; // of some gate
    bool is_via;
    uint32_t key_bit; // that opens it, if it has one lock that only needs its key held; else NO_BIT
    uint32_t first;   // of its arcs, which end where the next node's begin
    uint32_t first_milestone;
    uint32_t milestone_count;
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
    ARRAY(Milestone) milestones;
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

typedef struct {
    Milestone *items;
    size_t count;
} MilestoneList;

static inline MilestoneList task_graph_milestones(const TaskGraph *graph, const TaskNode *node)
{
    return (MilestoneList){node->milestone_count ? graph->milestones.items + node->first_milestone
                                                 : NULL,
                           node->milestone_count};
}

static inline bool task_graph_has_milestone(const TaskGraph *graph, const TaskNode *node,
                                            uint32_t bit)
{
    MilestoneList milestones = task_graph_milestones(graph, node);
    EACH(const Milestone, milestone, &milestones)
        if (milestone->bit == bit)
            return true;
    return false;
}

// Whether an arc's last step passes a door that might bar it. If so, `from` is where that step
// begins.
static inline bool task_graph_meets_door(const TaskGraph *graph, const Arc *arc, Tile *from)
{
    const TaskNode *to = &graph->nodes[arc->to];
    if (arc->last == USE || (!to->has_door && (!arc->is_direct || graph->task->ignores_doors)))
        return false;
    *from = map_step(graph->places->grid.table->map, to->tile, opposite(arc->last));
    return true;
}

// The side by which an arc enters its node, and by which a step leaves one. USE counts as any side,
// and so does a step into a portal, which does not undo the step off it.
static inline Moves task_graph_side_in(const Arc *arc)
{
    return arc->last == USE ? ALL_MOVES : move_of(opposite(arc->last));
}

static inline Moves task_graph_side_out(const TaskGraph *graph, uint32_t node, Direction step)
{
    const Map *map = graph->places->grid.table->map;
    return step == USE || step_sets_off_portal(map, graph->nodes[node].tile, step) ? ALL_MOVES
                                                                                   : move_of(step);
}

// Appends the steps of an arc, or with `arc` NULL those from the node to its goal.
bool task_graph_walk(const TaskGraph *graph, PoseSearch *search, uint32_t node, const Arc *arc,
                     Path *path);
