// The fewest doors that, once unlocked, let a walker win with the keys within its reach. A gate
// that is unlocked stays open, and a door that is unlocked spends no keys.
//
// Unlocking every door in reach, round after round, gives a lower bound: the number of rounds.
// Those doors, or the doors on the way that passes fewest, are an answer, and locking some again
// makes it small. If it is still larger than the bound, smaller sets are tried until the budget is
// spent. Doors are unlocked in a copy of the map.
#include "audit/checks.h"

#include "map/atlas.h"

#include <stdio.h>

// Each trial counts as looking at no fewer crossings than the first of these.
enum { LEAST_TRIAL_WORK = 64, MOST_WORK = 32 * KEY_STATE_BUDGET, MOST_DOORS_RELOCKED = 512 };

typedef struct {
    Level *level;
    Map map;
    ARRAY(Kind) chain;   // scratch
    Mechanics mechanics; // the level's, but for the map
    Walker walker;
    Closure closure;
    bool only_gains; // keys are kept, nothing is one-way and there are no gates

    bool *unlocked; // by thing
    bool *listed;   // by thing: it has been tried, or is about to be
    Numbers tried;
    Numbers best;
    uint64_t work;
    bool fewest; // whether no set smaller than `best` will do
} DoorSearch;

// Gives a tile or an edge of the copy what the level has there, with the unlocked doors plain.
static bool repaint(DoorSearch *search, const ThingPart *part)
{
    const Map *map = search->level->map;
    bool on_edge = part->side != NO_HEADING;
    search->chain.count = 0;
    EACH_KIND(kind, map,
              on_edge ? map_edge(map, part->tile, part->side) : map_kind(map, part->tile)) {
        bool is_plain =
            search->unlocked[things_find(&search->level->things, kind, part->tile, part->side)];
        if (!array_push(&search->chain, is_plain ? (Kind){DOOR, .cost = kind->cost} : *kind))
            return false;
    }
    KindNumber number = 0;
    return map_intern_chain(&search->map, search->chain.items, search->chain.count, &number) &&
           (on_edge ? map_set_edge(&search->map, part->tile, part->side, number)
                    : map_set_tile(&search->map, part->tile, number));
}

static bool set_door(DoorSearch *search, uint32_t number, bool unlocked)
{
    search->unlocked[number] = unlocked;
    for (const ThingPart *part = search->level->things.list.items[number].parts; part;
         part = part->next)
        if (!repaint(search, part))
            return false;
    return true;
}

static bool set_tried(DoorSearch *search, size_t first, size_t end, bool unlocked)
{
    for (size_t i = first; i < end; i++)
        if (!set_door(search, search->tried.items[i], unlocked))
            return false;
    return true;
}

static void unlist_from(DoorSearch *search, size_t first)
{
    while (search->tried.count > first)
        search->listed[search->tried.items[--search->tried.count]] = false;
}

static bool is_spent(const DoorSearch *search)
{
    return search->work + search->closure.work > MOST_WORK;
}

// A trial that runs out of budget counts as lost, and ends the search for fewer doors.
static bool try_unlocked(DoorSearch *search, bool *wins)
{
    Level *level = search->level;
    uint64_t work = level->reach.closure.work;
    bool ok = level_can_win(level, &search->walker, NULL, wins);
    search->work += MAX(level->reach.closure.work - work, LEAST_TRIAL_WORK);
    if (ok || level->error->code != ERROR_BUDGET)
        return ok;
    level->error->code = ERROR_NONE;
    search->work += MOST_WORK;
    return true;
}

// Whether the walker can pass a door whatever it does.
static bool is_always_open(const DoorSearch *search, const Kind *door)
{
    const NameUse *use = &search->mechanics.names[door->name];
    if (door->feature == GATE)
        return door->open && !use->has_switch;
    return (!use->is_spent && walker_key_count(&search->walker, door->name) >=
                                  mechanics_keys_needed(&search->mechanics, door));
}

static bool may_bar(const DoorSearch *search, const Crossing *crossing)
{
    EACH_BARRIER(door, search->level->map, crossing->step)
        if (!is_always_open(search, door.kind))
            return true;
    return false;
}

static bool list_doors_of(DoorSearch *search, const Crossing *crossing)
{
    EACH_BARRIER(barrier, search->level->map, crossing->step) {
        uint32_t door =
            things_find(&search->level->things, barrier.kind, barrier.tile, barrier.side);
        if (search->listed[door] || is_always_open(search, barrier.kind))
            continue;
        search->listed[door] = true;
        if (!array_push(&search->tried, door))
            return false;
    }
    return true;
}

static bool run_optimistically(DoorSearch *search)
{
    const Level *level = search->level;
    return closure_run(&search->closure, &search->walker,
                       regions_at(&level->regions, search->walker.at), CLOSURE_OPTIMISTIC,
                       (ClosureLimits){.collects = level->collects});
}

static bool has_goal(const DoorSearch *search)
{
    const Level *level = search->level;
    if (closure_missing_key(&search->closure.walker, &(size_t){0}))
        return false;
    EACH(const Tile, goal, &level->goals)
        if (!map_is_wall(level->map, *goal) &&
            (closure_has_region(&search->closure, regions_at(&level->regions, *goal)) ||
             closure_has_region(&search->closure, regions_in_portal(&level->regions, *goal))))
            return true;
    return false;
}

// Leaves the doors of the rounds listed and unlocked.
static bool count_rounds(DoorSearch *search, size_t *rounds)
{
    const Closure *closure = &search->closure;
    const Crossing *crossings = search->level->regions.crossings.items;
    if (!run_optimistically(search))
        return false;
    for (size_t seen = 0; !has_goal(search); ++*rounds) {
        size_t first = search->tried.count;
        for (; seen < closure->lists.count; seen++) {
            const Crossing *crossing = &crossings[closure->lists.items[seen].crossing];
            if (!closure_has_region(closure, crossing->to) && !list_doors_of(search, crossing))
                return false;
        }
        if (first == search->tried.count || !set_tried(search, first, search->tried.count, true))
            return false;
        if (!closure_resume(&search->closure))
            return false;
    }
    return true;
}

// A search by the number of doors passed, taking no keys.
typedef struct {
    uint32_t *came; // by region: the crossing into it, plus one
    Numbers open;   // crossings that pass no more doors than the last that was crossed
    Numbers barred; // the rest, in order
    size_t next_barred;
} WayPastDoors;

static bool list_exits(const DoorSearch *search, WayPastDoors *way, uint32_t region)
{
    const Regions *regions = &search->level->regions;
    EACH_EXIT(crossing, regions, region) {
        Numbers *list =
            may_bar(search, &regions->crossings.items[crossing]) ? &way->barred : &way->open;
        if (!array_push(list, crossing))
            return false;
    }
    return true;
}

// The region of the first goal that it comes to, or NO_NODE.
static uint32_t find_way_past_fewest(const DoorSearch *search, WayPastDoors *way, uint32_t start)
{
    const Level *level = search->level;
    way->came[start] = NO_CROSSING;
    bool ok = list_exits(search, way, start);
    while (ok && (way->open.count > 0 || way->next_barred < way->barred.count)) {
        uint32_t number = way->open.count > 0 ? way->open.items[--way->open.count]
                                              : way->barred.items[way->next_barred++];
        const Crossing *crossing = &level->regions.crossings.items[number];
        if (way->came[crossing->to])
            continue;
        way->came[crossing->to] = number + 1;
        if (bits_test(level->at_goal, crossing->to))
            return crossing->to;
        ok = list_exits(search, way, crossing->to);
    }
    return NO_NODE;
}

static bool unlock_way_past_fewest(DoorSearch *search)
{
    const Regions *regions = &search->level->regions;
    uint32_t start = regions_at(regions, search->walker.at);
    WayPastDoors way = {memory_zeroed(regions->count, sizeof *way.came)};
    uint32_t region = way.came ? find_way_past_fewest(search, &way, start) : NO_NODE;
    bool ok = region != NO_NODE;
    while (ok && region != start) {
        const Crossing *crossing = &regions->crossings.items[way.came[region] - 1];
        ok = list_doors_of(search, crossing);
        region = crossing->from;
    }
    free(way.came);
    free(way.barred.items);
    free(way.open.items);
    return ok && set_tried(search, 0, search->tried.count, true);
}

// One way to the goal need not pass the keys that are collected.
static bool unlock_all(DoorSearch *search)
{
    EACH(const Crossing, crossing, &search->level->regions.crossings)
        if (may_bar(search, crossing) && !list_doors_of(search, crossing))
            return false;
    return set_tried(search, 0, search->tried.count, true);
}

// Locks again as many of these doors as the win allows, the later ones first.
static bool relock(DoorSearch *search, size_t first, size_t end)
{
    bool wins = false;
    if (is_spent(search))
        return true;
    if (!set_tried(search, first, end, false) || !try_unlocked(search, &wins))
        return false;
    if (wins)
        return true;
    if (!set_tried(search, first, end, true))
        return false;
    size_t middle = first + (end - first) / 2;
    return middle == first || (relock(search, middle, end) && relock(search, first, middle));
}

static bool keep_as_best(DoorSearch *search)
{
    search->best.count = 0;
    EACH(const uint32_t, door, &search->tried)
        if (search->unlocked[*door] && !array_push(&search->best, *door))
            return false;
    array_sort(&search->best, tile_order);
    return true;
}

static bool lock_all_again(DoorSearch *search)
{
    bool ok = set_tried(search, 0, search->tried.count, false);
    unlist_from(search, 0);
    return ok;
}

static bool find_first_answer(DoorSearch *search, size_t *bound)
{
    bool wins = false;
    if (!count_rounds(search, bound))
        return false;
    *bound = MAX(*bound, 1);
    if (search->tried.count <= MOST_DOORS_RELOCKED && !try_unlocked(search, &wins))
        return false;
    bool (*unlock)(DoorSearch *) = search->level->collects ? unlock_all : unlock_way_past_fewest;
    if (!wins && (!lock_all_again(search) || !unlock(search)))
        return false;
    if (search->tried.count > *bound && !relock(search, 0, search->tried.count))
        return false;
    return keep_as_best(search) && lock_all_again(search);
}

// Lists the doors that the walker may come to. Unless it only gains, one that it can pass may still
// be worth unlocking: to save the key, or a trip of no return.
static bool list_doors_in_reach(DoorSearch *search)
{
    const Regions *regions = &search->level->regions;
    if (!run_optimistically(search))
        return false;
    EACH(const ClosureNode, node, &search->closure.nodes) {
        EACH_EXIT(number, regions, node->region) {
            const Crossing *crossing = &regions->crossings.items[number];
            bool passed = search->only_gains && closure_has_region(&search->closure, crossing->to);
            if (!passed && may_bar(search, crossing) && !list_doors_of(search, crossing))
                return false;
        }
    }
    return true;
}

// Tries each way to unlock `more` of the listed doors from `first` on, and of those they lead to.
static bool try_sets(DoorSearch *search, size_t first, size_t more, bool *wins)
{
    if (more == 0)
        return try_unlocked(search, wins) && (!*wins || keep_as_best(search));
    size_t listed = search->tried.count;
    bool ok = list_doors_in_reach(search);
    for (size_t i = first; ok && !*wins && i < search->tried.count && !is_spent(search); i++) {
        ok = set_tried(search, i, i + 1, true) && try_sets(search, i + 1, more - 1, wins);
        ok = ok && set_tried(search, i, i + 1, false);
    }
    unlist_from(search, listed);
    return ok;
}

static bool find_fewest(DoorSearch *search)
{
    size_t size = 0;
    if (!find_first_answer(search, &size))
        return false;
    search->fewest = true;
    for (bool wins = false; size < search->best.count && search->fewest; size++) {
        if (!try_sets(search, 0, size, &wins))
            return false;
        search->fewest = wins || !is_spent(search);
    }
    return true;
}

static const char *advice(const DoorSearch *search)
{
    const Kind *first = search->level->things.list.items[search->best.items[0]].kind;
    if (search->best.count > 1)
        return "put what opens them within reach";
    if (first->feature == GATE)
        return "put a switch for it within reach";
    return first->spends || first->count > 1 ? "put more keys within reach"
                                             : "put its key within reach";
}

static bool report(const DoorSearch *search)
{
    enum { MOST_NAMED = 6 };
    const Level *level = search->level;
    Point start = map_point(level->map, search->walker.at);
    size_t count = search->best.count;
    Finding *finding = findings_add(&level->audit->findings, FINDING_LOCKED_OUT, start, "%s", "");
    if (!finding || count == 0 || !array_reserve(&finding->doors, count))
        return false;
    Buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        Point at = things_point(&level->things, &level->things.list.items[search->best.items[i]]);
        finding->doors.items[finding->doors.count++] = at;
        if (i < MOST_NAMED)
            buffer_printf(&list, "%s%s", i ? " and " : "", atlas_text(level->map->atlas, at).text);
        else if (i == MOST_NAMED)
            buffer_printf(&list, " and %zu more", count - MOST_NAMED);
    }
    (void)snprintf(finding->message, sizeof finding->message,
                   "only locks block %s from the start at %s; unlock the door%s at %s, or "
                   "%s%s",
                   level->collects ? "a win" : "the goal",
                   atlas_text(level->map->atlas, start).text, plural(count), buffer_string(&list),
                   advice(search), search->fewest ? "" : " (fewer doors may do)");
    bool ok = !list.failed;
    buffer_free(&list);
    finding->at = finding->doors.items[0];
    finding->from = start;
    finding->fewest = search->fewest;
    return ok;
}

static bool begin(DoorSearch *search)
{
    Level *level = search->level;
    const Map *map = level->map;
    search->only_gains = !map_has(map, GATE) && level->mechanics.door_count == 0 &&
                         !can_bar(map_kind(map, level->walker.at));
    EACH(const Crossing, crossing, &level->regions.crossings)
        search->only_gains &= level_can_go_back(level, crossing);
    search->unlocked = memory_zeroed(level->things.list.count, sizeof(bool));
    search->listed = memory_zeroed(level->things.list.count, sizeof(bool));
    if (!search->unlocked || !search->listed || !map_copy_grid(&search->map, map))
        return false;
    if (!walker_copy(&search->walker, &level->walker))
        return false;
    search->mechanics = level->mechanics;
    search->mechanics.map = &search->map;
    search->walker.mechanics = &search->mechanics;
    return closure_prepare(&search->closure, &level->regions, &search->mechanics, level->error);
}

bool locked_out_find(Level *level)
{
    DoorSearch search = {.level = level};
    bool ok = begin(&search) && find_fewest(&search);
    ok = ok && report(&search);
    map_free(&search.map);
    walker_free(&search.walker);
    closure_free(&search.closure);
    free(search.chain.items);
    free(search.unlocked);
    free(search.listed);
    free(search.tried.items);
    free(search.best.items);
    return ok;
}
