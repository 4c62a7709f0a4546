#include "search/state/bounds/essentials.h"

// Arcs looked at, over all trials.
enum { MOST_TRIAL_WORK = 1 << 26 };

// A walk that tries the task without one key or door.
typedef struct {
    const TaskGraph *graph;
    const Map *map;
    uint32_t forbidden; // bit
    Walker walker;      // with every key so far, and nothing paid
    bool *reached;      // by node
    bool *can_flip;     // by Name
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
    return (to->role == ROLE_DOOR && to->bit != NO_BIT && to->bit == walk->forbidden) ||
           (door && !(door->feature == GATE && walk->can_flip[door->name]));
}

static bool enter(RelaxedWalk *walk, uint32_t number)
{
    const TaskNode *node = &walk->graph->nodes[number];
    walk->reached[number] = true;
    if (node->role == ROLE_KEY && node->bit != walk->forbidden)
        walker_start(&walk->walker, node->tile);
    walk->can_flip[map_kind(walk->map, node->tile)->name] |= node->role == ROLE_SWITCH;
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
        if (task_collects(task, map_kind(walk->map, mechanics->tracked_keys.items[i])->name))
            arrives &= bits_test(walk->walker.inventory, mechanics->first_key_bit + i);
    return arrives;
}

// A key or a door that spends keys, which a walk comes to and the task's walker has not dealt with.
typedef struct {
    uint32_t bit;
    const Kind *kind;
    bool is_essential;
} Milestone;
typedef ARRAY(Milestone) Milestones;

static bool list_milestones(RelaxedWalk *walk, Milestones *milestones)
{
    const Walker *walker = walk->graph->task->walker;
    Word *listed = memory_copy(walker->inventory, walker->mechanics->width, sizeof(Word));
    bool ok = listed && explore(walk, NO_BIT);
    for (size_t i = 0; ok && i < walk->order.count; i++) {
        const TaskNode *node = &walk->graph->nodes[walk->order.items[i]];
        if (node->role == ROLE_NONE || node->bit == NO_BIT || bits_test(listed, node->bit))
            continue;
        bits_set(listed, node->bit);
        const Kind *kind = map_kind(walk->map, node->tile);
        bool collected = node->role == ROLE_KEY && task_collects(walk->graph->task, kind->name);
        ok = array_push(milestones, (Milestone){node->bit, kind, collected});
    }
    free(listed);
    return ok;
}

// Where the essential doors take all the keys of a name that there are, each of those is essential.
static bool count_spending(const Walker *walker, Milestones *milestones)
{
    int64_t *spare = memory_zeroed((size_t)walker->mechanics->map->name_count + 1, sizeof *spare);
    if (!spare)
        return false;
    EACH(const Milestone, milestone, milestones) {
        const Kind *kind = milestone->kind;
        if (kind->feature == KEY)
            spare[kind->name]++;
        else if (milestone->is_essential)
            spare[kind->name] -= mechanics_keys_needed(walker->mechanics, kind);
    }
    EACH(Milestone, milestone, milestones) {
        Name name = milestone->kind->name;
        milestone->is_essential |=
            milestone->kind->feature == KEY && spare[name] + walker_key_count(walker, name) <= 0;
    }
    free(spare);
    return true;
}

static bool judge_milestones(RelaxedWalk *walk, Milestones *milestones)
{
    EACH(Milestone, milestone, milestones) {
        if (milestone->is_essential || walk->work > MOST_TRIAL_WORK)
            continue;
        if (!explore(walk, milestone->bit))
            return false;
        milestone->is_essential = !did_task(walk);
    }
    return count_spending(walk->graph->task->walker, milestones);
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

bool essentials_find(const TaskGraph *graph, InventoryBits *essentials)
{
    RelaxedWalk walk;
    Milestones milestones = {0};
    bool ok = walk_init(&walk, graph) && list_milestones(&walk, &milestones) &&
              judge_milestones(&walk, &milestones);
    EACH(const Milestone, milestone, &milestones)
        ok = ok && (!milestone->is_essential || array_push(essentials, milestone->bit));
    walk_free(&walk);
    free(milestones.items);
    return ok;
}

bool essentials_order(const TaskGraph *graph, const InventoryBits *essentials, Word *needs)
{
    RelaxedWalk walk;
    bool ok = walk_init(&walk, graph);
    for (size_t first = 0; ok && first < essentials->count; first++) {
        ok = explore(&walk, essentials->items[first]);
        Word reached = (Word)1 << first;
        EACH(const uint32_t, node, &walk.order)
            for (size_t i = 0; graph->nodes[*node].bit != NO_BIT && i < essentials->count; i++)
                reached |= (Word)(graph->nodes[*node].bit == essentials->items[i]) << i;
        for (size_t later = 0; later < essentials->count; later++)
            needs[later] |= (~reached >> later & 1) << first;
    }
    walk_free(&walk);
    return ok;
}
