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
    return pose_of(grid, graph->nodes[node].tile, heading);
}

static bool list_nodes(TaskGraph *graph)
{
    const PlaceGraph *places = graph->places;
    Tiles vias = {0};
    bool ok = true;
    EACH(const Tile, via, graph->task->vias)
        ok = ok && array_push(&vias, *via);
    tiles_make_set(&vias);
    size_t headings = places->grid.headings;
    graph->nodes =
        memory_zeroed((places->places.count + vias.count) * headings + 2, sizeof(TaskNode));
    ok = ok && graph->nodes;
    for (size_t i = 0; ok && i < places->places.count + vias.count; i++) {
        bool is_place = i < places->places.count;
        Tile tile = is_place ? places->places.items[i] : vias.items[i - places->places.count];
        for (size_t h = 0; h < headings && (is_place || !bits_test(places->is_place, tile)); h++)
            graph->nodes[graph->count++] = (TaskNode){tile, .is_via = tiles_contain(&vias, tile)};
    }
    if (ok) {
        graph->start = graph->count++;
        graph->nodes[graph->start].tile = graph->task->walker->at;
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
    EACH(const Tile, goal, goals)
        for (uint32_t i = 0; i < places->grid.headings; i++)
            pose_search_add_target(search, pose_of(&places->grid, *goal, (Direction)i));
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

static void assign_role(const RouteTask *task, TaskNode *node)
{
    const Mechanics *mechanics = task->walker->mechanics;
    const Kind *kind = map_kind(mechanics->map, node->tile);
    node->bit = node->key_bit = NO_BIT;
    if (kind->feature == KEY && task_wants(task, kind->name)) {
        node->role = ROLE_KEY;
        node->bit = (uint32_t)mechanics_key_bit(mechanics, kind, node->tile);
    } else if (kind->feature == SWITCH && task_heeds_switch(task, kind->name)) {
        node->role = ROLE_SWITCH;
    } else if (can_bar(kind) && !task->ignores_doors) {
        node->role = ROLE_DOOR;
        if (kind->feature == LOCK && !kind->spends && kind->count <= 1)
            node->key_bit = kind->name - 1;
        if (kind->spends)
            node->bit = (uint32_t)mechanics_door_bit(mechanics, kind, node->tile, NO_HEADING);
    }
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
    for (uint32_t node = 0; node < graph->start; node++)
        assign_role(task, &graph->nodes[node]);
    graph->nodes[graph->start].bit = graph->nodes[graph->start].key_bit = NO_BIT;
    return ok;
}

void task_graph_free(TaskGraph *graph)
{
    free(graph->nodes);
    free(graph->arcs.items);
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
                         : pose_place(&places->grid, pose) == end &&
                               search->visits[pose].weight <= weight * (1 + 1e-9);
        if (found)
            return pose_search_trace(search, pose, path);
    }
    return false;
}
