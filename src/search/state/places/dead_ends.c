#include "search/state/places/dead_ends.h"

typedef struct {
    Moves in;
    Moves out;
    bool beside_switch; // stepping here and back flips it again
} PlaceSides;

typedef struct {
    TaskGraph *graph;
    const Map *map;
    PlaceSides *sides; // by place, the start being the last
    bool *has_lock;    // by Name: some arc that is left passes one
} DeadEndCut;

static PlaceSides *sides_of(const DeadEndCut *cut, uint32_t node)
{
    return &cut->sides[pose_place(&cut->graph->places->grid, node)];
}

static Moves side_of_step(Direction step)
{
    return step == USE ? ALL_MOVES : move_of(step);
}

static void note_arc(DeadEndCut *cut, uint32_t node, const Arc *arc)
{
    const TaskGraph *graph = cut->graph;
    PlaceSides *end = sides_of(cut, arc->to);
    sides_of(cut, node)->out |= side_of_step(arc->first);
    end->in |= moves_turned(side_of_step(arc->last), 4);
    end->beside_switch |= graph->nodes[node].role == ROLE_SWITCH;
    Tile from = 0;
    if (!task_graph_meets_door(graph, arc, &from))
        return;
    const Kind *doors[] = {step_edge(cut->map, from, arc->last),
                           map_kind(cut->map, graph->nodes[arc->to].tile)};
    for (size_t i = 0; i < LENGTH(doors); i++)
        cut->has_lock[doors[i]->name] |= doors[i]->feature == LOCK;
}

static void find_sides(DeadEndCut *cut)
{
    TaskGraph *graph = cut->graph;
    memset(cut->sides, 0,
           (size_t)(sides_of(cut, graph->start) - cut->sides + 1) * sizeof *cut->sides);
    memset(cut->has_lock, 0, (size_t)cut->map->name_count + 1);
    for (uint32_t node = 0; node < graph->count; node++) {
        ArcList arcs = task_graph_arcs(graph, node);
        EACH(const Arc, arc, &arcs)
            note_arc(cut, node, arc);
        if (graph->nodes[node].goal)
            sides_of(cut, node)->out |= side_of_step(graph->nodes[node].exit_step);
    }
    for (TaskNode *node = graph->nodes; node < graph->nodes + graph->start; node++) {
        Name name = map_kind(cut->map, node->tile)->name;
        if (node->role == ROLE_KEY && !cut->has_lock[name] && !task_collects(graph->task, name))
            node->role = ROLE_NONE;
    }
}

// A place that can be left only by the side that it is entered by is of use only for its own sake.
static bool is_dead_end(const DeadEndCut *cut, uint32_t number)
{
    const TaskNode *node = &cut->graph->nodes[number];
    const PlaceSides *sides = sides_of(cut, number);
    if (number == cut->graph->start)
        return false;
    if (!sides->in)
        return true;
    if (node->role == ROLE_KEY || node->role == ROLE_SWITCH || node->is_via || sides->beside_switch)
        return false;
    return !sides->out || __builtin_popcount(sides->in | sides->out) == 1;
}

// Returns whether it cut anything.
static bool cut_once(DeadEndCut *cut)
{
    TaskGraph *graph = cut->graph;
    find_sides(cut);
    uint32_t kept = 0;
    uint32_t next = 0;
    for (uint32_t node = 0; node < graph->count; node++) {
        bool dead = is_dead_end(cut, node);
        for (; next < graph->nodes[node + 1].first; next++)
            if (!dead && !is_dead_end(cut, graph->arcs.items[next].to))
                graph->arcs.items[kept++] = graph->arcs.items[next];
        graph->nodes[node + 1].first = kept;
    }
    graph->arcs.count = kept;
    return kept < next;
}

bool dead_ends_cut(TaskGraph *graph)
{
    // Cutting is only a saving, so a very deep dead end is not worth following to its mouth.
    enum { MOST_PASSES = 64 };
    const Map *map = graph->task->walker->mechanics->map;
    DeadEndCut cut = {graph, map, memory_alloc(graph->count, sizeof(PlaceSides)),
                      memory_alloc((size_t)map->name_count + 1, sizeof(bool))};
    bool ok = cut.sides && cut.has_lock;
    for (int pass = 0; ok && pass < MOST_PASSES && cut_once(&cut); pass++)
        continue;
    free(cut.sides);
    free(cut.has_lock);
    return ok;
}
