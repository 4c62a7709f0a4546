// A* from corner to corner: by a corner graph if there is one, and else scanning as it goes. Routes
// are exact. A function returns false only when memory is out.
#pragma once

#include "map/walker.h"
#include "search/goal_set.h"
#include "search/jump/corner_graph.h"
#include "search/jump/trace.h"
#include "search/queue.h"

// What a jump search reads. The graph and the landmarks may be empty.
typedef struct {
    const JumpGrid *grid;
    const CornerGraph *graph;
    const Landmarks *landmarks;
    const Walker *walker; // says which doors are closed; NULL if none is
} JumpMap;

enum { VISIT_SETTLED = 1, VISIT_EXIT = 2 };

typedef struct {
    double weight;
    uint32_t parent;
    uint16_t stamp;
    JumpShape shape; // of the jump from the parent
    uint8_t flags;
} CornerVisit;

// A corner in sight of a goal.
typedef struct {
    double weight;
    Tile goal;
    uint32_t corner;
    JumpShape shape; // from the goal
} GoalEdge;

// Scratch, zeroed at first. Stamps say which entries are current, so nothing is cleared.
typedef struct {
    size_t room;
    CornerVisit *visits;
    uint32_t *exit_of;
    uint16_t stamp;
    size_t tile_room;
    Word *exit_tiles; // clear between queries
    ARRAY(GoalEdge) exits;
    Jumps jumps;
    ARRAY(uint32_t) trail;
    uint64_t work;
    Queue queue;
} JumpSearch;

// Leaves the result in `goal_set` and, if a goal was reached, traces the route from where `trace`
// stands. Going `by_jump_points` needs 8 moves, no corner cutting and no graph.
bool jump_search_to_goals(JumpSearch *scratch, JumpMap map, bool by_jump_points, const Tiles *goals,
                          GoalSet *goal_set, Trace *trace);

// Finds every corner's way to one goal, on a map with nothing one-way, for jump_search_follow() to
// read.
bool jump_search_from_goal(JumpSearch *scratch, JumpMap map, Tile goal);

// Traces the route from where `trace` stands to that goal, if there is one.
bool jump_search_follow(JumpSearch *scratch, const JumpSearch *tree, JumpMap map, Tile goal,
                        GoalSet *goal_set, Trace *trace);

void jump_search_free(JumpSearch *scratch);
