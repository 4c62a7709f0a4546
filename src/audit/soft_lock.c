// Steps after which a level that could be won no longer can.
//
// A soft-lock is a step from a state that can win to one that cannot. Each is blamed on a thing,
// and each thing is reported once, with the walker that has done least as its example.
#include "audit/checks.h"

#include "audit/states/example.h"

#include <stdio.h>

// Each proof may be as long as the level, so their number is limited.
enum { MOST_PROOFS = 100 };

// Past the budget, this many steps are tried one by one.
enum { MOST_TRIALS = 64 };

typedef struct {
    Level *level;
    StateSpace space;
    Numbers risks; // crossings
    Interner causes;
    Word *lost; // vectors
    Word *winner;
    bool has_doubt; // a state that loses may be one that no walker has
} SoftLockSearch;

// The first door on a step that takes keys; its kind is NULL if there is none.
static Barrier find_spending_door(const Map *map, Step step)
{
    Barrier door = barrier_first(map, step);
    while (door.kind && !door.kind->spends)
        door = barrier_next(map, door);
    return door;
}

// Labels the regions that lead to each other past no door and no switch. Where nothing ever shuts,
// a way to the start is a way back to everywhere.
static bool label_open_components(const Level *level, uint32_t *labels)
{
    const Regions *regions = &level->regions;
    uint32_t start = regions_at(regions, level->walker.at);
    bool shuts = map_has(level->map, GATE) || level->mechanics.door_count > 0 ||
                 can_bar(map_kind(level->map, level->walker.at));
    Digraph open = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < regions->crossings.count; i++) {
        const Crossing *way = &regions->crossings.items[i];
        if (!bits_test(level->closed, i) && !way->flips &&
            !step_can_be_barred(level->map, way->step))
            ok = digraph_add(&open, way->from, way->to) &&
                 (shuts || digraph_add(&open, start, way->from));
    }
    ok = ok && digraph_label_components(&open, regions->count, labels);
    digraph_free(&open);
    return ok;
}

// Lists the crossings that are not plainly harmless. Most levels have none, and need no search:
// each step in them can be undone, or wins.
static bool list_risks(SoftLockSearch *search)
{
    const Level *level = search->level;
    const Zones *zones = &search->space.zones;
    uint32_t *labels = memory_alloc(level->regions.count, sizeof *labels);
    bool ok = labels && (zones->exits.count == 0 || label_open_components(level, labels));
    for (size_t i = 0; ok && i < zones->exits.count; i++) {
        const Crossing *way = &level->regions.crossings.items[zones->exits.items[i]];
        bool wins = !level->collects && bits_test(zones->at_goal, zones->of_region[way->to]);
        bool leaves_first_door =
            way->step.from == level->walker.at && can_bar(map_kind(level->map, way->step.from));
        bool goes_back = (level_can_go_back(level, way) && !leaves_first_door) ||
                         (labels[way->from] == labels[way->to] && !way->flips);
        if (!wins && (!goes_back || find_spending_door(level->map, way->step).kind))
            ok = array_push(&search->risks, zones->exits.items[i]);
    }
    free(labels);
    return ok;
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

// A key that a walker has not picked up, or a switch that it has not flipped.
typedef struct {
    const Kind *kind; // NULL for none
    bool has_some;    // keys of that name
} Missed;

// The first thing that the nearest winner has and the example lacks, if they differ in nothing
// else.
static bool find_missed(SoftLockSearch *search, const Transition *way, Missed *missed)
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
        missed->kind = bits_test(search->lost, i) || variables[i].kind->feature == LOCK
                           ? NULL
                           : variables[i].kind;
        if (!missed->kind)
            return true;
    }
    for (uint32_t i = 1; missed->kind && i < transitions->variables.count; i++)
        missed->has_some |= variables[i].kind->feature == KEY &&
                            variables[i].kind->name == missed->kind->name &&
                            bits_test(search->lost, i);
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

static Finding *describe_step(const Level *level, Step step, Missed lacking)
{
    static const char *const NOUNS[] = {
        [SWITCH] = "switch", [WARP] = "warp", [PORTAL] = "portal", [ONEWAY] = "tile"};
    const Map *map = level->map;
    Tile tile = step_target(map, step.from, step.direction);
    const Kind *trap = find_trap(map, tile);
    const Kind *missed = lacking.kind;
    char lack[2 * MAX_NAME_BYTES] = "";
    char remedy[2 * MAX_NAME_BYTES] = "";
    if (missed) {
        bool is_key = missed->feature == KEY;
        (void)snprintf(lack, sizeof lack, " without %s %s %s",
                       !is_key            ? "flipping the"
                       : lacking.has_some ? "another"
                                          : "the",
                       map_name(map, missed->name), is_key ? "key" : "switch");
        (void)snprintf(remedy, sizeof remedy, ", or move the %s beyond it",
                       is_key ? "key" : "switch");
    }
    Finding *finding = findings_add(
        &level->audit->findings, FINDING_SOFT_LOCK,
        trap ? things_locate(&level->things, tile, trap) : map_point(map, tile),
        "a walker who steps %s onto this %s%s can neither win nor turn back; add a way back%s",
        step.direction == USE ? "through" : direction_long_name(step.direction),
        trap ? NOUNS[trap->feature] : "tile", lack, remedy);
    if (finding && missed && missed->feature == KEY)
        finding->key = missed->name;
    return finding;
}

// What is to blame for a step: the door that is paid for, if any, else what it enters, else what it
// leaves.
static Pair find_cause(const Level *level, Step step, Barrier paid)
{
    if (paid.kind)
        return (Pair){things_find(&level->things, paid.kind, paid.tile, paid.side), true};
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

static Finding *add_finding(SoftLockSearch *search, Step step, Barrier paid, Missed missed)
{
    const Level *level = search->level;
    Pair cause = find_cause(level, step, paid);
    if (interner_add(&search->causes, cause) == NOT_INTERNED)
        return NULL;
    Finding *finding = paid.kind ? describe_payment(level, &level->things.list.items[cause.wide])
                                 : describe_step(level, step, missed);
    if (finding)
        finding->from = map_point(level->map, level->walker.at);
    return finding;
}

static bool is_reported(const SoftLockSearch *search, Step step, Barrier paid)
{
    return interner_find(&search->causes, find_cause(search->level, step, paid)) != NOT_INTERNED;
}

// It takes the path, or leaves it to be freed.
static void add_proof(Level *level, Finding *finding, Path *path)
{
    if (level_ignores(level, finding->kind, finding->at))
        return;
    if (level->proof_count++ == MOST_PROOFS)
        note_at(&level->audit->notes, (Place){0},
                "only the first %d soft-locks come with the way there", MOST_PROOFS);
    if (level->proof_count > MOST_PROOFS)
        return;
    finding->has_path = true;
    finding->path = *path;
    *path = (Path){0};
}

static bool report(SoftLockSearch *search, uint32_t crossing, Bdd losses, Barrier paid)
{
    Level *level = search->level;
    StateSpace *space = &search->space;
    const Transition *way =
        &space->transitions.list.items[space->transitions.of_crossing[crossing]];
    const Crossing *losing = &level->regions.crossings.items[crossing];
    if (losses == BDD_EMPTY || is_reported(search, losing->step, paid))
        return true;
    Missed missed = {0};
    Path path = {0};
    bool has_way = true;
    bool ok = example_pick(space, losses) && (paid.kind || find_missed(search, way, &missed));
    if (ok && (level->proof_count < MOST_PROOFS || space->is_widened))
        ok = example_walk(space, losing->from, &path, &has_way) &&
             (!has_way || trail_cross(&level->trail, crossing));
    Finding *finding = ok && has_way ? add_finding(search, losing->step, paid, missed) : NULL;
    if (finding)
        add_proof(level, finding, &path);
    search->has_doubt |= !has_way;
    free(path.items);
    return ok && (finding || !has_way);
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
        if (!report(search, crossing, bdd_minus(bdds, losses, paid), door))
            return false;
        losses = bdd_and(bdds, losses, paid);
    }
    return report(search, crossing, losses, (Barrier){0});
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

// The walkers that leave keys lying take longer, and following each of them much longer still.
static bool search_states(SoftLockSearch *search)
{
    StateSpace *space = &search->space;
    if (!state_space_explore(space))
        return false;
    search->lost = bits_new(space->transitions.variables.count);
    search->winner = bits_new(space->transitions.variables.count);
    return search->lost && search->winner && report_all(search) &&
           (space->is_whole || (state_space_widen(space) && report_all(search))) &&
           (!search->has_doubt || (state_space_complete(space) && report_all(search)));
}

// Whether a walker that goes straight to a crossing can win before it, and not after it.
static bool loses_going_straight(Level *level, uint32_t crossing, Path *path, bool *loses)
{
    const Crossing *way = &level->regions.crossings.items[crossing];
    const Walker *walker = &level->trail.walker;
    Tile from = way->step.from;
    ReachRequest request = {&level->walker, .until = &(Tiles){&from, 1}, .closed = level->closed};
    bool wins = false;
    if (!reach_search(&level->reach, &level->regions, request, level->error))
        return false;
    if (!level->reach.found)
        return true;
    if (!trail_retrace(&level->trail, &level->reach, &level->walker, level->closed, path))
        return false;
    bool may_have_won = level->collects && !closure_missing_key(walker, &(size_t){0});
    if (may_have_won || regions_of_walker(&level->regions, walker) != way->from ||
        walker_barred_by(walker, from, way->step.direction))
        return true;
    if (!level_can_win(level, walker, NULL, loses) || !trail_cross(&level->trail, crossing) ||
        !level_can_win(level, walker, NULL, &wins))
        return false;
    *loses &= !wins;
    return true;
}

static bool try_going_straight(SoftLockSearch *search, uint32_t crossing)
{
    Level *level = search->level;
    const Crossing *way = &level->regions.crossings.items[crossing];
    Barrier paid = find_spending_door(level->map, way->step);
    if (is_broken_portal(level, way) || is_reported(search, way->step, paid))
        return true;
    Path path = {0};
    bool loses = false;
    bool ok = loses_going_straight(level, crossing, &path, &loses);
    Finding *finding = ok && loses ? add_finding(search, way->step, paid, (Missed){0}) : NULL;
    if (!finding) {
        free(path.items);
        return ok && !loses;
    }
    finding->path = path;
    finding->has_path = true;
    return true;
}

// Past the budget it finds what it can. A soft-lock settles the verdict, and the lack of one does
// not.
static bool find_some(SoftLockSearch *search)
{
    Level *level = search->level;
    Error cause = *level->error;
    level->error->code = ERROR_NONE;
    if (!level->collects)
        level_avoid_goals(level, &(Tiles){0});
    bool ok = true;
    for (size_t i = 0; ok && i < MIN(search->risks.count, MOST_TRIALS); i++)
        ok = try_going_straight(search, search->risks.items[i]);
    if (!ok && level->error->code != ERROR_BUDGET)
        return false;
    *level->error = cause;
    if (search->causes.count == 0)
        return false;
    note_at(&level->audit->notes, (Place){0}, "there may be more soft-locks: %s", cause.text);
    level->error->code = ERROR_NONE;
    return true;
}

bool soft_locks_find(Level *level)
{
    SoftLockSearch search = {.level = level};
    level_close_none(level);
    if (!level->collects)
        level_close_goals(level);
    bool ok = state_space_init(&search.space, level, true) && list_risks(&search) &&
              (search.risks.count == 0 || search_states(&search) ||
               (level->error->code == ERROR_BUDGET && find_some(&search)));
    state_space_free(&search.space);
    free(search.risks.items);
    interner_free(&search.causes);
    free(search.lost);
    free(search.winner);
    return ok;
}
