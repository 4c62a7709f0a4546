#include "audit/soft_lock/hazards.h"

#include "audit/digraph.h"

enum { MOST_SEARCHES = 1024, MOST_WORK = 32 * KEY_STATE_BUDGET };

typedef enum {
    WAYS_ALL,
    WAYS_FREE,    // those that any walker can take, and that change nothing
    WAYS_AT_FIRST // those that the walker can take at the start
} Ways;

static bool build_graph(Digraph *graph, const Hazards *hazards, const Level *level, Ways ways)
{
    const Regions *regions = &level->regions;
    digraph_free(graph);
    for (size_t i = 0; i < regions->portals.count; i++) {
        const Portal *portal = &regions->portals.items[i];
        Step step = portal->step;
        bool left_out = bits_test(hazards->off_goal, i);
        if (ways == WAYS_FREE)
            left_out |= step_can_be_barred(level->map, step) ||
                        (portal->flips && level->mechanics.names[portal->flips].has_gate);
        if (ways == WAYS_AT_FIRST)
            left_out |= walker_barred_by(&level->walker, step.from, step.direction) != NULL;
        if (!left_out && !digraph_add(graph, portal->from, portal->to))
            return false;
    }
    return true;
}

static bool mark_sources_of_goals(Digraph *graph, const Level *level, Word *marks)
{
    EACH(const Tile, goal, &level->goals)
        if (!map_is_wall(level->map, *goal) &&
            !digraph_mark_sources(graph, regions_at(&level->regions, *goal), marks))
            return false;
    return true;
}

// Whether a step matters, and cannot simply be taken back.
static bool is_one_way(const Hazards *hazards, const Portal *portal)
{
    bool at_goal =
        bits_test(hazards->at_goal, portal->from) || bits_test(hazards->at_goal, portal->to);
    return !portal->two_way && bits_test(hazards->hopeful, portal->from) &&
           (hazards->level->collects || !at_goal);
}

// A one-way step is harmless if a free way leads back to it. So it is if one leads to the start,
// provided that nothing shuts, since the walker can then do again all that it did.
static bool mark_without_way_back(Hazards *hazards, const Level *level, bool nothing_shuts)
{
    const Regions *regions = &level->regions;
    Digraph graph = {0};
    uint32_t *components = memory_alloc(regions->count, sizeof *components);
    Word *to_start = bits_new(regions->count);
    bool ok = components && to_start && build_graph(&graph, hazards, level, WAYS_FREE);
    ok = ok && digraph_label_components(&graph, regions->count, components);
    if (ok && nothing_shuts && !can_bar(map_kind(level->map, level->walker.at)))
        ok = digraph_mark_sources(&graph, regions_at(regions, level->walker.at), to_start);
    for (size_t i = 0; ok && i < regions->portals.count; i++) {
        const Portal *portal = &regions->portals.items[i];
        if (is_one_way(hazards, portal) && components[portal->from] != components[portal->to] &&
            !bits_test(to_start, portal->to))
            bits_set(hazards->portals, i);
    }
    digraph_free(&graph);
    free(components);
    free(to_start);
    return ok;
}

static bool list_sure_keys(Hazards *hazards, Tile tile)
{
    Level *level = hazards->level;
    for (Name name = 1; name <= (Name)level->map->name_count; name++) {
        const NameUse *use = &level->mechanics.names[name];
        if (!use->has_key || !use->has_lock || use->counter || ++hazards->searches > MOST_SEARCHES)
            continue;
        ReachRequest request = {&level->walker, .leaves = name, .until = &(Tiles){&tile, 1}};
        if (!reach_search(&level->reach, &level->regions, request, level->error))
            return false;
        if (!level->reach.found && !array_push(&hazards->sure_names, name))
            return false;
    }
    return array_push(&hazards->sure_names, NO_NAME);
}

// A lever's gates are open at a tile if no way there, from the start or from the lever, avoids
// them.
static bool is_sure_lever(Hazards *hazards, Name name, Tile tile, bool *sure)
{
    Level *level = hazards->level;
    const Steps *switches = &level->regions.switches;
    Walker walker = level->walker;
    ReachRequest request = {&walker, true, .until = &(Tiles){&tile, 1}, .closed = level->closed};
    level_close(level, GATE, name);
    *sure = true;
    for (size_t i = 0; *sure && i <= switches->count; i++) {
        walker.at = i < switches->count ? switches->items[i].from : level->walker.at;
        if (i < switches->count && map_kind(level->map, walker.at)->name != name)
            continue;
        if (!reach_search(&level->reach, &level->regions, request, level->error))
            return false;
        *sure = !level->reach.found;
    }
    return true;
}

static bool list_sure_levers(Hazards *hazards, Tile tile)
{
    for (Name name = 1; name < hazards->closure.names.count; name++) {
        bool sure = false;
        if (hazards->closure.names.items[name].role != SWITCH_LEVER ||
            ++hazards->searches > MOST_SEARCHES)
            continue;
        if (!is_sure_lever(hazards, name, tile, &sure) ||
            (sure && !array_push(&hazards->sure_names, name)))
            return false;
    }
    return array_push(&hazards->sure_names, NO_NAME);
}

// Stands the careless walker beyond a portal, with only what it started with.
static bool place_careless(Hazards *hazards, const Portal *portal)
{
    const Level *level = hazards->level;
    if (!walker_copy(&hazards->careless, &level->walker))
        return false;
    hazards->careless.at = step_target(level->map, portal->step.from, portal->step.direction);
    return true;
}

// Gives the careless walker the keys and levers without which it could not have come to a portal.
static bool give_sure_things(Hazards *hazards, const Portal *portal, bool *gave)
{
    uint32_t place = interner_add(&hazards->places, (Pair){portal->from});
    if (place == NOT_INTERNED)
        return false;
    if (place == hazards->first_sure_name.count &&
        (!array_push(&hazards->first_sure_name, (uint32_t)hazards->sure_names.count) ||
         !list_sure_keys(hazards, portal->step.from) ||
         !list_sure_levers(hazards, portal->step.from)))
        return false;
    const Name *name = &hazards->sure_names.items[hazards->first_sure_name.items[place]];
    for (*gave = *name != NO_NAME; *name != NO_NAME; name++)
        walker_give_key(&hazards->careless, *name);
    for (name++; *name != NO_NAME; name++)
        if (*name != portal->flips)
            walker_flip(&hazards->careless, *name);
    return true;
}

static bool wins_with_sure_keys(Hazards *hazards, const Portal *portal, bool *wins)
{
    bool gave = false;
    if (!give_sure_things(hazards, portal, &gave))
        return false;
    return !gave || level_can_win(hazards->level, &hazards->careless, NULL, wins);
}

// Where a walker only ever gains, a step is also harmless if one that had fetched nothing would win
// from there. Each region that leads to such a place wins too, which spares asking about it.
static bool clear_sure_wins(Hazards *hazards, Level *level)
{
    const Regions *regions = &level->regions;
    Digraph graph = {0};
    Word *winning = bits_new(regions->count);
    Word *asked = bits_new(regions->count);
    bool ok = winning && asked && build_graph(&graph, hazards, level, WAYS_AT_FIRST);
    ok = ok && mark_sources_of_goals(&graph, level, winning);
    for (size_t i = 0; ok && i < regions->portals.count; i++) {
        const Portal *portal = &regions->portals.items[i];
        if (!bits_test(hazards->portals, i) || !bits_test(hazards->hopeful, portal->to))
            continue;
        bool wins = bits_test(winning, portal->to);
        ok = place_careless(hazards, portal);
        if (ok && !wins && !bits_test(asked, portal->to))
            ok = level_can_win(level, &hazards->careless, NULL, &wins);
        bits_set(asked, portal->to);
        if (ok)
            ok = wins ? digraph_mark_sources(&graph, portal->to, winning)
                      : wins_with_sure_keys(hazards, portal, &wins);
        if (wins)
            bits_clear(hazards->portals, i);
    }
    digraph_free(&graph);
    free(winning);
    free(asked);
    return ok;
}

static bool mark_hazards(Hazards *hazards, Level *level)
{
    const Regions *regions = &level->regions;
    bool shuts = map_has(level->map, GATE);
    bool has_one_way = false;
    hazards->can_replay = !can_bar(map_kind(level->map, level->walker.at));
    EACH(const ClosureName, name, &hazards->closure.names)
        hazards->can_replay &= name->role != SWITCH_LEVER || !name->has_open_gate;
    for (size_t i = 0; i < regions->portals.count; i++) {
        const Portal *portal = &regions->portals.items[i];
        has_one_way |= is_one_way(hazards, portal);
        if (portal->has_door && closure_payment_can_strand(&hazards->closure, portal->step)) {
            bits_set(hazards->portals, i);
            shuts = true;
            hazards->can_replay = false;
        }
    }
    if (!has_one_way)
        return true;
    if (!mark_without_way_back(hazards, level, !shuts))
        return false;
    return shuts || level->collects || level->mechanics.door_count > 0 ||
           clear_sure_wins(hazards, level);
}

bool hazards_find(Hazards *hazards, Level *level)
{
    const Regions *regions = &level->regions;
    *hazards = (Hazards){level,
                         bits_new(regions->portals.count),
                         bits_new(regions->count),
                         bits_new(regions->count),
                         bits_new(regions->count),
                         bits_new(regions->portals.count)};
    if (!hazards->portals || !hazards->ahead || !hazards->hopeful || !hazards->at_goal ||
        !hazards->off_goal)
        return false;
    if (!closure_prepare(&hazards->closure, regions, &level->mechanics, level->error))
        return false;
    EACH(const Tile, goal, &level->goals) {
        if (map_is_wall(level->map, *goal))
            continue;
        uint32_t region = regions_at(regions, *goal);
        bits_set(hazards->at_goal, region);
        if (level->collects)
            continue;
        EACH_EXIT(portal, regions, region)
        bits_set(hazards->off_goal, portal);
    }
    Digraph graph = {0};
    bool ok = build_graph(&graph, hazards, level, WAYS_ALL);
    ok = ok && mark_sources_of_goals(&graph, level, hazards->hopeful);
    ok = ok && mark_hazards(hazards, level);
    for (size_t i = 0; ok && i < regions->portals.count; i++)
        if (bits_test(hazards->portals, i) && !bits_test(hazards->off_goal, i))
            ok = digraph_mark_sources(&graph, regions->portals.items[i].from, hazards->ahead);
    digraph_free(&graph);
    return ok;
}

bool hazards_has_won(const Hazards *hazards, const Walker *walker, uint32_t region)
{
    return bits_test(hazards->at_goal, region) && !closure_missing_key(walker, &(size_t){0});
}

static void copy_doors_and_toggles(Hazards *hazards, const Walker *walker)
{
    const Mechanics *mechanics = walker->mechanics;
    Walker *careless = &hazards->careless;
    for (size_t door = 0; door < mechanics->door_count; door++)
        if (bits_test(walker->inventory, mechanics->first_door_bit + door))
            bits_set(careless->inventory, mechanics->first_door_bit + door);
    EACH(const Name, name, &hazards->closure.toggles)
        if (walker_has_flipped(walker, *name))
            walker_flip(careless, *name);
}

bool hazards_judge(Hazards *hazards, Position from, uint32_t portal, const Walker *walker,
                   bool *harmless)
{
    const Level *level = hazards->level;
    const Portal *way = &level->regions.portals.items[portal];
    Closure *closure = &hazards->closure;
    *harmless = false;
    if (!hazards->can_replay || closure->work > MOST_WORK)
        return true;
    if (!place_careless(hazards, way) || !give_sure_things(hazards, way, &(bool){false}))
        return false;
    copy_doors_and_toggles(hazards, walker);
    ClosureLimits limits = {hazards->off_goal, .collects = level->collects};
    limits.until = bits_test(hazards->ahead, way->to) ? NULL : hazards->at_goal;
    if (!closure_run(closure, &hazards->careless, way->to, CLOSURE_FETCHING, limits))
        return false;
    Position start = {regions_at(&level->regions, level->walker.at)};
    *harmless = closure->found != NO_NODE || closure_find(closure, start) != NO_NODE ||
                closure_find(closure, from) != NO_NODE;
    return true;
}

void hazards_free(Hazards *hazards)
{
    free(hazards->portals);
    free(hazards->ahead);
    free(hazards->hopeful);
    free(hazards->at_goal);
    free(hazards->off_goal);
    closure_free(&hazards->closure);
    walker_free(&hazards->careless);
    interner_free(&hazards->places);
    free(hazards->sure_names.items);
    free(hazards->first_sure_name.items);
}
