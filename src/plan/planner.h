// Finds whole routes on one map: down the fallback chain, replayed by a walker, and shaped.
//
// A Planner builds what it needs on first use. After planner_share() routes change nothing in it,
// so threads may share it, each with a Workspace of its own.
#pragma once

#include "map/route.h"
#include "plan/field.h"
#include "plan/options.h"

typedef struct Planner {
    const Map *map;
    PlanOptions options;
    Mechanics mechanics;
    SearchIndex *index;
    struct TaskSolver *solver;

    int known_kinds; // when the mechanics were laid out
    int known_names;
    bool layout_is_stale;
    const Tiles *open_goals; // a set from the last Workload, if it holds no wall
} Planner;

// How many nodes have been expanded since this was last called.
uint64_t workspace_take_work(Workspace *workspace);

// All the points have passed ends_check(). There may be no goal if keys are to be collected.
typedef struct {
    Point from;
    const Point *goals;
    size_t goal_count;
    const Point *vias;
    size_t via_count;
    const Tiles *goal_set; // the goals as a set, if many requests share them; or NULL
    const Names *held;     // in place of the options', unless NULL
    Word *searched;        // if not NULL, gets a bit for each tile that a search over tiles sees
} RouteRequest;

// The planner must not move, and the options' lists must outlive it.
bool planner_init(Planner *planner, const Map *map, const PlanOptions *options);
void planner_free(Planner *planner);

// Says what work to expect, so that an index can be built once it pays. No route may be under way.
bool planner_prepare(Planner *planner, Workload workload);
bool planner_share(Planner *planner);

// The nodes expanded, since the last call, by searches that many routes share and no workspace
// counts. No route may be under way.
uint64_t planner_take_shared_work(Planner *planner);

// Says that the map has changed. No route may be under way, and the next needs planner_prepare().
// A walker's inventory keeps its meaning only while the map's names and counted keys stay the same.
bool planner_update(Planner *planner, MapDelta delta);

// The part of planner_prepare() that lays the mechanics out anew, for a caller that needs them
// first.
bool planner_follow_changes(Planner *planner);

// `route` may be zeroed or hold an earlier route, whose memory is reused.
bool planner_route(Planner *planner, Workspace *workspace, const RouteRequest *request,
                   Route *route, Error *error);

// The field is the workspace's until it is next used. NULL when memory is out.
const FieldSearch *planner_field(Planner *planner, Workspace *workspace, const Names *held,
                                 FieldRequest request);

// For a walker on its way: only the route's `status`, `to` and `path`, with no shaping.
bool planner_pursue(Planner *planner, Workspace *workspace, const Walker *walker, Tile goal,
                    Route *route, Error *error);
