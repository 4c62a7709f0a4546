#include "audit/locked_out.h"

#include <stdio.h>

// Unlocking every door in reach, round after round, gives an answer, and the number of rounds is a
// lower bound. Locking doors again makes the answer small. If it is still larger than the bound,
// which takes keys or one-way tiles, smaller sets are tried until the budget is spent.

// The budget counts a state for each this many portals that a trial may have to look at.
enum { PORTALS_PER_STATE = 128 };

typedef ARRAY(uint32_t) DoorList;

typedef struct {
    Level *level;
    uint32_t start;
    bool starts_on_lock;
    StepDoors *portal_doors;
    KeySet *needs;  // by portal
    bool *unlocked; // by door
    bool *listed;   // by door: it has been tried, or is about to be
    DoorList tried;
    DoorList best;
    size_t states;
    bool fewest; // whether no set smaller than `best` will do
} DoorSearch;

static bool try_unlocked(DoorSearch *search, bool *wins)
{
    Level *level = search->level;
    for (size_t portal = 0; portal < level->regions.portals.count; portal++) {
        search->needs[portal] = 0;
        for (int i = 0; i < 2; i++) {
            uint32_t door = search->portal_doors[portal].doors[i];
            if (door != NO_DOOR && !search->unlocked[door])
                search->needs[portal] |= key_needed(level->doors.items[door].kind);
        }
    }
    search->states += 1 + level->regions.portals.count / PORTALS_PER_STATE;
    return level_can_win(level, search->start, level->options->held, search->needs, wins);
}

// Lists the locks, not listed yet, that the walker of the last trial came to. One that it passed
// may still be worth unlocking if it fetched the key by a way of no return.
static bool list_locks_in_reach(DoorSearch *search)
{
    const Level *level = search->level;
    bool two_way = traits_have(level->table.traits, TRAIT_REVERSIBLE) && !search->starts_on_lock;
    for (size_t i = 0; i < level->regions.portals.count; i++) {
        const Portal *portal = &level->regions.portals.items[i];
        if (!reach_has_region(&level->reach, portal->from) ||
            (two_way && reach_has_region(&level->reach, portal->to)))
            continue;
        for (int side = 0; side < 2; side++) {
            uint32_t door = search->portal_doors[i].doors[side];
            if (door == NO_DOOR || search->listed[door] ||
                !(key_needed(level->doors.items[door].kind) & ~level->options->held))
                continue;
            search->listed[door] = true;
            if (!array_push(&search->tried, door))
                return false;
        }
    }
    return true;
}

static void set_unlocked(DoorSearch *search, size_t first, size_t end, bool unlocked)
{
    for (size_t i = first; i < end; i++)
        search->unlocked[search->tried.items[i]] = unlocked;
}

static void unlist_from(DoorSearch *search, size_t first)
{
    while (search->tried.count > first)
        search->listed[search->tried.items[--search->tried.count]] = false;
}

// Locks again as many of these doors as the win allows, the later ones first.
static bool relock(DoorSearch *search, size_t first, size_t end)
{
    bool wins = false;
    set_unlocked(search, first, end, false);
    if (!try_unlocked(search, &wins))
        return false;
    if (wins)
        return true;
    set_unlocked(search, first, end, true);
    size_t middle = first + (end - first) / 2;
    return middle == first || (relock(search, middle, end) && relock(search, first, middle));
}

static bool keep_as_best(DoorSearch *search)
{
    search->best.count = 0;
    for (uint32_t door = 0; door < search->level->doors.count; door++)
        if (search->unlocked[door] && !array_push(&search->best, door))
            return false;
    return true;
}

static bool unlock_by_rounds(DoorSearch *search, size_t *rounds)
{
    for (bool wins = false;; ++*rounds) {
        size_t first = search->tried.count;
        if (!try_unlocked(search, &wins) || (!wins && !list_locks_in_reach(search)))
            return false;
        if (wins)
            break;
        set_unlocked(search, first, search->tried.count, true);
    }
    bool ok = relock(search, 0, search->tried.count) && keep_as_best(search);
    set_unlocked(search, 0, search->tried.count, false);
    unlist_from(search, 0);
    return ok;
}

// Tries each way to unlock `more` of the listed doors from `first` on, and of those they lead to.
static bool try_sets(DoorSearch *search, size_t first, size_t more, bool *wins)
{
    if (!try_unlocked(search, wins))
        return false;
    if (*wins || more == 0)
        return !*wins || keep_as_best(search);
    size_t listed = search->tried.count;
    bool ok = list_locks_in_reach(search);
    for (size_t i = first;
         ok && !*wins && i < search->tried.count && search->states <= KEY_STATE_BUDGET; i++) {
        set_unlocked(search, i, i + 1, true);
        ok = try_sets(search, i + 1, more - 1, wins);
        set_unlocked(search, i, i + 1, false);
    }
    unlist_from(search, listed);
    return ok;
}

static bool find_fewest(DoorSearch *search)
{
    size_t size = 0;
    if (!unlock_by_rounds(search, &size))
        return false;
    search->states = 0;
    search->fewest = true;
    for (bool wins = false; size < search->best.count && search->fewest; size++) {
        if (!try_sets(search, 0, size, &wins))
            return false;
        search->fewest = wins || search->states <= KEY_STATE_BUDGET;
    }
    return true;
}

static bool report(const DoorSearch *search, Point start, Audit *audit)
{
    enum { MOST_NAMED = 6 };
    const Level *level = search->level;
    size_t count = search->best.count;
    Finding *finding = audit_add(audit, FINDING_LOCKED_OUT, start, "%s", "");
    if (!finding || count == 0 || !array_reserve(&finding->doors, count))
        return false;
    Buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        Point at = level_door_point(level, &level->doors.items[search->best.items[i]]);
        finding->doors.items[finding->doors.count++] = at;
        if (i < MOST_NAMED)
            buffer_printf(&list, "%s%d,%d", i ? " and " : "", at.x, at.y);
        else if (i == MOST_NAMED)
            buffer_printf(&list, " and %zu more", count - MOST_NAMED);
    }
    (void)snprintf(finding->message, sizeof finding->message,
                   "only locks bar the goal from the start at %d,%d; unlock the door%s at "
                   "%s, or put %s within reach%s",
                   start.x, start.y, plural(count), buffer_string(&list),
                   count == 1 ? "its key" : "their keys",
                   search->fewest ? "" : " (fewer doors may do)");
    bool ok = !list.failed;
    buffer_free(&list);
    finding->at = finding->doors.items[0];
    finding->from = start;
    finding->fewest = search->fewest;
    return ok;
}

bool locked_out_find(Level *level, Point start, Audit *audit)
{
    size_t portal_count = level->regions.portals.count;
    Tile tile = map_tile(level->map, start);
    DoorSearch search = {
        .level = level,
        .start = regions_at(&level->regions, tile),
        .starts_on_lock = map_kind(level->map, tile)->feature == LOCK,
        .portal_doors = memory_alloc(portal_count, sizeof(StepDoors)),
        .needs = memory_alloc(portal_count, sizeof(KeySet)),
        .unlocked = memory_zeroed(level->doors.count, sizeof(bool)),
        .listed = memory_zeroed(level->doors.count, sizeof(bool)),
    };
    bool ok = search.portal_doors && search.needs && search.unlocked && search.listed;
    for (size_t i = 0; ok && i < portal_count; i++)
        search.portal_doors[i] = level_doors_of(level, level->regions.portals.items[i].step);
    ok = ok && find_fewest(&search) && report(&search, start, audit);
    free(search.portal_doors);
    free(search.needs);
    free(search.unlocked);
    free(search.listed);
    free(search.tried.items);
    free(search.best.items);
    return ok;
}
