#include "audit/soft_lock.h"

#include "base/interner.h"
#include "search/tile/tile_search.h"

// A step that can be undone loses nothing. So this walks the states (a region, and the keys held)
// breadth first, and asks whether the level can still be won only after a step that cannot.

typedef struct {
    uint32_t parent;
    const Portal *portal;
} Arrival;

// Whether a walker can lose by crossing a portal.
typedef enum { RISK_NONE, RISK_POSSIBLE, RISK_PROVEN } Risk;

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
    RegionList pending;
    bool *reported; // by cluster of fixtures
    size_t found;
    Interner states;
    ARRAY(Arrival) arrivals;
} SoftLockSearch;

static bool is_known_win(const SoftLockSearch *search, uint32_t region, KeySet keys)
{
    return search->wins[region].is_known && !(search->wins[region].keys & ~keys);
}

static bool enters_winner(void *context, const Portal *portal, uint32_t region)
{
    SoftLockSearch *search = context;
    KeySet keys = search->wins[portal->to].keys;
    if (portal->needs & ~keys || is_known_win(search, region, keys))
        return false;
    search->wins[region] = (Win){true, keys};
    return true;
}

// Every region that leads to a winning one wins too, which spares asking about each.
static bool judge(SoftLockSearch *search, uint32_t region, KeySet keys, bool *wins)
{
    *wins = is_known_win(search, region, keys);
    if (*wins)
        return true;
    if (!level_can_win(search->level, region, keys, NULL, wins))
        return false;
    if (*wins)
        search->wins[region] = (Win){true, keys};
    return !*wins || regions_walk(&search->level->regions, region, true, enters_winner, search,
                                  &search->pending);
}

static bool find_risks(SoftLockSearch *search)
{
    Level *level = search->level;
    const Map *map = level->map;
    for (size_t i = 0; i < level->regions.portals.count; i++) {
        const Portal *portal = &level->regions.portals.items[i];
        Step step = portal->step;
        bool leaves_lock =
            step.from == map_tile(map, search->start) && map_kind(map, step.from)->feature == LOCK;
        if (!leaves_lock &&
            move_table_allows(&level->table, map_step(map, step.from, step.direction),
                              opposite(step.direction)))
            continue;
        bool wins = false;
        if (!judge(search, portal->to, level->options->held, &wins))
            return false;
        search->risks[i] = wins ? RISK_NONE : RISK_POSSIBLE;
        search->risks_left += !wins;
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

static bool trace(const SoftLockSearch *search, Arrival last, Path *path)
{
    const Level *level = search->level;
    Steps steps = {0};
    bool ok = true;
    for (Arrival at = last; ok && at.portal; at = search->arrivals.items[at.parent])
        ok = array_push(&steps, at.portal->step);

    Weights weights;
    weights_init(&weights, level->map, level->table.rules);
    TileSearch flood = {0};
    for (Tile tile = map_tile(level->map, search->start); ok && steps.count > 0;) {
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
        if (!level_can_win(level, region, keys | *missed, NULL, &wins))
            return false;
    }
    *missed = wins ? *missed : 0;
    return true;
}

static bool report(SoftLockSearch *search, Arrival arrival, KeySet keys)
{
    Level *level = search->level;
    Step step = arrival.portal->step;
    Tile tile = map_step(level->map, step.from, step.direction);
    bool one_way = map_kind(level->map, tile)->feature == ONEWAY;
    bool *reported = &search->reported[level_cluster_at(level, one_way ? tile : step.from)];
    if (*reported)
        return true;
    *reported = true;
    search->found++;

    KeySet missed = 0;
    if (!find_missed_key(level, arrival.portal->to, keys, &missed))
        return false;
    Finding *finding = audit_add(
        search->audit, FINDING_SOFT_LOCK, map_point(level->map, tile),
        "a walker who steps %s onto this tile%s%s can neither win nor turn back; add a way back%s",
        direction_long_name(step.direction), missed ? " without the key " : "",
        missed ? map_name(level->map, key_set_first(missed)) : "",
        missed ? ", or move the key beyond it" : "");
    if (!finding)
        return false;
    finding->from = search->start;
    finding->key = key_set_first(missed);
    return trace(search, arrival, &finding->path);
}

static bool add_state(SoftLockSearch *search, Pair state, Arrival arrival)
{
    uint32_t number = interner_add(&search->states, state);
    return number != NOT_INTERNED &&
           (number < search->arrivals.count || array_push(&search->arrivals, arrival));
}

static bool cross(SoftLockSearch *search, Arrival arrival, KeySet keys)
{
    Level *level = search->level;
    const Portal *portal = arrival.portal;
    Risk *risk = &search->risks[portal - level->regions.portals.items];
    keys |= level->regions.keys[portal->to] & level->useful;
    bool wins = true;
    if (*risk != RISK_NONE && !judge(search, portal->to, keys, &wins))
        return false;
    if (wins)
        return tiles_contain(&level->goals,
                             map_step(level->map, portal->step.from, portal->step.direction)) ||
               add_state(search, (Pair){keys, portal->to}, arrival);
    if (*risk == RISK_PROVEN)
        return true;
    *risk = RISK_PROVEN;
    search->risks_left--;
    return report(search, arrival, keys);
}

static bool explore_states(SoftLockSearch *search)
{
    Level *level = search->level;
    const Regions *regions = &level->regions;
    uint32_t region = regions_at(regions, map_tile(level->map, search->start));
    if (search->risks_left == 0 ||
        tiles_contain(&level->goals, map_tile(level->map, search->start)))
        return true;
    KeySet keys = level->options->held | (regions->keys[region] & level->useful);
    if (!add_state(search, (Pair){keys, region}, (Arrival){0}))
        return false;
    for (uint32_t number = 0; number < search->arrivals.count && search->risks_left > 0; number++) {
        if (search->arrivals.count > KEY_STATE_BUDGET)
            return search->found > 0 ||
                   fail(level->error, ERROR_BUDGET,
                        "soft-lock: the search over sets of keys is past its limit of %d states; "
                        "hold some keys with " SETTING_HELD_KEYS
                        ", or skip it with " SETTING_IGNORED_FINDINGS " soft-lock",
                        KEY_STATE_BUDGET);
        Pair state = interner_pair(&search->states, number);
        for (uint32_t i = regions->first_out[state.narrow];
             i < regions->first_out[state.narrow + 1]; i++) {
            const Portal *portal = &regions->portals.items[i];
            if (!(portal->needs & ~state.wide) &&
                !cross(search, (Arrival){number, portal}, state.wide))
                return false;
        }
    }
    return true;
}

bool soft_locks_find(Level *level, Point start, Audit *audit)
{
    SoftLockSearch search = {
        .level = level,
        .start = start,
        .audit = audit,
        .risks = memory_zeroed(level->regions.portals.count, sizeof(Risk)),
        .wins = memory_zeroed(level->regions.count, sizeof(Win)),
        .reported = memory_zeroed(level->fixtures.count, sizeof(bool)),
    };
    bool ok = search.risks && search.wins && search.reported && find_risks(&search);
    ok = ok && explore_states(&search);
    free(search.risks);
    free(search.wins);
    free(search.pending.items);
    free(search.reported);
    interner_free(&search.states);
    free(search.arrivals.items);
    return ok;
}
