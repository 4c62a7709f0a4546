#include "audit/audit.h"

#include "audit/checks.h"
#include "audit/game.h"
#include "audit/states/state_space.h"
#include "map/atlas.h"

// The search over regions finds a way quickly, but must try every choice to show that there is
// none. So once it has run out of budget, the state space is asked which regions can be reached
// without the `closed` portals, and whether the level can be won.
static bool ask_state_space(Level *level, uint8_t how, bool *wins)
{
    if (level->error->code != ERROR_BUDGET)
        return false;
    level->error->code = ERROR_NONE;
    StateSpace space;
    bool ok = state_space_init(&space, level, false) && state_space_explore(&space);
    for (uint32_t region = 0; ok && region < level->regions.count; region++) {
        Bdd reached = state_space_reached(&space, region);
        level->access[region] |= reached != BDD_EMPTY ? how : 0;
        *wins |=
            bits_test(level->at_goal, region) &&
            bdd_and(&space.transitions.bdds, reached, space.transitions.collected) != BDD_EMPTY;
    }
    ok = ok && state_space_is_sound(&space);
    state_space_free(&space);
    return ok;
}

// Without the `closed` portals. `kind` is the finding that needs it.
static bool mark_access(Level *level, uint8_t how, FindingKind kind)
{
    ReachRequest request = {&level->walker, how == WITH_DOORS_OPEN, .closed = level->closed};
    bool known = reach_search(&level->reach, &level->regions, request, level->error);
    for (uint32_t region = 0; known && region < level->regions.count; region++)
        level->access[region] |= reach_has_region(&level->reach, region) ? how : 0;
    known = known || ask_state_space(level, how, &(bool){false});
    level->unknown |= known ? 0 : how;
    return level_attempt(level, known, kind);
}

static bool mark_access_with_doors(Level *level)
{
    const Map *map = level->map;
    const struct {
        FindingKind kind;
        bool applies;
    } checks[] = {{FINDING_KEY_OUT_OF_REACH, map_has(map, KEY)},
                  {FINDING_GOAL_OUT_OF_REACH, level->marked_goals.count > 1},
                  {FINDING_MAP_OUT_OF_REACH, atlas_is_game(map->atlas)},
                  {FINDING_PORTAL_OUT_OF_REACH, map_has(map, PORTAL)},
                  {FINDING_NO_WAY_BACK, map_has(map, PORTAL)}};
    size_t first = 0;
    while (first < LENGTH(checks) &&
           !(checks[first].applies && level_wants(level, checks[first].kind)))
        first++;
    level_close_none(level);
    if (first == LENGTH(checks))
        level->unknown |= WITH_KEYS;
    else if (!mark_access(level, WITH_KEYS, checks[first].kind))
        return false;
    if (!map_has(level->map, LOCK) || !level_wants(level, FINDING_LOCK_BYPASSED))
        return true;
    level_close_locks(level);
    return mark_access(level, PAST_NO_LOCK, FINDING_LOCK_BYPASSED);
}

// The first key that the level's walker has yet to collect and that the last search did not reach.
static const Thing *find_lost_key(const Level *level)
{
    EACH(const Thing, key, &level->things.list) {
        bool is_lost =
            key->kind->feature == KEY && level->mechanics.names[key->kind->name].is_collected;
        for (const ThingPart *part = key->parts; is_lost && part; part = part->next)
            is_lost = !reach_has(&level->reach, part->tile);
        if (is_lost)
            return key;
    }
    return NULL;
}

// Blames a collected key that is walled off, else the goal, else the steps of no return.
static bool report_no_route(Level *level)
{
    const Map *map = level->map;
    Point start = map_point(map, level->walker.at);
    ReachRequest open = {&level->walker, .ignores_doors = true};
    if (!reach_search(&level->reach, &level->regions, open, level->error))
        return false;
    Findings *findings = &level->audit->findings;
    Finding *finding = NULL;
    const Thing *key = find_lost_key(level);
    if (!key && reach_has_any(&level->reach, &level->goals)) {
        finding = findings_add(findings, FINDING_NO_ROUTE, start,
                               "no one walk from the start at %s collects every key%s, even with "
                               "every lock open; add a way back from the one-way steps",
                               atlas_text(map->atlas, start).text,
                               level->marked_goals.count ? " and reaches the goal" : "");
    } else {
        Tile tile =
            key ? key->parts->tile : tiles_nearest(&level->marked_goals, map, level->walker.at);
        Name name = key ? key->kind->name : NO_NAME;
        finding = findings_add(findings, FINDING_NO_ROUTE,
                               things_locate(&level->things, tile, key ? key->kind : NULL),
                               "the %s%s cannot be reached from the start at %s, even with "
                               "every lock open; make a way to it",
                               key ? map_name(map, name) : "goal", key ? " key" : "",
                               atlas_text(map->atlas, start).text);
    }
    if (finding)
        finding->from = start;
    return finding != NULL;
}

static bool check_if_wanted(Level *level, FindingKind kind, bool (*check)(Level *))
{
    return !level_wants(level, kind) || level_attempt(level, check(level), kind);
}

// Without knowing whether the level can be won, none of these checks can be made.
static bool give_up_on_win(Level *level)
{
    const AuditOptions *options = level->options;
    const struct {
        FindingKind kind;
        bool is_asked;
    } checks[] = {{FINDING_LOCKED_OUT, true},
                  {FINDING_SOFT_LOCK, true},
                  {FINDING_NOT_REQUIRED, options->required.count > 0},
                  {FINDING_TOO_SHORT, options->min_cost > 0},
                  {FINDING_TOO_LONG, options->has_max_cost}};
    for (size_t i = 0; i < LENGTH(checks); i++)
        if (checks[i].is_asked && level_wants(level, checks[i].kind))
            return level_attempt(level, false, checks[i].kind);
    return level_attempt_summary(level, false, "whether the level can be won");
}

// Whether the level could be won with every door open. The last search was with them open.
static bool find_open_route(Level *level, bool *found)
{
    *found = reach_has_any(&level->reach, &level->goals);
    if (!*found || !level->collects)
        return true;
    ReachRequest request = {&level->walker, true, .until = &level->goals, .collects = true};
    bool ok = reach_search(&level->reach, &level->regions, request, level->error);
    *found = level->reach.found;
    return ok;
}

// Adds the start to `winning` if the level can be won from it.
static bool check_win(Level *level, Points *winning)
{
    Audit *audit = level->audit;
    bool wins = false;
    bool has_route = false;
    if (!find_open_route(level, &has_route) ||
        (has_route && !level_can_win(level, &level->walker, NULL, &wins) &&
         !ask_state_space(level, 0, &wins))) {
        audit->winnable = audit->winnable == WINNABLE_NO ? WINNABLE_NO : WINNABLE_UNKNOWN;
        return give_up_on_win(level);
    }
    if (!wins) {
        audit->winnable = WINNABLE_NO;
        return has_route ? check_if_wanted(level, FINDING_LOCKED_OUT, locked_out_find)
                         : check_if_wanted(level, FINDING_NO_ROUTE, report_no_route);
    }
    if (!array_push(winning, map_point(level->map, level->walker.at)))
        return false;
    return check_if_wanted(level, FINDING_SOFT_LOCK, soft_locks_find) &&
           check_if_wanted(level, FINDING_NOT_REQUIRED, progression_check_required);
}

static bool has_aim(const Level *level)
{
    return level->marked_goals.count > 0 || level->collects;
}

static bool check_start(Level *level, Point start, Points *winning)
{
    level_close_none(level);
    if (!level_start(level, start) || !mark_access(level, WITH_DOORS_OPEN, FINDING_SEALED_AREA))
        return false;
    if (has_aim(level) && !check_win(level, winning))
        return false;
    return mark_access_with_doors(level) &&
           check_if_wanted(level, FINDING_SEQUENCE_BREAK, progression_check_order);
}

// The first option whose check cannot be made without this end, or NULL.
static const char *option_that_needs(const Level *level, FindingKind lack)
{
    const AuditOptions *options = level->options;
    if (options->required.count > 0 && level_wants(level, FINDING_NOT_REQUIRED))
        return SETTING_REQUIRE;
    if (options->min_cost > 0 && level_wants(level, FINDING_TOO_SHORT))
        return SETTING_MIN_COST;
    if (options->has_max_cost && level_wants(level, FINDING_TOO_LONG))
        return SETTING_MAX_COST;
    bool orders = options->order.count > 0 && level_wants(level, FINDING_SEQUENCE_BREAK);
    return orders && lack == FINDING_NO_START ? SETTING_ORDER : NULL;
}

static bool report_missing_end(Level *level, FindingKind kind)
{
    const char *end = kind == FINDING_NO_START ? "start" : "goal";
    const char *setting = kind == FINDING_NO_START ? SETTING_START : SETTING_GOAL;
    if (level_wants(level, kind))
        return findings_add(
                   &level->audit->findings, kind, (Point){0},
                   "the level has no %s, so winning was not checked; mark one, give %s, or "
                   "give " SETTING_IGNORED_FINDINGS " %s if it needs none",
                   end, setting, finding_kind_name(kind)) != NULL;
    const char *option = option_that_needs(level, kind);
    if (option)
        error_set(&level->audit->unfinished, ERROR_INPUT, (Place){0},
                  "%s: not checked, because the level has no %s; mark one, or give %s", option, end,
                  setting);
    return true;
}

static bool summarise(Level *level, const Points *winning)
{
    const AuditOptions *options = level->options;
    if (!cheapest_win_check(level, winning))
        return false;
    if (options->wants_summary && winning->count > 0 &&
        !level_attempt_summary(level, progression_list_required(level), "the required keys"))
        return false;
    return !(options->wants_summary || options->wants_waves) ||
           level_attempt_summary(level, progression_find_waves(level), "the waves of keys");
}

static void drop_ignored(const Level *level)
{
    Findings *findings = &level->audit->findings;
    size_t kept = 0;
    EACH(Finding, finding, findings) {
        if (level_ignores(level, finding->kind, finding->at))
            finding_free(finding);
        else
            findings->items[kept++] = *finding;
    }
    findings->count = kept;
}

static bool check_all(Level *level, Points *winning)
{
    const AuditOptions *options = level->options;
    if (!has_aim(level) && !report_missing_end(level, FINDING_NO_GOAL))
        return false;
    if (options->starts->count == 0 && !report_missing_end(level, FINDING_NO_START))
        return false;
    if (options->starts->count > 0 && has_aim(level))
        level->audit->winnable = WINNABLE_YES;
    EACH(const Point, start, options->starts)
        if (!check_start(level, *start, winning))
            return false;
    return placement_check(level) && game_check(level) && summarise(level, winning);
}

bool audit_level(Audit *audit, const Map *map, const AuditOptions *options, Error *error)
{
    Level level = {map, options, audit, error};
    Points winning = {0};
    bool ok = level_init(&level) && check_all(&level, &winning);
    drop_ignored(&level);
    findings_sort(&audit->findings, map->atlas);
    audit->start_count = options->starts->count;
    if (ok && options->wants_graph)
        ok = level_graph_build(&audit->graph, &level);
    level_free(&level);
    free(winning.items);
    return ok && !audit->notes.failed;
}

void audit_free(Audit *audit)
{
    EACH(Finding, finding, &audit->findings)
        finding_free(finding);
    free(audit->findings.items);
    free(audit->summary.required.items);
    free(audit->summary.waves.items);
    free(audit->graph.nodes.items);
    free(audit->graph.edges.items);
    free(audit->waves);
    buffer_free(&audit->notes);
    *audit = (Audit){0};
}

size_t audit_count(const Audit *audit, Severity severity)
{
    size_t count = 0;
    EACH(const Finding, finding, &audit->findings)
        count += finding_severity(finding->kind) == severity;
    return count;
}
