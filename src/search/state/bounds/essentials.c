#include "search/state/bounds/essentials.h"

// Arcs looked at, over all trials.
enum { MOST_TRIAL_WORK = 1 << 26 };

// A walk that tries the task without one milestone.
typedef struct {
    const TaskGraph *graph;
    const Map *map;
    uint32_t forbidden; // bit
    bool forbids_door;
    Name capped; // the walk takes no key of this name while it holds `cap`
    uint32_t cap;
    Walker walker;  // with every key so far, and nothing paid
    bool *reached;  // by node
    bool *can_flip; // by Name
    ARRAY(uint32_t) order;
    ARRAY(const Arc *) barred;
    uint64_t work;
} RelaxedWalk;

static bool is_barred(const RelaxedWalk *walk, const Arc *arc)
{
    const TaskNode *to = &walk->graph->nodes[arc->to];
    Tile from = 0;
    if (!task_graph_meets_door(walk->graph, arc, &from))
        return false;
    const Kind *door = walker_barred_by(&walk->walker, from, arc->last);
    return (walk->forbids_door && task_graph_has_milestone(walk->graph, to, walk->forbidden)) ||
           (door && !(door->feature == GATE && walk->can_flip[door->name]));
}

static void flip(RelaxedWalk *walk, Name name)
{
    const NameUse *use = &walk->walker.mechanics->names[name];
    bool is_milestone = !use->has_key && !use->has_lock;
    if (is_milestone && walk->forbidden == name - 1)
        return;
    walk->can_flip[name] = true;
    if (is_milestone)
        bits_set(walk->walker.inventory, name - 1);
}

static bool enter(RelaxedWalk *walk, uint32_t number)
{
    const TaskNode *node = &walk->graph->nodes[number];
    walk->reached[number] = true;
    MilestoneList milestones = task_graph_milestones(walk->graph, node);
    EACH(const Milestone, key, &milestones)
        if (key->kind->feature == KEY && key->bit != walk->forbidden &&
            (key->kind->name != walk->capped ||
             walker_key_count(&walk->walker, walk->capped) < walk->cap) &&
            !bits_test(walk->walker.inventory, key->bit))
            walker_take_key(&walk->walker, key->kind, node->tile);
    EACH_KIND(kind, walk->map, node->has_switch ? map_kind(walk->map, node->tile) : NULL)
        if (kind->feature == SWITCH)
            flip(walk, kind->name);
    return array_push(&walk->order, number);
}

static bool follow(RelaxedWalk *walk, const Arc *arc)
{
    walk->work++;
    if (walk->reached[arc->to])
        return true;
    return is_barred(walk, arc) ? array_push(&walk->barred, arc) : enter(walk, arc->to);
}

static bool explore(RelaxedWalk *walk, uint32_t forbidden)
{
    const TaskGraph *graph = walk->graph;
    walk->forbidden = forbidden;
    walk->forbids_door = forbidden >= graph->task->walker->mechanics->first_door_bit;
    walk->order.count = walk->barred.count = 0;
    memset(walk->reached, 0, graph->count);
    memset(walk->can_flip, 0, (size_t)walk->map->name_count + 1);
    if (!walker_copy(&walk->walker, graph->task->walker) || !enter(walk, graph->start))
        return false;
    for (size_t next = 0; next < walk->order.count;) {
        while (next < walk->order.count) {
            ArcList arcs = task_graph_arcs(graph, walk->order.items[next++]);
            EACH(const Arc, arc, &arcs)
                if (!follow(walk, arc))
                    return false;
        }
        // Those that are still barred go back on the list, over the entries already read.
        size_t waiting = walk->barred.count;
        walk->barred.count = 0;
        for (size_t i = 0; i < waiting; i++)
            if (!follow(walk, walk->barred.items[i]))
                return false;
    }
    return true;
}

static bool did_task(const RelaxedWalk *walk)
{
    const RouteTask *task = walk->graph->task;
    const Mechanics *mechanics = task->walker->mechanics;
    bool arrives = task->goals->count == 0;
    EACH(const uint32_t, node, &walk->order)
        arrives |= walk->graph->nodes[*node].goal != 0;
    EACH(const Tile, via, task->vias) {
        bool passed = false;
        EACH(const uint32_t, node, &walk->order)
            passed |= walk->graph->nodes[*node].tile == *via;
        arrives &= passed;
    }
    for (size_t i = 0; task->collects && i < mechanics->tracked_keys.count; i++)
        arrives &= !walker_has_yet_to_collect(&walk->walker, mechanics->tracked_keys.items[i]);
    return arrives;
}

static bool list_candidates(RelaxedWalk *walk, Candidates *candidates)
{
    const TaskGraph *graph = walk->graph;
    const Walker *walker = graph->task->walker;
    Word *listed = memory_copy(walker->inventory, walker->mechanics->width, sizeof(Word));
    bool ok = listed && explore(walk, NO_BIT);
    for (size_t i = 0; ok && i < walk->order.count; i++) {
        const TaskNode *node = &graph->nodes[walk->order.items[i]];
        MilestoneList milestones = task_graph_milestones(graph, node);
        EACH(const Milestone, met, &milestones) {
            bool collected =
                met->kind->feature == KEY && task_collects(graph->task, met->kind->name);
            ok = ok &&
                 (bits_test(listed, met->bit) ||
                  array_push(candidates, (Candidate){met->bit, met->kind, collected, node->tile}));
            bits_set(listed, met->bit);
        }
    }
    free(listed);
    return ok;
}

// Where the essential doors take all the keys of a name that there are, each of those is essential.
static bool count_spending(const Walker *walker, Candidates *candidates)
{
    int64_t *spare = memory_zeroed((size_t)walker->mechanics->map->name_count + 1, sizeof *spare);
    if (!spare)
        return false;
    EACH(const Candidate, candidate, candidates) {
        const Kind *kind = candidate->kind;
        if (kind->feature == KEY)
            spare[kind->name]++;
        else if (candidate->is_essential)
            spare[kind->name] -= mechanics_keys_needed(walker->mechanics, kind);
    }
    EACH(Candidate, candidate, candidates) {
        Name name = candidate->kind->name;
        candidate->is_essential |=
            candidate->kind->feature == KEY && spare[name] + walker_key_count(walker, name) <= 0;
    }
    free(spare);
    return true;
}

static bool judge_candidates(RelaxedWalk *walk, Candidates *candidates)
{
    EACH(Candidate, candidate, candidates) {
        if (candidate->is_essential || walk->work > MOST_TRIAL_WORK)
            continue;
        if (!explore(walk, candidate->bit))
            return false;
        candidate->is_essential = !did_task(walk);
    }
    return count_spending(walk->graph->task->walker, candidates);
}

static bool walk_init(RelaxedWalk *walk, const TaskGraph *graph)
{
    const Map *map = graph->task->walker->mechanics->map;
    *walk = (RelaxedWalk){graph, map, .reached = memory_alloc(graph->count, sizeof(bool)),
                          .can_flip = memory_alloc((size_t)map->name_count + 1, sizeof(bool))};
    return walk->reached && walk->can_flip;
}

static void walk_free(RelaxedWalk *walk)
{
    walker_free(&walk->walker);
    free(walk->reached);
    free(walk->can_flip);
    free(walk->order.items);
    free(walk->barred.items);
}

bool essentials_find(const TaskGraph *graph, Candidates *candidates)
{
    RelaxedWalk walk;
    bool ok = walk_init(&walk, graph) && list_candidates(&walk, candidates) &&
              judge_candidates(&walk, candidates);
    walk_free(&walk);
    return ok;
}

bool essentials_behind(const TaskGraph *graph, const Candidates *candidates, Name name,
                       bool *is_behind)
{
    RelaxedWalk walk;
    bool ok = walk_init(&walk, graph);
    walk.capped = name;
    ok = ok && explore(&walk, NO_BIT);
    for (size_t i = 0; ok && i < candidates->count; i++)
        is_behind[i] = !bits_test(walk.walker.inventory, candidates->items[i].bit);
    walk_free(&walk);
    return ok;
}

bool essentials_most_held(const TaskGraph *graph, Name name, uint32_t *count)
{
    const Walker *walker = graph->task->walker;
    RelaxedWalk walk;
    bool ok = walk_init(&walk, graph);
    walk.capped = name;
    *count = walker_key_count(walker, name);
    for (uint32_t enough = *count + walker->mechanics->names[name].key_count;
         ok && *count < enough;) {
        walk.cap = *count + (enough - *count) / 2;
        ok = explore(&walk, NO_BIT);
        if (ok && did_task(&walk))
            enough = walk.cap;
        else
            *count = walk.cap + 1;
    }
    walk_free(&walk);
    return ok;
}

bool essentials_order(const TaskGraph *graph, const InventoryBits *milestones, Word *needs)
{
    RelaxedWalk walk;
    bool ok = walk_init(&walk, graph);
    for (size_t first = 0; ok && first < milestones->count; first++) {
        ok = explore(&walk, milestones->items[first]);
        Word reached = (Word)1 << first;
        EACH(const uint32_t, number, &walk.order) {
            const TaskNode *node = &graph->nodes[*number];
            for (size_t i = 0; node->milestone_count > 0 && i < milestones->count; i++)
                reached |= (Word)task_graph_has_milestone(graph, node, milestones->items[i]) << i;
        }
        for (size_t later = 0; later < milestones->count; later++)
            needs[later] |= (~reached >> later & 1) << first;
    }
    walk_free(&walk);
    return ok;
}
