// Maps too large for the model, with the wide stretches and long slopes that small ones lack.
// Plain A*, which the model vouches for, is the judge.
#include "map/links.h"
#include "plan/planner.h"
#include "search/index.h"
#include "search/state/task_solver.h"
#include "support/model.h"
#include "support/painter.h"
#include "support/test.h"

enum { SIDE = 200, QUERIES = 60 };

static TestMap painter = {.costs = (const double[]){2, 0}};
static Map *const map = &painter.map;
static uint64_t *const seed = &painter.seed;

// The painter's keys are "a" and "b".
static void paint_map(int number)
{
    *seed = (uint64_t)number;
    painter_start(&painter, SIDE, SIDE, false);
    ck_assert(map_intern_name(map, span_of("c"), &(Name){0}, &(Error){0}));
    for (int i = 0; i < 60; i++) {
        uint32_t cost = number % 2 ? 0 : random_below(seed, 6);
        int radius = 2 + (int)random_below(seed, cost ? 30 : 14);
        painter_disc(&painter, radius, (Kind){cost ? FLOOR : WALL, .cost = cost});
    }
}

// Three walls right across, with doors, locks and drops in them, and keys on both sides.
static void add_fixtures(void)
{
    for (int i = 0; i < 3 * SIDE + 9; i++) {
        Name key = 1 + random_below(seed, 3);
        Kind kinds[] = {{LOCK, .name = key, .cost = 2},
                        {LOCK, .name = key, .cost = 2, .toll = 3},
                        {ONEWAY, SOUTH, .cost = 2}};
        uint32_t pick = random_below(seed, SIDE / 3);
        Kind kind = i >= 3 * SIDE          ? (Kind){KEY, .name = key, .cost = 2}
                    : pick < LENGTH(kinds) ? kinds[pick]
                                           : (Kind){WALL};
        Point at =
            i >= 3 * SIDE ? painter_point(&painter) : (Point){i % SIDE, (1 + i / SIDE) * SIDE / 4};
        painter_set(&painter, at, kind);
    }
}

TEST_EACH(every_index_gives_the_costs_of_plain_a_star, 18)
{
    paint_map(_i);
    if (_i >= 12)
        add_fixtures();
    Rules rules = {_i % 3 == 2, _i == 9 ? CUT_ONE : CUT_NEVER,
                   _i % 4 == 2 ? COST_MEAN : COST_ENTER};
    Planner planners[1 + INDEX_LANDMARKS + 1];
    for (size_t i = 0; i < LENGTH(planners); i++) {
        PlanOptions options = {rules, .method = i ? METHOD_AUTO : METHOD_ASTAR,
                               .fallback = {true, true}};
        ck_assert(planner_init(&planners[i], map, &options));
        ck_assert(search_index_build(planners[i].index, i ? (IndexLevel)(i - 1) : INDEX_NONE));
        task_solver_force(planners[i].solver, (Space)(i % 4));
    }
    Workspace *workspace = workspace_new();
    Route routes[LENGTH(planners)] = {0};
    for (int query = 0; query < QUERIES; query++) {
        Point start = painter_point(&painter);
        Point goal = painter_point(&painter);
        for (size_t i = 0; i < LENGTH(planners) && !map_is_wall(map, map_tile(map, start)); i++) {
            REQUIRE(planner_route(&planners[i], workspace, &(RouteRequest){start, &goal, 1},
                                  &routes[i], &(Error){0}),
                    "no route");
            REQUIRE(nearly_equal(routes[i].cost, routes[0].cost) &&
                        point_equals(routes[i].end, routes[0].end),
                    "query %d, planner %zu: %.10g, not %.10g", query, i, routes[i].cost,
                    routes[0].cost);
        }
    }
    for (size_t i = 0; i < LENGTH(planners); i++) {
        route_free(&routes[i]);
        planner_free(&planners[i]);
    }
    workspace_free(workspace);
    map_free(map);
}

static void add_mechanics(void)
{
    const Kind doors[] = {{LOCK, .name = 1, .spends = true},
                          {GATE, .name = 2},
                          {GATE, .name = 2, .open = true},
                          {LOCK, .name = 3, .count = 2}};
    for (int i = 0; i < 3 * SIDE; i++) {
        Kind kind = i % 67 == 40 ? doors[random_below(seed, LENGTH(doors))] : (Kind){WALL};
        kind.cost = 2;
        painter_set(&painter, (Point){i % SIDE, (1 + i / SIDE) * SIDE / 4}, kind);
    }
    const Kind items[] = {{KEY, .name = 1},  {KEY, .name = 1},    {KEY, .name = 3},
                          {KEY, .name = 3},  {SWITCH, .name = 2}, {LINK, .name = 1},
                          {LINK, .name = 1}, {WARP, .name = 1},   {LANDING, .name = 1}};
    for (size_t i = 0; i < LENGTH(items); i++) {
        Kind kind = items[i];
        kind.cost = 2;
        painter_set(&painter, (Point){20 * (int)i + 10, 1 + 2 * (int)random_below(seed, SIDE / 2)},
                    kind);
    }
    ck_assert(map_pair_links(map, &(Point){0}, &(Error){0}));
}

// A step at a time is the space that is closest to the model.
static void compare_places_with_steps(Rules rules)
{
    PlanOptions options = {rules, .fallback = {true, true}};
    Planner planners[2];
    Route routes[LENGTH(planners)] = {0};
    for (size_t i = 0; i < LENGTH(planners); i++) {
        ck_assert(planner_init(&planners[i], map, &options));
        task_solver_force(planners[i].solver, i ? SPACE_PLACES : SPACE_STEPS);
    }
    Workspace *workspace = workspace_new();
    for (int query = 0; query < 8; query++) {
        Point ends[] = {painter_point(&painter), painter_point(&painter), painter_point(&painter)};
        RouteRequest request = {ends[0], &ends[1], 1, &ends[2], query % 4 == 0};
        if (map_is_wall(map, map_tile(map, ends[0])))
            continue;
        for (size_t i = 0; i < LENGTH(planners); i++)
            REQUIRE(planner_route(&planners[i], workspace, &request, &routes[i], &(Error){0}),
                    "no route");
        REQUIRE(routes[0].status == routes[1].status &&
                    nearly_equal(routes[0].cost, routes[1].cost),
                "query %d: %.10g, not %.10g", query, routes[1].cost, routes[0].cost);
    }
    for (size_t i = 0; i < LENGTH(planners); i++) {
        route_free(&routes[i]);
        planner_free(&planners[i]);
    }
    workspace_free(workspace);
    map_free(map);
}

TEST_EACH(the_place_graph_gives_the_costs_of_single_steps, 12)
{
    paint_map(_i);
    add_mechanics();
    compare_places_with_steps((Rules){_i % 3 == 2});
}

// Links, warps, and portals three tiles wide, of which some lead onto the one before.
static void add_teleporters(int count)
{
    Tile last_portal = 0;
    for (int i = 0; i < count; i++) {
        Name name = 0;
        ck_assert(
            map_intern_name(map, (Span){(char[]){'t', (char)('0' + i)}, 2}, &name, &(Error){0}));
        int row = 2 * i; // and the other end on an odd row
        Point at = {painter_point(&painter).x, row};
        Tile arrival = i % 2 && last_portal ? last_portal : painter_open_tile(&painter);
        for (int x = at.x; i % 3 == 2 && x < at.x + 3; x++)
            painter_set(&painter, (Point){x, at.y}, (Kind){PORTAL, .arrival = arrival, .cost = 2});
        last_portal = i % 3 == 2 ? map_tile(map, at) : last_portal;
        if (i % 3 == 2)
            continue;
        painter_set(&painter, at, (Kind){i % 3 ? WARP : LINK, .name = name, .cost = 2});
        painter_set(&painter, (Point){painter_point(&painter).x, SIDE - 1 - row},
                    (Kind){i % 3 ? LANDING : LINK, .name = name, .cost = 2});
    }
    ck_assert(map_pair_links(map, &(Point){0}, &(Error){0}));
}

TEST_EACH(legs_between_teleporters_give_the_costs_of_a_flood, 8)
{
    paint_map(_i);
    if (_i / 2 % 2)
        add_fixtures();
    add_teleporters(_i < 4 ? 9 : 48);
    Planner planners[3]; // a flood, legs by their straight lines, and measured legs
    Route routes[LENGTH(planners)] = {0};
    Name held[] = {1, 2, 3};
    for (size_t i = 0; i < LENGTH(planners); i++) {
        PlanOptions options = {.held = {held, LENGTH(held)},
                               .method = i ? METHOD_AUTO : METHOD_ASTAR};
        ck_assert(planner_init(&planners[i], map, &options));
        task_solver_force(planners[i].solver, i ? SPACE_LEGS : SPACE_ANY);
        ck_assert(i < 2 || planner_prepare(&planners[i], (Workload){.work_done = 1 << 30}));
    }
    Workspace *workspace = workspace_new();
    size_t links = 0;
    for (int query = 0; query < 20; query++) {
        Point goals[] = {painter_point(&painter), painter_point(&painter)};
        RouteRequest request = {map_point(map, painter_open_tile(&painter)), goals,
                                query % 4 ? 1 : 2};
        for (size_t i = 0; i < LENGTH(planners); i++)
            REQUIRE(planner_route(&planners[i], workspace, &request, &routes[i], &(Error){0}) &&
                        routes[i].status == routes[0].status &&
                        nearly_equal(routes[i].cost, routes[0].cost),
                    "query %d, planner %zu: %.10g, not %.10g", query, i, routes[i].cost,
                    routes[0].cost);
        links += routes[0].links.count;
    }
    ck_assert_uint_gt(links, 0);
    for (size_t i = 0; i < LENGTH(planners); i++) {
        route_free(&routes[i]);
        planner_free(&planners[i]);
    }
    workspace_free(workspace);
    map_free(map);
}

// Rooms with a plain door in most doorways, so that the doors divide the ground of many locks.
TEST_EACH(doors_that_divide_a_zone_change_no_cost, 4)
{
    *seed = (uint64_t)_i;
    painter_start(&painter, 120, 120, false);
    for (int i = 0; i < 120 * 120; i++) {
        Point at = {i % 120, i / 120};
        Kind door = {random_below(seed, 4) ? DOOR : LOCK, .cost = 2, .toll = random_below(seed, 2)};
        door.name = door.feature == LOCK ? 1 + random_below(seed, 2) : NO_NAME;
        if (at.x % 8 == 7 || at.y % 8 == 7)
            painter_set(&painter, at, (at.x + at.y) % 8 == 2 ? door : (Kind){WALL});
    }
    for (Name name = 1; name <= 2; name++)
        painter_set(&painter, (Point){8 * (int)random_below(seed, 15), 56},
                    (Kind){KEY, .name = name, .cost = 2});
    compare_places_with_steps((Rules){_i % 2});
}
