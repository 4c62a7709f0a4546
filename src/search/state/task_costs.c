#include "search/state/task_costs.h"

#include "search/index.h"

// Work is counted in poses settled. A sweep is all of the map's.
static const double MOST_GRAPH_WORK = 1 << 28;
static const double MOST_STEP_STATES = 1 << 24;
static const double SWEEPS_PER_JUMP_LEG = 0.02;
static const double SWEEPS_PER_TILE_LEG = 0.3;
static const double SWEEPS_PER_INVENTORY = 2;
static const double FEWEST_GRAPH_SWEEPS = 2;

bool task_costs_allow_legs(const RouteTask *task)
{
    const Mechanics *mechanics = task->walker->mechanics;
    bool allowed = mechanics->rules.turn_cost == 0;
    for (Name name = 1; allowed && name <= (Name)mechanics->map->name_count; name++)
        allowed = !task_heeds_switch(task, name) &&
                  (task->ignores_doors || !mechanics->names[name].is_spent);
    return allowed;
}

typedef struct {
    double keys; // tiles that the task may want
    double bits; // of the inventory, that it may change
} TaskSize;

// Marks the names of the locks in reach, and counts the doors that may be paid for.
static double find_locks(const TaskRun *run, const Reach *reach, Word *has_lock)
{
    const MoveTable *table = run->grid->table;
    const Mechanics *mechanics = run->task->walker->mechanics;
    for (Name name = 1; !reach && name <= (Name)table->map->name_count; name++)
        bits_set(has_lock, name);
    for (size_t i = 0; reach && i < table->passages.count; i++) {
        Step step = table->passages.items[i];
        const Kind *doors[] = {
            step_edge(table->map, step.from, step.direction),
            map_kind(table->map, map_step(table->map, step.from, step.direction))};
        for (size_t j = 0; j < LENGTH(doors); j++)
            if (doors[j]->feature == LOCK && reach_has(reach, step.from))
                bits_set(has_lock, doors[j]->name);
    }
    return run->task->ignores_doors ? 0 : mechanics->door_count;
}

static bool measure(const TaskRun *run, const Reach *reach, TaskSize *size)
{
    const RouteTask *task = run->task;
    const Mechanics *mechanics = task->walker->mechanics;
    const Map *map = mechanics->map;
    Word *has_lock = bits_new((size_t)map->name_count + 1);
    if (!has_lock)
        return false;
    *size = (TaskSize){.bits = find_locks(run, reach, has_lock)};
    Word counted[MAX_NAMES / WORD_BITS + 1] = {0};
    EACH(const Tile, key, run->keys) {
        Name name = map_kind(map, *key)->name;
        bool wanted =
            task_collects(task, name) || (task_could_use(task, name) && bits_test(has_lock, name));
        if (!wanted || (reach && !reach_has(reach, *key)))
            continue;
        size->keys++;
        size->bits += mechanics_tracks(mechanics, name) || !bits_test(counted, name);
        bits_set(counted, name);
    }
    for (Name name = 1; name <= (Name)map->name_count; name++)
        size->bits += task_heeds_switch(task, name);
    free(has_lock);
    return true;
}

bool task_costs_choose(const TaskRun *run, const Reach *reach, SpaceChoice *choice)
{
    TaskSize size;
    if (!measure(run, reach, &size))
        return false;
    double sweep = (double)run->grid->table->map->size * run->grid->headings;
    double links = (double)run->links->count;
    double stages = (double)run->task->vias->count + 1;
    double inventories = exp2(MIN(size.bits, 64));

    // On average a state lacks half of the keys, but with only one name it lacks none.
    double states = stages * (1 + size.keys * inventories / 2 + links * inventories);
    double legs = size.keys + states * (1 + links + size.keys * (1 - 1 / MAX(size.bits, 1)) / 2);
    bool jumps = traits_have(run->index->traits, TRAIT_ONE_COST);
    double leg_work = legs * sweep * (jumps ? SWEEPS_PER_JUMP_LEG : SWEEPS_PER_TILE_LEG);
    bool only_vias = size.keys + links == 0;
    if (!task_costs_allow_legs(run->task) || (legs > MOST_LEGS && !only_vias))
        leg_work = INFINITY;
    double step_work = stages * inventories * sweep * SWEEPS_PER_INVENTORY;
    if (stages * inventories * sweep > MOST_STEP_STATES)
        step_work = INFINITY;

    double least = MIN(leg_work, step_work);
    bool is_one_search = only_vias && size.bits == 0 && (stages == 1 || leg_work < INFINITY);
    bool skips_graph = is_one_search || leg_work <= FEWEST_GRAPH_SWEEPS * sweep;
    *choice = (SpaceChoice){skips_graph ? 0 : MIN(least, MOST_GRAPH_WORK), leg_work < step_work};
    return true;
}
