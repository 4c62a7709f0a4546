#include "audit/locked_out.h"

// Unlocking every door in reach, round after round, gives an answer, and the number of rounds is a
// lower bound. Locking doors again makes the answer small. If it is still larger than the bound,
// which takes keys or one-way tiles, smaller sets are tried until the budget is spent.

// The budget counts a state for each this many portals that a trial may have to look at.
enum { PORTALS_PER_STATE = 128 };

typedef ARRAY(uint32_t) DoorList;

typedef struct {
    uint32_t doors[2]; // on the edge and on the tile
} PortalDoors;

typedef struct {
    Level *level;
    uint32_t start;
    bool starts_on_lock;
    PortalDoors *portal_doors;
    KeySet *needs;  // by portal
    bool *unlocked; // by door
    bool *listed;   // by door: it has been tried, or is about to be
    DoorList tried;
    DoorList best;
    size_t states;
} Unlocker;

static bool try_unlocked(Unlocker *unlocker, bool *wins)
{
    Level *level = unlocker->level;
    for (size_t portal = 0; portal < level->regions.portals.count; portal++) {
        unlocker->needs[portal] = 0;
        for (int i = 0; i < 2; i++) {
            uint32_t door = unlocker->portal_doors[portal].doors[i];
            if (door != NO_DOOR && !unlocker->unlocked[door])
                unlocker->needs[portal] |= key_needed(level->doors.items[door].kind);
        }
    }
    unlocker->states += 1 + level->regions.portals.count / PORTALS_PER_STATE;
    if (!level_explore(level, unlocker->start, level->options->held, unlocker->needs))
        return false;
    *wins = reach_has_any(&level->reach, &level->goals);
    return true;
}

// Lists the locks, not listed yet, that the walker of the last trial came to. One that it passed
// may still be worth unlocking if it fetched the key by a way of no return.
static bool list_locks_in_reach(Unlocker *unlocker)
{
    const Level *level = unlocker->level;
    bool two_way = traits_have(level->table.traits, TRAIT_REVERSIBLE) && !unlocker->starts_on_lock;
    for (size_t i = 0; i < level->regions.portals.count; i++) {
        const Portal *portal = &level->regions.portals.items[i];
        if (!reach_has_region(&level->reach, portal->from) ||
            (two_way && reach_has_region(&level->reach, portal->to)))
            continue;
        for (int side = 0; side < 2; side++) {
            uint32_t door = unlocker->portal_doors[i].doors[side];
            if (door == NO_DOOR || unlocker->listed[door] ||
                !(key_needed(level->doors.items[door].kind) & ~level->options->held))
                continue;
            unlocker->listed[door] = true;
            if (!array_push(&unlocker->tried, door))
                return false;
        }
    }
    return true;
}

static void set_unlocked(Unlocker *unlocker, size_t first, size_t end, bool unlocked)
{
    for (size_t i = first; i < end; i++)
        unlocker->unlocked[unlocker->tried.items[i]] = unlocked;
}

static void unlist_from(Unlocker *unlocker, size_t first)
{
    while (unlocker->tried.count > first)
        unlocker->listed[unlocker->tried.items[--unlocker->tried.count]] = false;
}

// Locks again as many of these doors as the win allows, the later ones first.
static bool relock(Unlocker *unlocker, size_t first, size_t end)
{
    bool wins = false;
    set_unlocked(unlocker, first, end, false);
    if (!try_unlocked(unlocker, &wins))
        return false;
    if (wins)
        return true;
    set_unlocked(unlocker, first, end, true);
    size_t middle = first + (end - first) / 2;
    return middle == first || (relock(unlocker, middle, end) && relock(unlocker, first, middle));
}

static bool keep_as_best(Unlocker *unlocker)
{
    unlocker->best.count = 0;
    for (uint32_t door = 0; door < unlocker->level->doors.count; door++)
        if (unlocker->unlocked[door] && !array_push(&unlocker->best, door))
            return false;
    return true;
}

static bool unlock_by_rounds(Unlocker *unlocker, size_t *rounds)
{
    for (bool wins = false;; ++*rounds) {
        size_t first = unlocker->tried.count;
        if (!try_unlocked(unlocker, &wins) || (!wins && !list_locks_in_reach(unlocker)))
            return false;
        if (wins)
            break;
        set_unlocked(unlocker, first, unlocker->tried.count, true);
    }
    bool ok = relock(unlocker, 0, unlocker->tried.count) && keep_as_best(unlocker);
    set_unlocked(unlocker, 0, unlocker->tried.count, false);
    unlist_from(unlocker, 0);
    return ok;
}

// Tries each way to unlock `more` of the listed doors from `first` on, and of those they lead to.
static bool try_sets(Unlocker *unlocker, size_t first, size_t more, bool *wins)
{
    if (!try_unlocked(unlocker, wins))
        return false;
    if (*wins || more == 0)
        return !*wins || keep_as_best(unlocker);
    size_t listed = unlocker->tried.count;
    bool ok = list_locks_in_reach(unlocker);
    for (size_t i = first;
         ok && !*wins && i < unlocker->tried.count && unlocker->states <= KEY_STATE_BUDGET; i++) {
        set_unlocked(unlocker, i, i + 1, true);
        ok = try_sets(unlocker, i + 1, more - 1, wins);
        set_unlocked(unlocker, i, i + 1, false);
    }
    unlist_from(unlocker, listed);
    return ok;
}

static bool find_fewest(Unlocker *unlocker, bool *fewest)
{
    size_t size = 0;
    if (!unlock_by_rounds(unlocker, &size))
        return false;
    unlocker->states = 0;
    *fewest = true;
    for (bool wins = false; size < unlocker->best.count && *fewest; size++) {
        if (!try_sets(unlocker, 0, size, &wins))
            return false;
        *fewest = wins || unlocker->states <= KEY_STATE_BUDGET;
    }
    return true;
}

static bool report(const Unlocker *unlocker, Point start, bool fewest, Audit *audit)
{
    enum { MOST_NAMED = 6 };
    const Level *level = unlocker->level;
    Points doors = {0};
    Buffer list = {0};
    bool ok = true;
    EACH(const uint32_t, door, &unlocker->best) {
        Point at = door_point(level, &level->doors.items[*door]);
        if (doors.count < MOST_NAMED)
            buffer_printf(&list, "%s%d,%d", doors.count ? " and " : "", at.x, at.y);
        else if (doors.count == MOST_NAMED)
            buffer_printf(&list, " and %zu more", unlocker->best.count - MOST_NAMED);
        ok = ok && array_push(&doors, at);
    }
    const char *places = buffer_string(&list);
    Finding *finding = NULL;
    if (ok && doors.count > 0 && !list.failed)
        finding = audit_add(audit, FINDING_LOCKED_OUT, doors.items[0],
                            "only locks bar the goal from the start at %d,%d; unlock the door%s at "
                            "%s, or put %s within reach%s",
                            start.x, start.y, plural(doors.count), places,
                            doors.count == 1 ? "its key" : "their keys",
                            fewest ? "" : " (fewer doors may do)");
    buffer_free(&list);
    if (!finding) {
        free(doors.items);
        return false;
    }
    finding->from = start;
    finding->doors = doors;
    finding->fewest = fewest;
    return true;
}

bool find_locked_out(Level *level, Point start, Audit *audit)
{
    size_t portal_count = level->regions.portals.count;
    Tile tile = map_tile(level->map, start);
    Unlocker unlocker = {
        .level = level,
        .start = regions_at(&level->regions, tile),
        .starts_on_lock = map_kind(level->map, tile)->feature == LOCK,
        .portal_doors = memory_alloc(portal_count, sizeof(PortalDoors)),
        .needs = memory_alloc(portal_count, sizeof(KeySet)),
        .unlocked = memory_zeroed(level->doors.count, sizeof(bool)),
        .listed = memory_zeroed(level->doors.count, sizeof(bool)),
    };
    bool ok = unlocker.portal_doors && unlocker.needs && unlocker.unlocked && unlocker.listed;
    for (size_t i = 0; ok && i < portal_count; i++) {
        Step step = level->regions.portals.items[i].step;
        unlocker.portal_doors[i] =
            (PortalDoors){{level_edge_door(level, step), level_tile_door(level, step)}};
    }
    bool fewest = false;
    ok = ok && find_fewest(&unlocker, &fewest) && report(&unlocker, start, fewest, audit);
    free(unlocker.portal_doors);
    free(unlocker.needs);
    free(unlocker.unlocked);
    free(unlocker.listed);
    free(unlocker.tried.items);
    free(unlocker.best.items);
    return ok;
}
