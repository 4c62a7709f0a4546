#include "audit/soft_lock.h"

#include "base/interner.h"
#include "search/tile/tile_search.h"

// A step that can be undone loses nothing. So this walks the states (a region, and the keys held)
// breadth first, and asks whether the level can still be won only after a step that cannot.

typedef struct {
    uint32_t parent;
    const Portal *portal;
} Arrival;

typedef struct {
    bool risky; // with no keys from the map, the level is lost beyond it
    bool has_lost;
} Risk;

typedef struct {
    bool is_known;
    KeySet keys; // with these or more, the level can be won from the region
} Win;

typedef struct {
    Level *level;
    Point start;
    Audit *audit;
    Risk *risks; // by portal
    size_t risks_left;
    Win *wins; // by region
    ARRAY(uint32_t) pending;
    bool *is_goal;  // by region
    bool *reported; // by cluster of fixtures
    size_t found;
    Interner states;
    ARRAY(Arrival) arrivals;
} Hunt;

static bool can_win(Level *level, uint32_t region, KeySet keys, bool *wins)
{
    if (!level_explore(level, region, keys, NULL))
        return false;
    *wins = reach_has_any(&level->reach, &level->goals);
    return true;
}

static bool is_known_win(const Hunt *hunt, uint32_t region, KeySet keys)
{
    return hunt->wins[region].is_known && !(hunt->wins[region].keys & ~keys);
}

// Every region that leads to a winning one wins too, which spares asking about each.
static bool note_win(Hunt *hunt, uint32_t region, KeySet keys)
{
    const Regions *regions = &hunt->level->regions;
    hunt->wins[region] = (Win){true, keys};
    bool ok = array_push(&hunt->pending, region);
    while (ok && hunt->pending.count > 0) {
        region = hunt->pending.items[--hunt->pending.count];
        for (uint32_t in = regions->first_in[region]; ok && in < regions->first_in[region + 1];
             in++) {
            const Portal *portal = &regions->portals.items[regions->inward[in]];
            if (portal->needs & ~keys || is_known_win(hunt, portal->from, keys))
                continue;
            hunt->wins[portal->from] = (Win){true, keys};
            ok = array_push(&hunt->pending, portal->from);
        }
    }
    return ok;
}

static bool judge(Hunt *hunt, uint32_t region, KeySet keys, bool *wins)
{
    *wins = is_known_win(hunt, region, keys);
    return *wins ||
           (can_win(hunt->level, region, keys, wins) && (!*wins || note_win(hunt, region, keys)));
}

static bool find_risks(Hunt *hunt)
{
    Level *level = hunt->level;
    const Map *map = level->map;
    for (size_t i = 0; i < level->regions.portals.count; i++) {
        const Portal *portal = &level->regions.portals.items[i];
        Step step = portal->step;
        bool leaves_lock =
            step.from == map_tile(map, hunt->start) && map_kind(map, step.from)->feature == LOCK;
        if (!leaves_lock &&
            move_table_allows(&level->table, map_step(map, step.from, step.direction),
                              opposite(step.direction)))
            continue;
        bool wins = false;
        if (!judge(hunt, portal->to, level->options->held, &wins))
            return false;
        hunt->risks[i].risky = !wins;
        hunt->risks_left += !wins;
    }
    return true;
}

// Appends a walk that keeps to the region of `from`, and so meets no key, door or goal.
static bool walk_within(const Level *level, TileSearch *flood, SearchGrid grid, Tile from, Tile to,
                        Path *path)
{
    if (!tile_search_start(flood, grid, FLOW_FROM_SOURCES, &from, 1))
        return false;
    for (Tile tile = 0; tile_search_next(flood, &tile) && tile != to;) {
        if (regions_at(&level->regions, tile) != regions_at(&level->regions, from))
            continue;
        Moves plain = 0;
        for (Direction way = NORTH; way <= NORTHWEST; way++)
            plain |= step_is_plain(level->map, tile, way) ? move_of(way) : 0;
        tile_search_expand(flood, tile, plain);
    }
    return !flood->queue.failed && tile_search_trace(flood, to, path);
}

static bool trace(const Hunt *hunt, Arrival last, Path *path)
{
    const Level *level = hunt->level;
    Steps steps = {0};
    bool ok = true;
    for (Arrival at = last; ok && at.portal; at = hunt->arrivals.items[at.parent])
        ok = array_push(&steps, at.portal->step);

    Weights weights;
    weights_init(&weights, level->map, level->table.rules);
    TileSearch flood = {0};
    for (Tile tile = map_tile(level->map, hunt->start); ok && steps.count > 0;) {
        Step step = steps.items[--steps.count];
        ok = walk_within(level, &flood, (SearchGrid){&level->table, &weights, NULL}, tile,
                         step.from, path) &&
             array_push(path, (uint8_t)step.direction);
        tile = map_step(level->map, step.from, step.direction);
    }
    tile_search_free(&flood);
    free(steps.items);
    return ok;
}

// The first key, not held, that would have won from here on its own; or 0.
static bool find_missed_key(Level *level, uint32_t region, KeySet keys, KeySet *missed)
{
    bool wins = false;
    for (KeySet rest = level->useful & ~keys; rest && !wins;) {
        *missed = (KeySet)1 << word_take_lowest(&rest);
        if (!can_win(level, region, keys | *missed, &wins))
            return false;
    }
    *missed = wins ? *missed : 0;
    return true;
}

static bool report(Hunt *hunt, Arrival arrival, KeySet keys)
{
    Level *level = hunt->level;
    Step step = arrival.portal->step;
    Tile tile = map_step(level->map, step.from, step.direction);
    bool one_way = map_kind(level->map, tile)->feature == ONEWAY;
    bool *reported = &hunt->reported[level_cluster_at(level, one_way ? tile : step.from)];
    if (*reported)
        return true;
    *reported = true;
    hunt->found++;

    KeySet missed = 0;
    if (!find_missed_key(level, arrival.portal->to, keys, &missed))
        return false;
    Finding *finding = audit_add(
        hunt->audit, FINDING_SOFT_LOCK, map_point(level->map, tile),
        "a walker who steps %s onto this tile%s%s can neither win nor turn back; add a way back%s",
        direction_long_name(step.direction), missed ? " without the key " : "",
        missed ? map_name(level->map, key_set_first(missed)) : "",
        missed ? ", or move the key beyond it" : "");
    if (!finding)
        return false;
    finding->from = hunt->start;
    finding->key = key_set_first(missed);
    return trace(hunt, arrival, &finding->path);
}

static bool add_state(Hunt *hunt, Pair state, Arrival arrival)
{
    uint32_t number = interner_add(&hunt->states, state);
    return number != NOT_INTERNED &&
           (number < hunt->arrivals.count || array_push(&hunt->arrivals, arrival));
}

static bool cross(Hunt *hunt, Arrival arrival, KeySet keys)
{
    Level *level = hunt->level;
    const Portal *portal = arrival.portal;
    Risk *risk = &hunt->risks[portal - level->regions.portals.items];
    keys |= level->regions.keys[portal->to] & level->useful;
    bool wins = true;
    if (risk->risky && !judge(hunt, portal->to, keys, &wins))
        return false;
    if (wins)
        return hunt->is_goal[portal->to] || add_state(hunt, (Pair){keys, portal->to}, arrival);
    if (risk->has_lost)
        return true;
    risk->has_lost = true;
    hunt->risks_left--;
    return report(hunt, arrival, keys);
}

static bool explore_states(Hunt *hunt)
{
    Level *level = hunt->level;
    const Regions *regions = &level->regions;
    uint32_t region = regions_at(regions, map_tile(level->map, hunt->start));
    if (hunt->risks_left == 0 || hunt->is_goal[region])
        return true;
    KeySet keys = level->options->held | (regions->keys[region] & level->useful);
    if (!add_state(hunt, (Pair){keys, region}, (Arrival){0}))
        return false;
    for (uint32_t number = 0; number < hunt->arrivals.count && hunt->risks_left > 0; number++) {
        if (hunt->arrivals.count > KEY_STATE_BUDGET)
            return hunt->found > 0 ||
                   fail(level->error, ERROR_BUDGET,
                        "soft-lock: the search over sets of keys is past its limit of %d states; "
                        "hold some keys with " SETTING_HELD_KEYS
                        ", or skip it with " SETTING_IGNORED_FINDINGS " soft-lock",
                        KEY_STATE_BUDGET);
        Pair state = hunt->states.pairs.items[number];
        PortalList exits = regions_exits(regions, state.narrow);
        EACH(const Portal, portal, &exits)
            if (!(portal->needs & ~state.wide) &&
                !cross(hunt, (Arrival){number, portal}, state.wide))
                return false;
    }
    return true;
}

bool find_soft_locks(Level *level, Point start, Audit *audit)
{
    Hunt hunt = {
        .level = level,
        .start = start,
        .audit = audit,
        .risks = memory_zeroed(level->regions.portals.count, sizeof(Risk)),
        .wins = memory_zeroed(level->regions.count, sizeof(Win)),
        .is_goal = memory_zeroed(level->regions.count, sizeof(bool)),
        .reported = memory_zeroed(level->fixtures.count, sizeof(bool)),
    };
    bool ok = hunt.risks && hunt.wins && hunt.is_goal && hunt.reported;
    EACH(const Tile, goal, &level->goals)
        if (ok && !map_is_wall(level->map, *goal))
            hunt.is_goal[regions_at(&level->regions, *goal)] = true;
    ok = ok && find_risks(&hunt) && explore_states(&hunt);
    free(hunt.risks);
    free(hunt.wins);
    free(hunt.pending.items);
    free(hunt.is_goal);
    free(hunt.reported);
    interner_free(&hunt.states);
    free(hunt.arrivals.items);
    return ok;
}
