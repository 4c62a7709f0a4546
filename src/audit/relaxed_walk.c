#include "audit/relaxed_walk.h"

typedef struct RelaxedChange {
    uint32_t *field;
    uint32_t was;
} RelaxedChange;

// The stage of the keys that are held from the start, which comes before all others.
enum { BEFORE_START = 1 };

static void change(RelaxedWalk *walk, uint32_t *field, uint32_t value)
{
    walk->failed |= !array_push(&walk->log, (RelaxedChange){field, *field});
    *field = value;
}

void relaxed_walk_undo(RelaxedWalk *walk, size_t length)
{
    while (walk->log.count > length) {
        RelaxedChange last = walk->log.items[--walk->log.count];
        *last.field = last.was;
    }
}

static void wake(RelaxedWalk *walk, Name name)
{
    EACH_SOURCE(edge, &walk->waiting, name)
        if (walk->stage[walk->level->regions.crossings.items[edge->from].from])
            walk->failed |= !array_push(&walk->pending, edge->from);
}

static void enter(RelaxedWalk *walk, uint32_t region, Tile tile, uint32_t stage)
{
    const Level *level = walk->level;
    change(walk, &walk->stage[region], stage);
    if (bits_test(level->at_goal, region))
        change(walk, &walk->at_goal, true);
    walk->failed |= !array_push(&walk->reached, region);
    EACH_EXIT(crossing, &level->regions, region)
        walk->failed |= !array_push(&walk->pending, crossing);
    EACH_KIND(kind, level->map, map_kind(level->map, tile)) {
        RelaxedName *name = &walk->names[kind->name];
        uint32_t *found = kind->feature == KEY ? &name->key_stage : &name->switch_stage;
        if ((kind->feature == KEY || kind->feature == SWITCH) && !*found) {
            change(walk, found, stage);
            wake(walk, kind->name);
        }
    }
}

static uint32_t add_stage(RelaxedWalk *walk, uint32_t earlier)
{
    walk->failed |= !array_push(&walk->earlier, earlier);
    return (uint32_t)walk->earlier.count - 1;
}

static bool leads_to(const RelaxedWalk *walk, uint32_t stage, uint32_t later)
{
    while (later > stage && stage != BEFORE_START)
        later = walk->earlier.items[later];
    return later == stage || stage == BEFORE_START;
}

// The stage in which a door was opened, or 0.
static uint32_t opened_in(const RelaxedWalk *walk, const Kind *door)
{
    const Level *level = walk->level;
    const RelaxedName *name = &walk->names[door->name];
    if (door->feature == GATE)
        return door->open ? BEFORE_START : name->switch_stage;
    if (name->is_held || mechanics_keys_needed(&level->mechanics, door) == 0)
        return BEFORE_START;
    return name->is_allowed ? name->key_stage : 0;
}

static bool is_simple(const Level *level, const Kind *door)
{
    return door->feature == GATE
               ? level->reach.closure.names.items[door->name].role != SWITCH_TOGGLE
               : !level->mechanics.names[door->name].counter;
}

static bool has_avoided_key(const RelaxedWalk *walk, Tile tile)
{
    EACH_KIND(kind, walk->level->map, map_kind(walk->level->map, tile))
        if (walk->avoids && kind->feature == KEY && !walk->names[kind->name].is_allowed)
            return true;
    return false;
}

static void cross(RelaxedWalk *walk, const Crossing *crossing)
{
    const Map *map = walk->level->map;
    Tile tile = step_target(map, crossing->step.from, crossing->step.direction);
    uint32_t stage = walk->stage[crossing->from];
    bool is_exact = true;
    if (walk->stage[crossing->to] || has_avoided_key(walk, tile))
        return;
    EACH_BARRIER(door, map, crossing->step) {
        uint32_t opened = opened_in(walk, door.kind);
        if (!opened)
            return;
        is_exact &= is_simple(walk->level, door.kind) && leads_to(walk, opened, stage);
    }
    if (!is_exact)
        change(walk, &walk->is_exact, false);
    enter(walk, crossing->to, tile,
          level_can_go_back(walk->level, crossing) ? stage : add_stage(walk, stage));
}

static bool spread(RelaxedWalk *walk)
{
    while (walk->pending.count > 0 && !walk->failed)
        cross(walk,
              &walk->level->regions.crossings.items[walk->pending.items[--walk->pending.count]]);
    return !walk->failed;
}

bool relaxed_walk_allow(RelaxedWalk *walk, const Name *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        change(walk, &walk->names[names[i]].is_allowed, true);
        wake(walk, names[i]);
    }
    return spread(walk);
}

static bool list_waiting(RelaxedWalk *walk)
{
    const Map *map = walk->level->map;
    const Regions *regions = &walk->level->regions;
    bool ok = true;
    for (uint32_t i = 0; i < regions->crossings.count; i++) {
        Step step = regions->crossings.items[i].step;
        EACH_BARRIER(door, map, step)
            ok = ok && digraph_add(&walk->waiting, i, door.kind->name);
        EACH_KIND(key, map, map_kind(map, step_target(map, step.from, step.direction)))
            ok = ok && (!walk->avoids || key->feature != KEY ||
                        digraph_add(&walk->waiting, i, key->name));
    }
    return ok;
}

bool relaxed_walk_init(RelaxedWalk *walk, Level *level, bool avoids)
{
    const Map *map = level->map;
    *walk = (RelaxedWalk){level, avoids, memory_zeroed(level->regions.count, sizeof(uint32_t)),
                          memory_zeroed((size_t)map->name_count + 1, sizeof(RelaxedName)),
                          .is_exact = true};
    if (!walk->stage || !walk->names || !list_waiting(walk) || !array_push(&walk->earlier, 0) ||
        !closure_prepare(&level->reach.closure, &level->regions, &level->mechanics, level->error))
        return false;
    add_stage(walk, 0);
    EACH(const Name, name, &level->options->held)
        walk->names[*name].is_held = true;
    EACH(const Tile, start, &level->starts) {
        // A walker that starts in a door may not get back into it.
        walk->is_exact &= !can_bar(map_kind(map, *start));
        if (!walk->failed && !walk->stage[regions_at(&level->regions, *start)])
            enter(walk, regions_at(&level->regions, *start), *start, add_stage(walk, BEFORE_START));
        if (!spread(walk))
            return false;
    }
    return !walk->failed;
}

void relaxed_walk_free(RelaxedWalk *walk)
{
    free(walk->stage);
    free(walk->names);
    free(walk->reached.items);
    free(walk->earlier.items);
    digraph_free(&walk->waiting);
    free(walk->pending.items);
    free(walk->log.items);
}
