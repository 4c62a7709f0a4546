// What the cheapest win costs: for the summary, and for the findings too-short and too-long.
#include "audit/checks.h"

#include "plan/planner.h"
#include "search/goal_set.h"

static bool wants_least(const Level *level)
{
    return level->options->min_cost > 0 && level_wants(level, FINDING_TOO_SHORT);
}

static bool wants_most(const Level *level)
{
    return level->options->has_max_cost && level_wants(level, FINDING_TOO_LONG);
}

static bool report(Level *level, FindingKind kind, const Route *route)
{
    bool is_short = kind == FINDING_TOO_SHORT;
    const char *bound = !route->approximate ? "" : is_short ? "at most " : "at least ";
    Finding *finding =
        findings_add(&level->audit->findings, kind, route->from,
                     "the cheapest win from this start costs %s%.10g, which is %s %.10g; %s", bound,
                     !route->approximate || is_short ? route->cost : route->at_least,
                     is_short ? "below " SETTING_MIN_COST : "above " SETTING_MAX_COST,
                     is_short ? level->options->min_cost : level->options->max_cost,
                     is_short ? "close the shortcut" : "add a shortcut");
    if (!finding || !array_reserve(&finding->path, route->path.count))
        return false;
    EACH(const uint8_t, step, &route->path)
        finding->path.items[finding->path.count++] = *step;
    finding->from = route->from;
    finding->has_path = true;
    finding->cost = route->cost;
    return true;
}

static bool fail_to_judge(const Level *level, const Route *route)
{
    return fail(level->error, ERROR_BUDGET,
                "the search for the cheapest win is past its limit, and shows only that it costs "
                "from %.10g to %.10g",
                route->at_least, route->cost);
}

// A route that may not be the cheapest still bounds the cost from both sides.
static bool judge(Level *level, const Route *route)
{
    const AuditOptions *options = level->options;
    AuditSummary *summary = &level->audit->summary;
    double least = route->approximate ? route->at_least : route->cost;
    summary->at_least = summary->has_win ? MIN(summary->at_least, least) : least;
    if (!summary->has_win || clearly_less(route->cost, summary->cost)) {
        summary->cost = route->cost;
        summary->steps = route->path.count;
    }
    summary->has_win = true;
    summary->is_approximate = clearly_less(summary->at_least, summary->cost);

    bool ok = true;
    if (wants_least(level) && clearly_less(route->cost, options->min_cost))
        ok = report(level, FINDING_TOO_SHORT, route);
    else if (wants_least(level) && clearly_less(least, options->min_cost))
        ok = level_attempt(level, fail_to_judge(level, route), FINDING_TOO_SHORT);
    if (ok && wants_most(level) && clearly_less(options->max_cost, least))
        ok = report(level, FINDING_TOO_LONG, route);
    else if (ok && wants_most(level) && clearly_less(options->max_cost, route->cost))
        ok = level_attempt(level, fail_to_judge(level, route), FINDING_TOO_LONG);
    return ok;
}

static bool judge_all(Level *level, Planner *planner, Workspace *workspace, const Points *starts)
{
    const Points *goals = level->options->goals;
    Route route = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < starts->count; i++) {
        RouteRequest request = {starts->items[i], goals->items, goals->count,
                                .goal_set = &level->marked_goals};
        ok = planner_route(planner, workspace, &request, &route, level->error);
        ok = ok && route.status == REACHED && judge(level, &route);
    }
    route_free(&route);
    return ok;
}

bool cheapest_win_check(Level *level, const Points *starts)
{
    bool has_limit = wants_least(level) || wants_most(level);
    if (starts->count == 0 || !(has_limit || level->options->wants_summary))
        return true;
    PlanOptions options = {.rules = level->options->rules,
                           .held = level->options->held,
                           .collect = level->options->collect,
                           .within = level->options->within,
                           .approximate = true,
                           .costs_only = !has_limit};
    Planner planner = {0};
    Workspace *workspace = workspace_new();
    bool ok = workspace && planner_init(&planner, level->map, &options);
    ok = ok && judge_all(level, &planner, workspace, starts);
    planner_free(&planner);
    workspace_free(workspace);
    level->audit->summary.has_win &= ok;
    if (has_limit)
        return level_attempt(level, ok, wants_least(level) ? FINDING_TOO_SHORT : FINDING_TOO_LONG);
    return level_attempt_summary(level, ok, "the cost of the cheapest win");
}
