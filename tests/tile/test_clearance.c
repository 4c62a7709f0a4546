// Routes with a clearance, from a planner that is used again and again.
#include "painter.h"
#include "plan/planner.h"
#include "support/model.h"
#include "support/test.h"

static void route_with(Planner *planner, Workspace *workspace, Point from, Point to, Route *route)
{
    REQUIRE(planner_route(planner, workspace, &(RouteRequest){from, &to, 1}, route, &(Error){0}),
            "no route");
}

static void route_afresh(const Map *map, const PlanOptions *options, Point from, Point to,
                         Route *route)
{
    Planner planner;
    Workspace *workspace = workspace_new();
    REQUIRE(planner_init(&planner, map, options, &(Error){0}), "no planner");
    route_with(&planner, workspace, from, to, route);
    planner_free(&planner);
    workspace_free(workspace);
}

TEST_EACH(earlier_routes_and_changes_leave_no_trace, 8)
{
    TestMap painter = {.seed = (uint64_t)_i,
                       .costs = _i % 2 ? (double[]){1, 3, 0} : (double[]){1, 0}};
    const Map *map = &painter.map;
    painter_start(&painter, 90, 70, false);
    painter_scatter(&painter, 120, _i / 4 * 30);
    PlanOptions options = {painter_rules(&painter), .fallback = {true, true},
                           .clearance = 1 + _i % 3 * 0.7};
    Planner planner;
    ck_assert(planner_init(&planner, map, &options, &(Error){0}));
    Workspace *workspaces[] = {workspace_new(), workspace_new()};
    Route route = {0};
    Route fresh = {0};
    for (int query = 0; query < 90; query++) {
        if (query % 5 == 4) {
            Kind kinds[] = {{WALL}, painter_floor(&painter), painter_fixture(&painter)};
            MapDelta delta = {painter_patch(&painter, 5, kinds[query % 3]), .opens = true,
                              .fixtures = true};
            REQUIRE(planner_update(&planner, delta), "no update");
        }
        REQUIRE(planner_prepare(&planner, (Workload){.squared_spans = query % 2 * 1e9}),
                "no index");
        Point from = map_point(map, painter_open_tile(&painter));
        Point to = map_point(map, painter_open_tile(&painter));
        route_with(&planner, workspaces[query % 3 == 0], from, to, &route);
        route_afresh(map, &options, from, to, &fresh);
        REQUIRE(route.status == fresh.status && point_equals(route.end, fresh.end) &&
                    nearly_equal(route.cost, fresh.cost),
                "query %d costs %g, not %g", query, route.cost, fresh.cost);
    }
    route_free(&route);
    route_free(&fresh);
    planner_free(&planner);
    workspace_free(workspaces[0]);
    workspace_free(workspaces[1]);
    map_free(&painter.map);
}

// The second key lies by the wall.
static Route route_past_two_keys(uint32_t needed, bool collects)
{
    TestMap painter = {.costs = (double[]){1, 0}};
    painter_start(&painter, 20, 5, false);
    for (int y = 0; y < 5; y++)
        painter_set(&painter, (Point){14, y}, (Kind){LOCK, .name = 1, .cost = 1, .count = needed});
    painter_set(&painter, (Point){4, 2}, (Kind){KEY, .name = 1, .cost = 1});
    painter_set(&painter, (Point){8, 0}, (Kind){WALL});
    painter_set(&painter, (Point){8, 1}, (Kind){KEY, .name = 1, .cost = 1});
    PlanOptions options = {
        .fallback = {true, true}, .collect = {&(Name){1}, collects}, .clearance = 1};
    Route route = {0};
    route_afresh(&painter.map, &options, (Point){0, 2}, (Point){19, 2}, &route);
    map_free(&painter.map);
    return route;
}

TEST(a_key_too_near_a_wall_is_still_needed)
{
    Route routes[] = {route_past_two_keys(1, false), route_past_two_keys(NEEDS_ALL, false),
                      route_past_two_keys(1, true)};
    ck_assert_int_eq(routes[0].status, REACHED);
    ck_assert_int_eq(routes[1].status, LOCKED);
    ck_assert_int_eq(routes[2].status, NO_ROUTE);
    ck_assert(point_equals(routes[2].walled_off_at, (Point){8, 1}));
    for (size_t i = 0; i < LENGTH(routes); i++)
        route_free(&routes[i]);
}
