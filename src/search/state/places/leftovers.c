#include "search/state/places/leftovers.h"

// Arcs looked at, over all doors. Those that are not tried count as leading somewhere.
enum { MOST_WORK = 1 << 25 };

typedef struct {
    const TaskGraph *graph;
    const Mechanics *mechanics;
    bool *is_outside; // by node: it can be reached without the door in hand
    bool *is_reachable;
    uint32_t *queue; // with room for every node
    uint64_t work;
} ClosetTest;

static void mark_outside(ClosetTest *test, Tile door)
{
    const TaskGraph *graph = test->graph;
    memset(test->is_outside, 0, graph->count);
    test->is_outside[graph->start] = true;
    test->queue[0] = graph->start;
    for (size_t i = 0, queued = 1; i < queued; i++) {
        ArcList arcs = task_graph_arcs(graph, test->queue[i]);
        EACH(const Arc, arc, &arcs) {
            if (test->is_outside[arc->to] || graph->nodes[arc->to].tile == door)
                continue;
            test->is_outside[arc->to] = true;
            test->queue[queued++] = arc->to;
        }
    }
    test->work += 2 * (graph->arcs.count + graph->count);
}

static bool is_of_use(const TaskGraph *graph, const TaskNode *node, Name name)
{
    bool is_wanted = node->has_switch || node->is_via;
    MilestoneList milestones = task_graph_milestones(graph, node);
    EACH(const Milestone, key, &milestones)
        is_wanted |= key->kind->feature == KEY && key->kind->name != name;
    return is_wanted;
}

// The sides of the door by which a node joins it to the outside, or all if it does more than that.
static Moves sides_through(const ClosetTest *test, uint32_t number, Tile door, Name name)
{
    const TaskGraph *graph = test->graph;
    const TaskNode *node = &graph->nodes[number];
    ArcList arcs = task_graph_arcs(graph, number);
    bool is_outside = test->is_outside[number];
    bool is_door = node->tile == door;
    Moves sides = 0;
    if (!is_outside && is_of_use(graph, node, name))
        return ALL_MOVES;
    if (!is_outside && node->goal)
        sides = is_door ? task_graph_side_out(graph, number, node->exit_step) : ALL_MOVES;
    EACH(const Arc, arc, &arcs) {
        if (is_outside && !test->is_outside[arc->to])
            sides |= node->has_switch ? ALL_MOVES : task_graph_side_in(arc);
        else if (!is_outside && test->is_outside[arc->to])
            sides |= is_door ? task_graph_side_out(graph, number, arc->first) : ALL_MOVES;
    }
    return sides;
}

// Whether a door can only be left the way that it was entered, and hides nothing but its own keys.
static bool is_closet(ClosetTest *test, Tile door, Name name)
{
    if (test->work > MOST_WORK || door == test->graph->nodes[test->graph->start].tile)
        return false;
    mark_outside(test, door);
    Moves sides = 0;
    for (uint32_t node = 0; node < test->graph->count; node++)
        sides |= test->is_reachable[node] ? sides_through(test, node, door, name) : 0;
    return __builtin_popcount(sides) <= 1;
}

// Not if a lock asks to see them, a door on an edge spends them or they are collected.
static bool is_only_spent(const TaskGraph *graph, Name name)
{
    const MoveTable *table = graph->places->grid.table;
    const Map *map = table->map;
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++)
        if (map->kinds[number].feature == LOCK && map->kinds[number].name == name &&
            !map->kinds[number].spends)
            return false;
    for (size_t i = 0; map->east_edges && i < table->passages.count; i++) {
        Step step = table->passages.items[i];
        EACH_KIND(door, map, step_edge(map, step.from, step.direction))
            if (door->spends && door->name == name)
                return false;
    }
    return !task_collects(graph->task, name);
}

static void list_milestones(ClosetTest *test, const NameLeftovers *left)
{
    const TaskGraph *graph = test->graph;
    for (const TaskNode *node = graph->nodes; node < graph->nodes + graph->start; node++) {
        MilestoneList milestones = task_graph_milestones(graph, node);
        EACH(const Milestone, met, &milestones) {
            if (met->kind->name != left->name ||
                (node > graph->nodes && node[-1].spot == node->spot))
                continue;
            if (met->kind->feature == KEY)
                bits_set(left->keys, met->bit);
            else
                bits_set(is_closet(test, node->tile, left->name) ? left->closets : left->doors,
                         met->bit);
        }
    }
    for (size_t i = 0; i < test->mechanics->width; i++)
        left->closets[i] &= ~left->doors[i];
}

bool leftovers_find(Leftovers *leftovers, const TaskGraph *graph)
{
    const Mechanics *mechanics = graph->task->walker->mechanics;
    if (mechanics->door_count == 0 || graph->task->ignores_doors)
        return true;
    ClosetTest test = {graph, mechanics, memory_alloc(graph->count, sizeof(bool)),
                       .queue = memory_alloc(graph->count, sizeof(uint32_t))};
    bool ok = test.is_outside && test.queue;
    if (ok)
        mark_outside(&test, 0);
    test.is_reachable = ok ? memory_copy(test.is_outside, graph->count, sizeof(bool)) : NULL;
    ok = ok && test.is_reachable;
    size_t width = mechanics->width;
    for (Name name = 1; ok && name <= (Name)mechanics->map->name_count; name++) {
        if (!mechanics->names[name].is_spent || !is_only_spent(graph, name))
            continue;
        Word *masks = array_reserve(leftovers, 1) ? memory_zeroed(3 * width, sizeof(Word)) : NULL;
        ok = masks &&
             array_push(leftovers, (NameLeftovers){name, masks, masks + width, masks + 2 * width});
        if (ok)
            list_milestones(&test, &array_last(leftovers));
    }
    free(test.is_outside);
    free(test.is_reachable);
    free(test.queue);
    return ok;
}

void leftovers_free(Leftovers *leftovers)
{
    EACH(NameLeftovers, left, leftovers)
        free(left->doors);
    free(leftovers->items);
}

void leftovers_forget(const Leftovers *leftovers, const Word *before, Walker *walker)
{
    const Mechanics *mechanics = walker->mechanics;
    Word *inventory = walker->inventory;
    EACH(const NameLeftovers, left, leftovers) {
        Word unpaid = 0;
        Word just_paid = 0;
        for (size_t i = 0; i < mechanics->width; i++) {
            unpaid |= left->doors[i] & ~inventory[i];
            just_paid |= left->doors[i] & ~before[i];
        }
        if (unpaid || !just_paid)
            continue;
        for (size_t i = 0; i < mechanics->width; i++)
            inventory[i] = (inventory[i] | left->keys[i]) & ~left->closets[i];
        inventory[mechanics->names[left->name].counter] = 0;
        bits_clear(inventory, left->name - 1);
    }
}
