// A node is one of the task graph's, and a state is made only by an arc that changes the progress:
// an event. Between events a plain Dijkstra crosses the graph. A state's tag is its event's arc.
#include "search/index.h"
#include "search/state/bounds/parts_bound.h"
#include "search/state/bounds/quota_bound.h"
#include "search/state/bounds/tour_bound.h"
#include "search/state/places/leftovers.h"
#include "search/state/spaces.h"

enum { WORK_PER_NODE = 40, WORK_PER_ARC = 2, WORK_PER_EVENT = 80, FEWEST_BEAM_EVENTS = 6 };

enum { FORCED_MOVE_DISCOUNT = 16 };

typedef struct {
    double weight;
    uint32_t from;
    const Arc *arc;
} ArcEnd;

typedef struct {
    ArcEnd best; // by arcs that are no events
    uint32_t stamp;
    uint32_t event_stamp;
    uint32_t event; // the best onto this node, but for direct arcs
} NodeVisit;

typedef struct {
    const TaskRun *run;
    TaskGraph graph;
    Leftovers leftovers;
    Names essential_switches; // only these have their first flip noted, which makes more states
    TourBound bound;
    QuotaBound quota;
    PartsBound parts;
    NodeVisit *visits;
    uint32_t stamp;
    ARRAY(ArcEnd) events;
    ARRAY(uint32_t) exits; // the nodes reached that have a goal in their room
    Queue queue;
} PlaceSpace;

typedef enum { ARC_PLAIN, ARC_EVENT, ARC_BARRED } ArcEffect;

static ALWAYS_INLINE bool takes_key(const TaskGraph *graph, const TaskNode *node,
                                    const Word *inventory)
{
    MilestoneList milestones = task_graph_milestones(graph, node);
    EACH(const Milestone, milestone, &milestones)
        if (!bits_test(inventory, milestone->bit) && milestone->kind->feature == KEY)
            return true;
    return false;
}

static ALWAYS_INLINE ArcEffect effect_of(const PlaceSpace *space, const StateSearch *search,
                                         ArcEnd arrival, Tile via)
{
    const TaskGraph *graph = &space->graph;
    const Walker *walker = &search->progress.walker;
    const Arc *arc = arrival.arc;
    const TaskNode *to = &graph->nodes[arc->to];
    Tile from = 0;
    if (to->key_bit != NO_BIT && !arc->is_direct) {
        if (!bits_test(walker->inventory, to->key_bit))
            return ARC_BARRED;
    } else if (task_graph_meets_door(graph, arc, &from)) {
        DoorOutlook doors = walker_preview(walker, from, arc->last);
        if (doors != DOORS_OPEN)
            return doors == DOORS_BAR ? ARC_BARRED : ARC_EVENT;
    }
    bool flips =
        to->has_switch &&
        (!arc->is_direct || task_flips(search->task, graph->nodes[arrival.from].tile, to->tile));
    return flips || to->tile == via || (to->has_key && takes_key(graph, to, walker->inventory))
               ? ARC_EVENT
               : ARC_PLAIN;
}

static ALWAYS_INLINE bool relax(PlaceSpace *space, const StateSearch *search, ArcEnd arrival,
                                Tile via)
{
    const Arc *arc = arrival.arc;
    NodeVisit *visit = &space->visits[arc->to];
    bool is_beaten = visit->stamp == space->stamp && visit->best.weight <= arrival.weight;
    bool has_event = visit->event_stamp == space->stamp && !arc->is_direct;
    if (has_event) {
        ArcEnd *event = &space->events.items[visit->event];
        *event = arrival.weight < event->weight ? arrival : *event;
        return true;
    }
    // Only on a switch or a door can one arc be an event where another is none.
    const TaskNode *to = &space->graph.nodes[arc->to];
    if (is_beaten && !arc->is_direct && !to->has_switch && !to->has_door)
        return true;

    ArcEffect effect = effect_of(space, search, arrival, via);
    if (effect == ARC_EVENT) {
        if (!arc->is_direct) {
            visit->event_stamp = space->stamp;
            visit->event = (uint32_t)space->events.count;
        }
        return array_push(&space->events, arrival);
    }
    if (effect == ARC_PLAIN && !is_beaten) {
        visit->best = arrival;
        visit->stamp = space->stamp;
        queue_push(&space->queue, arrival.weight, arc->to);
    }
    return true;
}

// Lists the events and exits that the state in hand leads to.
static bool find_events(PlaceSpace *space, StateSearch *search)
{
    Tile via = progress_next_via(&search->progress);
    uint32_t node = search->state.node;
    space->events.count = space->exits.count = 0;
    space->visits[node].stamp = ++space->stamp;
    space->visits[node].best = (ArcEnd){0};
    queue_restart(&space->queue, 0);
    queue_push(&space->queue, 0, node);
    while (queue_pop(&space->queue, &node)) {
        double so_far = space->visits[node].best.weight;
        if (so_far < space->queue.least)
            continue;
        if (space->graph.nodes[node].goal && !array_push(&space->exits, node))
            return false;
        ArcList arcs = task_graph_arcs(&space->graph, node);
        search->spent += WORK_PER_NODE + WORK_PER_ARC * arcs.count;
        EACH(const Arc, arc, &arcs)
            if (!relax(space, search, (ArcEnd){so_far + arc->weight, node, arc}, via))
                return false;
    }
    return !space->queue.failed;
}

static int event_order(const void *a, const void *b)
{
    const ArcEnd *p = a;
    const ArcEnd *q = b;
    return p->weight != q->weight ? (p->weight < q->weight ? -1 : 1)
                                  : (p->arc > q->arc) - (p->arc < q->arc);
}

// Keeps the nearest, and the guide's choice. Until some route is known, a far event may be the only
// way on, so a wider beam keeps more.
static void narrow_events(PlaceSpace *space, const StateSearch *search)
{
    size_t most = FEWEST_BEAM_EVENTS + (search->best.goal ? 0 : search->beam_width - 1);
    size_t next = tour_bound_next_stop(&space->bound, search);
    size_t kept = 0;
    array_sort(&space->events, event_order);
    EACH(const ArcEnd, event, &space->events)
        if (kept < most || tour_bound_is_next(&space->bound, next, event->arc->to))
            space->events.items[kept++] = *event;
    space->events.count = kept;
}

static uint32_t progress_after(const PlaceSpace *space, StateSearch *search, const ArcEnd *event)
{
    const TaskGraph *graph = &space->graph;
    ProgressSet *progress = &search->progress;
    const Arc *arc = event->arc;
    Tile to = graph->nodes[arc->to].tile;
    if (!arc->is_direct && arc->last == USE) // to a via that is no place
        return progress_on_tile(progress, to);
    Tile from = arc->is_direct ? graph->nodes[event->from].tile
                               : map_step(space->run->index->map, to, opposite(arc->last));
    Walker *next = progress_try_step(progress, from, arc->last);
    if (!next)
        return NOT_INTERNED;
    leftovers_forget(&space->leftovers, progress->walker.inventory, next);
    EACH(const Name, name, &space->essential_switches)
        if (walker_has_flipped(next, *name) != walker_has_flipped(&progress->walker, *name))
            bits_set(next->inventory, *name - 1);
    return progress_of(progress, next);
}

static bool expand(void *context, StateSearch *search)
{
    PlaceSpace *space = context;
    const TaskGraph *graph = &space->graph;
    bool is_done = progress_loaded(&search->progress)->is_done;
    if (is_done && search->task->goals->count == 0) {
        state_search_arrive(search, graph->nodes[search->state.node].tile, 0, 0);
        return true;
    }
    uint64_t spent = search->spent;
    if (!find_events(space, search))
        return false;
    // The budget is for searches that branch, and must not end a long chain of forced moves.
    if (space->events.count < 2)
        search->spent = spent + (search->spent - spent) / FORCED_MOVE_DISCOUNT;
    for (size_t i = 0; is_done && i < space->exits.count; i++) {
        uint32_t exit = space->exits.items[i];
        double weight = space->visits[exit].best.weight + graph->nodes[exit].exit_weight;
        state_search_arrive(search, graph->nodes[exit].goal, weight, exit);
    }
    if (search->in_beam)
        narrow_events(space, search);
    EACH(const ArcEnd, event, &space->events) {
        const Arc *arc = event->arc;
        uint32_t progress = progress_after(space, search, event);
        search->spent += WORK_PER_EVENT;
        if (!state_search_offer(search, arc->to, progress, event->weight,
                                (uint32_t)(arc - graph->arcs.items)))
            return false;
    }
    return true;
}

static double estimate(void *context, StateSearch *search, uint32_t node, uint32_t progress)
{
    PlaceSpace *space = context;
    const Word *inventory = progress_inventory(&search->progress, progress);
    double tour = tour_bound_from(&space->bound, search, node, progress);
    double quota = quota_bound_from(&space->quota, node, inventory, &search->spent);
    double parts = parts_bound_from(&space->parts, node, inventory, &search->spent);
    return MAX(tour, MAX(quota, parts));
}

static void improve(void *context)
{
    parts_bound_find_price(&((PlaceSpace *)context)->parts);
}

// Appends the steps to a node that find_events() came to.
static bool walk_to(PlaceSpace *space, uint32_t node, Path *path)
{
    space->exits.count = 0;
    for (; space->visits[node].best.arc; node = space->visits[node].best.from)
        if (!array_push(&space->exits, node))
            return false;
    while (space->exits.count > 0) {
        ArcEnd arrival = space->visits[space->exits.items[--space->exits.count]].best;
        if (!task_graph_walk(&space->graph, &space->run->scratch->poses, arrival.from, arrival.arc,
                             path))
            return false;
    }
    return true;
}

static bool trace(void *context, StateSearch *search, const State *next, Path *path)
{
    PlaceSpace *space = context;
    const TaskGraph *graph = &space->graph;
    if (!next && search->task->goals->count == 0)
        return true;
    if (!find_events(space, search))
        return false;
    const Arc *arc = next ? &graph->arcs.items[next->tag] : NULL;
    uint32_t last = search->best_tag;
    EACH(const ArcEnd, event, &space->events)
        last = event->arc == arc ? event->from : last;
    return walk_to(space, last, path) &&
           task_graph_walk(graph, &space->run->scratch->poses, last, arc, path);
}

static bool prepare(PlaceSpace *space, const PlaceGraph *places)
{
    TaskGraph *graph = &space->graph;
    if (!task_graph_init(graph, places, space->run->task, &space->run->scratch->poses))
        return false;
    Candidates candidates = {0};
    space->visits = memory_zeroed(graph->count, sizeof *space->visits);
    bool ok = space->visits && leftovers_find(&space->leftovers, graph) &&
              essentials_find(graph, &candidates) &&
              tour_bound_init(&space->bound, graph, &candidates) &&
              quota_bound_init(&space->quota, graph, &candidates) &&
              parts_bound_init(&space->parts, graph, &candidates);
    EACH(const Candidate, candidate, &candidates)
        if (candidate->is_essential && candidate->kind->feature == SWITCH)
            ok = ok && array_push(&space->essential_switches, candidate->kind->name);
    free(candidates.items);
    return ok;
}

bool place_space_solve(const TaskRun *run, const PlaceGraph *places)
{
    PlaceSpace *own = memory_zeroed(1, sizeof *own);
    if (!own)
        return false;
    own->run = run;
    bool ok = prepare(own, places);
    if (ok && run->insists && own->parts.awaits_price)
        improve(own);
    StateSpace space = {
        own, own->graph.start, expand, estimate, trace, own->parts.awaits_price ? improve : NULL};
    ok = ok && state_search_run(&run->scratch->states, &space, run->task, &run->index->weights,
                                run->path, run->outcome, run->error);
    task_graph_free(&own->graph);
    free(own->essential_switches.items);
    leftovers_free(&own->leftovers);
    tour_bound_free(&own->bound);
    quota_bound_free(&own->quota);
    parts_bound_free(&own->parts);
    free(own->visits);
    free(own->events.items);
    free(own->exits.items);
    queue_free(&own->queue);
    free(own);
    return ok;
}
