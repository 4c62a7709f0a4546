// A soft-lock is a step from a state that can win to one that cannot. Each is blamed on a thing,
// and each thing is reported once, with the walker that has done least as its example.
#include "audit/soft_lock.h"

#include "audit/states/state_space.h"

#include <stdio.h>

// Each proof may be as long as the level, so their number is limited.
enum { MOST_PROOFS = 100 };

typedef struct {
    Level *level;
    StateSpace space;
    Interner causes;
    Word *lost; // vectors
    Word *winner;
} SoftLockSearch;

static bool can_be_undone(const Level *level, const Crossing *crossing)
{
    EACH_BARRIER(door, level->map, crossing->step)
        if (door.kind->spends)
            return false;
    return level_can_go_back(level, crossing);
}

// Most levels need no search: each step in them can be undone, or wins.
static bool is_plainly_safe(const Zones *zones)
{
    const Level *level = zones->level;
    if (can_bar(map_kind(level->map, level->walker.at)))
        return false;
    EACH(const uint32_t, exit, &zones->exits) {
        const Crossing *crossing = &level->regions.crossings.items[*exit];
        bool wins = !level->collects && bits_test(zones->at_goal, zones->of_region[crossing->to]);
        if (!wins && !can_be_undone(level, crossing))
            return false;
    }
    return true;
}

static Finding *describe_payment(const Level *level, const Thing *door)
{
    const char *name = map_name(level->map, door->kind->name);
    uint32_t count = mechanics_keys_needed(&level->mechanics, door->kind);
    Finding *finding = findings_add(
        &level->audit->findings, FINDING_SOFT_LOCK, things_point(&level->things, door),
        "a walker who spends %u %s key%s on this door can no longer win; add another %s key, or "
        "put one behind the door",
        count, name, plural(count), name);
    if (finding)
        finding->key = door->kind->name;
    return finding;
}

// What the example should have picked up or flipped before a transition: the first of the things
// that the nearest winner has, if that is all the difference. Else NULL.
static bool find_missed(SoftLockSearch *search, const Transition *way, const Kind **missed,
                        bool *has_some)
{
    Transitions *transitions = &search->space.transitions;
    memcpy(search->lost, search->space.example, transitions_vector_size(transitions));
    transitions_apply(transitions, way, search->lost);
    memcpy(search->winner, search->lost, transitions_vector_size(transitions));
    if (!bdd_move_into(&transitions->bdds, state_space_winning(&search->space, way->to),
                       search->winner))
        return false;
    const Variable *variables = transitions->variables.items;
    for (uint32_t i = (uint32_t)transitions->variables.count; --i > 0;) {
        if (bits_test(search->lost, i) == bits_test(search->winner, i))
            continue;
        *missed = bits_test(search->lost, i) || variables[i].kind->feature == LOCK
                      ? NULL
                      : variables[i].kind;
        if (!*missed)
            return true;
    }
    for (uint32_t i = 1; *missed && i < transitions->variables.count; i++)
        *has_some |= variables[i].kind->feature == KEY &&
                     variables[i].kind->name == (*missed)->name && bits_test(search->lost, i);
    return true;
}

// The thing on a tile that a walker may be unable to turn back from, or NULL.
static const Kind *find_trap(const Map *map, Tile tile)
{
    EACH_KIND(kind, map, map_kind(map, tile))
        if (kind->feature == ONEWAY || kind->feature == PORTAL || kind->feature == WARP ||
            kind->feature == SWITCH)
            return kind;
    return NULL;
}

static Finding *describe_step(SoftLockSearch *search, const Transition *way, Step step)
{
    static const char *const NOUNS[] = {
        [SWITCH] = "switch", [WARP] = "warp", [PORTAL] = "portal", [ONEWAY] = "tile"};
    const Map *map = search->level->map;
    Tile tile = step_target(map, step.from, step.direction);
    const Kind *trap = find_trap(map, tile);
    const Kind *missed = NULL;
    bool has_some = false;
    if (!find_missed(search, way, &missed, &has_some))
        return NULL;
    char lack[2 * MAX_NAME_BYTES] = "";
    char remedy[2 * MAX_NAME_BYTES] = "";
    if (missed) {
        bool is_key = missed->feature == KEY;
        (void)snprintf(lack, sizeof lack, " without %s %s %s",
                       !is_key    ? "flipping the"
                       : has_some ? "another"
                                  : "the",
                       map_name(map, missed->name), is_key ? "key" : "switch");
        (void)snprintf(remedy, sizeof remedy, ", or move the %s beyond it",
                       is_key ? "key" : "switch");
    }
    Finding *finding = findings_add(
        &search->level->audit->findings, FINDING_SOFT_LOCK, map_point(map, tile),
        "a walker who steps %s onto this %s%s can neither win nor turn back; add a way back%s",
        step.direction == USE ? "through" : direction_long_name(step.direction),
        trap ? NOUNS[trap->feature] : "tile", lack, remedy);
    if (finding && missed && missed->feature == KEY)
        finding->key = missed->name;
    return finding;
}

// What is to blame for a step that pays for nothing: what it enters, or else what it leaves.
static Pair find_cause(const Level *level, Step step)
{
    const Map *map = level->map;
    Tile tile = step_target(map, step.from, step.direction);
    const Kind *kind = find_trap(map, tile);
    if (!kind) {
        tile = map_kind(map, step.from)->feature == FLOOR ? tile : step.from;
        kind = map_kind(map, tile);
    }
    return kind->feature == FLOOR ? (Pair){NO_NODE, tile}
                                  : (Pair){things_find(&level->things, kind, tile, NO_HEADING)};
}

static bool prove(SoftLockSearch *search, Finding *finding, uint32_t crossing)
{
    Level *level = search->level;
    finding->from = map_point(level->map, level->walker.at);
    if (level_ignores(level, finding->kind, finding->at))
        return true;
    if (level->proof_count++ == MOST_PROOFS)
        note_at(&level->audit->notes, (Place){0},
                "only the first %d soft-locks come with the way there", MOST_PROOFS);
    if (level->proof_count > MOST_PROOFS)
        return true;
    finding->has_path = true;
    return state_space_walk(&search->space, level->regions.crossings.items[crossing].from,
                            &finding->path) &&
           trail_cross(&level->trail, crossing);
}

// `door` is the one that is paid for, or NULL.
static bool report(SoftLockSearch *search, uint32_t crossing, Bdd losses, const Barrier *door)
{
    const Level *level = search->level;
    Transitions *transitions = &search->space.transitions;
    Step step = level->regions.crossings.items[crossing].step;
    if (losses == BDD_EMPTY)
        return true;
    Pair cause = door
                     ? (Pair){things_find(&level->things, door->kind, door->tile, door->side), true}
                     : find_cause(level, step);
    uint32_t known = search->causes.count;
    uint32_t number = interner_add(&search->causes, cause);
    if (number != known)
        return number != NOT_INTERNED;
    if (!state_space_pick(&search->space, losses))
        return false;
    Finding *finding =
        door ? describe_payment(level, &level->things.list.items[cause.wide])
             : describe_step(search, &transitions->list.items[transitions->of_crossing[crossing]],
                             step);
    return finding && prove(search, finding, crossing);
}

// The dead end in a broken portal is reported as what it is.
static bool is_broken_portal(const Level *level, const Crossing *crossing)
{
    Tile tile = step_target(level->map, crossing->step.from, crossing->step.direction);
    return level->map->atlas && crossing->to >= level->regions.first_in_portal &&
           !map_partner(level->map, tile);
}

static bool report_crossing(SoftLockSearch *search, uint32_t crossing)
{
    const Level *level = search->level;
    Transitions *transitions = &search->space.transitions;
    Bdds *bdds = &transitions->bdds;
    Bdd losses = state_space_losses(&search->space, transitions->of_crossing[crossing]);
    EACH_BARRIER(door, level->map, level->regions.crossings.items[crossing].step) {
        uint32_t variable = transitions_paid(transitions, door);
        Bdd paid = variable ? bdd_where(bdds, variable, true) : BDD_ALL;
        if (!report(search, crossing, bdd_minus(bdds, losses, paid), &door))
            return false;
        losses = bdd_and(bdds, losses, paid);
    }
    return report(search, crossing, losses, NULL);
}

static bool report_all(SoftLockSearch *search)
{
    const Level *level = search->level;
    if (!state_space_solve(&search->space))
        return false;
    EACH(const uint32_t, crossing, &search->space.zones.exits)
        if (!is_broken_portal(level, &level->regions.crossings.items[*crossing]) &&
            !report_crossing(search, *crossing))
            return false;
    return state_space_is_sound(&search->space);
}

// The walkers that leave keys lying take much longer, so they come second.
static bool search_states(SoftLockSearch *search)
{
    Level *level = search->level;
    StateSpace *space = &search->space;
    size_t known = level->audit->findings.count;
    if (!state_space_explore(space))
        return false;
    search->lost = bits_new(space->transitions.variables.count);
    search->winner = bits_new(space->transitions.variables.count);
    if (!search->lost || !search->winner || !report_all(search))
        return false;
    if (space->is_whole || (state_space_complete(space) && report_all(search)))
        return true;
    if (level->error->code != ERROR_BUDGET || level->audit->findings.count == known)
        return false;
    note_at(&level->audit->notes, (Place){0}, "the level may have more soft-locks: %s",
            level->error->text);
    level->error->code = ERROR_NONE;
    return true;
}

bool soft_locks_find(Level *level)
{
    SoftLockSearch search = {.level = level};
    level_close_none(level);
    if (!level->collects)
        level_close_goals(level);
    bool ok = state_space_init(&search.space, level, true) &&
              (is_plainly_safe(&search.space.zones) || search_states(&search));
    state_space_free(&search.space);
    interner_free(&search.causes);
    free(search.lost);
    free(search.winner);
    return ok;
}
