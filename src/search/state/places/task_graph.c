#include "search/state/places/task_graph.h"

typedef struct {
    uint32_t from;
    Arc arc;
} LooseArc;
typedef ARRAY(LooseArc) LooseArcs;

static Pose pose_at(const TaskGraph *graph, uint32_t node)
{
    const PoseGrid *grid = &graph->places->grid;
    Direction heading =
        node == graph->start ? graph->task->walker->heading : pose_heading(grid, node);
    return pose_of(grid, graph->nodes[node].spot, heading);
}

static bool list_nodes(TaskGraph *graph)
{
    const PlaceGraph *places = graph->places;
    const MoveTable *table = places->grid.table;
    Tiles vias = {0}; // as spots
    bool ok = true;
    EACH(const Tile, via, graph->task->vias)
        ok = ok && array_push(&vias, *via) && array_push(&vias, spot_in_portal(table, *via));
    tiles_make_set(&vias);
    size_t headings = places->grid.headings;
    graph->nodes =
        memory_zeroed((places->places.count + vias.count) * headings + 2, sizeof(TaskNode));
    ok = ok && graph->nodes;
    for (size_t i = 0; ok && i < places->places.count + vias.count; i++) {
        bool is_place = i < places->places.count;
        Spot spot = is_place ? places->places.items[i] : vias.items[i - places->places.count];
        for (size_t h = 0; h < headings && (is_place || !bits_test(places->is_place, spot)); h++)
            graph->nodes[graph->count++] =
                (TaskNode){spot, spot_tile(table, spot), .is_via = tiles_contain(&vias, spot)};
    }
    if (ok) {
        graph->start = graph->count++;
        const Walker *walker = graph->task->walker;
        graph->nodes[graph->start] =
            (TaskNode){spot_of_walker(table, walker), walker->at, .key_bit = NO_BIT};
    }
    free(vias.items);
    return ok;
}

static bool drain(PoseSearch *search)
{
    for (Pose pose = 0; pose_search_next(search, 0, &pose);)
        continue;
    return !search->queue.failed;
}

static bool join_goals(TaskGraph *graph, PoseSearch *search)
{
    const PlaceGraph *places = graph->places;
    const Tiles *goals = graph->task->goals;
    if (!pose_search_to(search, &places->grid, places->is_place))
        return false;
    EACH(const Tile, goal, goals) {
        Spot in_portal = spot_in_portal(places->grid.table, *goal);
        for (uint32_t i = 0; i < places->grid.headings; i++) {
            pose_search_add_target(search, pose_of(&places->grid, *goal, (Direction)i));
            if (in_portal != *goal)
                pose_search_add_target(search, pose_of(&places->grid, in_portal, (Direction)i));
        }
    }
    if (!drain(search))
        return false;
    for (uint32_t number = 0; number < graph->count; number++) {
        const PoseVisit *visit = pose_search_visit(search, pose_at(graph, number));
        TaskNode *node = &graph->nodes[number];
        node->goal = visit ? visit->origin : 0;
        node->exit_weight = visit ? visit->weight : INFINITY;
        node->exit_step = visit ? visit->step : USE;
    }
    return true;
}

// The arcs into a via that is no place. Nothing happens on their last step, so it is left unknown.
static bool join_via(const TaskGraph *graph, PoseSearch *search, uint32_t via, LooseArcs *loose)
{
    const PlaceGraph *places = graph->places;
    if (!pose_search_to(search, &places->grid, places->is_place))
        return false;
    pose_search_add_target(search, pose_at(graph, via));
    if (!drain(search))
        return false;
    for (uint32_t node = 0; node < graph->count; node++) {
        const PoseVisit *visit = pose_search_visit(search, pose_at(graph, node));
        if (visit && visit->weight > 0 &&
            !array_push(loose, (LooseArc){node, {visit->weight, via, visit->step, USE}}))
            return false;
    }
    return true;
}

static int loose_order(const void *a, const void *b)
{
    const LooseArc *p = a;
    const LooseArc *q = b;
    return p->from != q->from ? tile_order(&p->from, &q->from) : tile_order(&p->arc.to, &q->arc.to);
}

static bool list_arcs(TaskGraph *graph, PoseSearch *search, LooseArcs *loose)
{
    const PlaceGraph *places = graph->places;
    uint32_t shared = (uint32_t)place_graph_node_count(places);
    for (uint32_t via = shared; via < graph->start; via++)
        if (!join_via(graph, search, via, loose))
            return false;
    array_sort(loose, loose_order);
    if (!array_reserve(&graph->arcs, places->arcs.count + 1))
        return false;

    size_t next = 0;
    for (uint32_t node = 0; node < graph->count; node++) {
        if (node >= shared &&
            !place_graph_arcs_from(places, search, pose_at(graph, node), &graph->arcs))
            return false;
        for (uint32_t i = node < shared ? places->first[node] : 0;
             node < shared && i < places->first[node + 1]; i++)
            if (!array_push(&graph->arcs, places->arcs.items[i]))
                return false;
        for (; next < loose->count && loose->items[next].from == node; next++)
            if (!array_push(&graph->arcs, loose->items[next].arc))
                return false;
        graph->nodes[node + 1].first = (uint32_t)graph->arcs.count;
    }
    return true;
}

static bool mark_node(TaskGraph *graph, TaskNode *node)
{
    const RouteTask *task = graph->task;
    const Mechanics *mechanics = task->walker->mechanics;
    node->key_bit = NO_BIT;
    node->first_milestone = (uint32_t)graph->milestones.count;
    EACH_KIND(kind, mechanics->map, map_kind(mechanics->map, node->tile)) {
        size_t bit = NO_BIT;
        if (kind->feature == KEY && task_wants(task, kind->name)) {
            node->has_key = true;
            bit = mechanics_key_bit(mechanics, kind, node->tile);
        } else if (can_bar(kind) && !task->ignores_doors) {
            bool is_simple = kind->feature == LOCK && !kind->spends && kind->count <= 1;
            node->key_bit = is_simple && !node->has_door ? kind->name - 1 : NO_BIT;
            node->has_door = true;
            bit = kind->spends ? mechanics_door_bit(mechanics, kind, node->tile, NO_HEADING) : bit;
        } else if (kind->feature == SWITCH && task_heeds_switch(task, kind->name)) {
            const NameUse *use = &mechanics->names[kind->name];
            node->has_switch = true;
            bit = use->has_key || use->has_lock ? bit : kind->name - 1;
        }
        if (bit != NO_BIT && !array_push(&graph->milestones, (Milestone){kind, (uint32_t)bit}))
            return false;
    }
    node->milestone_count = (uint32_t)graph->milestones.count - node->first_milestone;
    return true;
}

typedef struct {
    Moves in;
    Moves out;
    bool beside_switch; // stepping here and back flips it again
} PlaceSides;

typedef struct {
    TaskGraph *graph;
    const Map *map;
    PlaceSides *sides; // by place, the start being the last
    bool *has_door;    // by Name: some arc that is left passes a lock or a gate
} DeadEndCut;

static PlaceSides *sides_of(const DeadEndCut *cut, uint32_t node)
{
    return &cut->sides[pose_place(&cut->graph->places->grid, node)];
}

static void note_arc(DeadEndCut *cut, uint32_t node, const Arc *arc)
{
    const TaskGraph *graph = cut->graph;
    PlaceSides *end = sides_of(cut, arc->to);
    sides_of(cut, node)->out |= task_graph_side_out(graph, node, arc->first);
    end->in |= task_graph_side_in(arc);
    end->beside_switch |=
        graph->nodes[node].has_switch && arc->last != USE &&
        map_step(cut->map, graph->nodes[node].tile, arc->last) == graph->nodes[arc->to].tile;
    Tile from = 0;
    if (!task_graph_meets_door(graph, arc, &from))
        return;
    const Kind *chains[] = {step_edge(cut->map, from, arc->last),
                            step_entry(cut->map, from, arc->last)};
    for (size_t i = 0; i < LENGTH(chains); i++)
        EACH_KIND(door, cut->map, chains[i])
            cut->has_door[door->name] |= can_bar(door);
}

static void drop_what_opens_nothing(const DeadEndCut *cut, TaskNode *node)
{
    MilestoneList milestones = task_graph_milestones(cut->graph, node);
    node->has_key = false;
    node->milestone_count = 0;
    bool opens_gate = false;
    EACH_KIND(kind, cut->map, map_kind(cut->map, node->tile))
        opens_gate |= kind->feature == SWITCH && cut->has_door[kind->name];
    node->has_switch &= opens_gate;
    EACH(const Milestone, milestone, &milestones) {
        const Kind *kind = milestone->kind;
        if (kind->feature != LOCK && !cut->has_door[kind->name] &&
            !task_collects(cut->graph->task, kind->name))
            continue;
        node->has_key |= kind->feature == KEY;
        milestones.items[node->milestone_count++] = *milestone;
    }
}

static void find_sides(DeadEndCut *cut)
{
    TaskGraph *graph = cut->graph;
    memset(cut->sides, 0,
           (size_t)(sides_of(cut, graph->start) - cut->sides + 1) * sizeof *cut->sides);
    memset(cut->has_door, 0, (size_t)cut->map->name_count + 1);
    for (uint32_t node = 0; node < graph->count; node++) {
        ArcList arcs = task_graph_arcs(graph, node);
        EACH(const Arc, arc, &arcs)
            note_arc(cut, node, arc);
        if (graph->nodes[node].goal)
            sides_of(cut, node)->out |=
                task_graph_side_out(graph, node, graph->nodes[node].exit_step);
    }
    for (uint32_t node = 0; node < graph->start; node++)
        drop_what_opens_nothing(cut, &graph->nodes[node]);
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
    if (node->has_key || node->has_switch || node->is_via || sides->beside_switch)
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

static bool cut_dead_ends(TaskGraph *graph)
{
    // Cutting is only a saving, so a very deep dead end is not worth following to its mouth.
    enum { MOST_PASSES = 64 };
    const Map *map = graph->task->walker->mechanics->map;
    DeadEndCut cut = {graph, map, memory_alloc(graph->count, sizeof(PlaceSides)),
                      memory_alloc((size_t)map->name_count + 1, sizeof(bool))};
    bool ok = cut.sides && cut.has_door;
    for (int pass = 0; ok && pass < MOST_PASSES && cut_once(&cut); pass++)
        continue;
    free(cut.sides);
    free(cut.has_door);
    return ok;
}

bool task_graph_init(TaskGraph *graph, const PlaceGraph *places, const RouteTask *task,
                     PoseSearch *search)
{
    *graph = (TaskGraph){.places = places, .task = task};
    if (!list_nodes(graph) || !join_goals(graph, search))
        return false;
    LooseArcs loose = {0};
    bool ok = list_arcs(graph, search, &loose);
    free(loose.items);
    for (uint32_t node = 0; ok && node < graph->start; node++)
        ok = mark_node(graph, &graph->nodes[node]);
    return ok && cut_dead_ends(graph);
}

void task_graph_free(TaskGraph *graph)
{
    free(graph->nodes);
    free(graph->arcs.items);
    free(graph->milestones.items);
}

bool task_graph_walk(const TaskGraph *graph, PoseSearch *search, uint32_t node, const Arc *arc,
                     Path *path)
{
    const PlaceGraph *places = graph->places;
    if (arc && arc->is_direct)
        return array_push(path, arc->first);
    if (!arc && graph->nodes[node].exit_weight == 0)
        return true;
    Tile end = arc ? graph->nodes[arc->to].tile : graph->nodes[node].goal;
    if (!pose_search_from(search, &places->grid, places->is_place, pose_at(graph, node)))
        return false;

    // Poses come only roughly in order, so a goal's first pose need not be its cheapest.
    double weight = graph->nodes[node].exit_weight;
    for (Pose pose = 0; pose_search_next(search, end, &pose);) {
        bool found = arc ? pose == pose_at(graph, arc->to)
                         : spot_tile(places->grid.table, pose_place(&places->grid, pose)) == end &&
                               search->visits[pose].weight <= weight * (1 + 1e-9);
        if (found)
            return pose_search_trace(search, pose, path);
    }
    return false;
}
