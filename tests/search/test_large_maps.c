// Maps too large for the model, with the wide stretches and long slopes that small ones lack.
// Plain A*, which the model vouches for, is the judge.
#include "map/links.h"
#include "plan/planner.h"
#include "search/index.h"
#include "search/state/task_solver.h"
#include "support/model.h"
#include "support/test.h"

enum { SIDE = 200, QUERIES = 60 };

static Map map;

static void paint_disc(uint64_t *seed, Kind kind, Point middle, int radius)
{
    KindNumber number = 0;
    ck_assert(map_intern_kind(&map, kind, &number));
    int64_t lean = (int64_t)random_below(seed, 3) - 1;
    for (int y = MAX(middle.y - 2 * radius, 0); y < MIN(middle.y + 2 * radius, SIDE); y++)
        for (int x = MAX(middle.x - 2 * radius, 0); x < MIN(middle.x + 2 * radius, SIDE); x++)
            if (squared_distance((Point){x, y}, middle) + lean * (x - middle.x) * (y - middle.y) <
                radius * radius)
                map.tiles[map_tile(&map, (Point){x, y})] = (uint8_t)number;
}

static Point random_point(uint64_t *seed)
{
    int at = (int)random_below(seed, SIDE * SIDE);
    return (Point){at % SIDE, at / SIDE};
}

static void paint_map(uint64_t *seed, bool one_cost)
{
    ck_assert(map_init(&map, SIDE, SIDE, &(Error){0}));
    paint_disc(seed, (Kind){FLOOR, .cost = 2}, (Point){0, 0}, 3 * SIDE);
    for (int i = 0; i < 60; i++) {
        uint32_t cost = one_cost ? 0 : random_below(seed, 6);
        int radius = 2 + (int)random_below(seed, cost ? 30 : 14);
        paint_disc(seed, (Kind){cost ? FLOOR : WALL, .cost = cost}, random_point(seed), radius);
    }
}

static void paint(Point at, Kind kind)
{
    KindNumber number = 0;
    REQUIRE(map_intern_kind(&map, kind, &number), "no kind");
    REQUIRE(map_set_tile(&map, map_tile(&map, at), number), "no tile");
}

static void name_keys(void)
{
    for (int i = 0; i < 3; i++)
        ck_assert(map_intern_name(&map, (Span){&"abc"[i], 1}, &(Name){0}, &(Error){0}));
}

// Three walls right across, with doors, locks and drops in them, and keys on both sides.
static void add_fixtures(uint64_t *seed)
{
    name_keys();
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
            i >= 3 * SIDE ? random_point(seed) : (Point){i % SIDE, (1 + i / SIDE) * SIDE / 4};
        paint(at, kind);
    }
}

TEST_EACH(every_index_gives_the_costs_of_plain_a_star, 18)
{
    uint64_t seed = (uint64_t)_i;
    paint_map(&seed, _i % 2);
    if (_i >= 12)
        add_fixtures(&seed);
    Rules rules = {_i % 3 == 2, _i == 9 ? CUT_ONE : CUT_NEVER,
                   _i % 4 == 2 ? COST_MEAN : COST_ENTER};
    Planner planners[1 + INDEX_LANDMARKS + 1];
    for (size_t i = 0; i < LENGTH(planners); i++) {
        PlanOptions options = {rules, .method = i ? METHOD_AUTO : METHOD_ASTAR,
                               .fallback = {true, true}};
        ck_assert(planner_init(&planners[i], &map, &options, &(Error){0}));
        ck_assert(search_index_build(planners[i].index, i ? (IndexLevel)(i - 1) : INDEX_NONE));
        task_solver_force(planners[i].solver, (Space)(i % 4));
    }
    Workspace *workspace = workspace_new();
    Route routes[LENGTH(planners)] = {0};
    for (int query = 0; query < QUERIES; query++) {
        Point start = random_point(&seed);
        Point goal = random_point(&seed);
        for (size_t i = 0; i < LENGTH(planners) && !map_is_wall(&map, map_tile(&map, start)); i++) {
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
    map_free(&map);
}

static void add_mechanics(uint64_t *seed)
{
    const Kind doors[] = {{LOCK, .name = 1, .spends = true},
                          {GATE, .name = 2},
                          {GATE, .name = 2, .open = true},
                          {LOCK, .name = 3, .count = 2}};
    for (int i = 0; i < 3 * SIDE; i++) {
        Kind kind = i % 67 == 40 ? doors[random_below(seed, LENGTH(doors))] : (Kind){WALL};
        kind.cost = 2;
        paint((Point){i % SIDE, (1 + i / SIDE) * SIDE / 4}, kind);
    }
    const Kind items[] = {{KEY, .name = 1},  {KEY, .name = 1},    {KEY, .name = 3},
                          {KEY, .name = 3},  {SWITCH, .name = 2}, {LINK, .name = 1},
                          {LINK, .name = 1}, {WARP, .name = 1},   {LANDING, .name = 1}};
    for (size_t i = 0; i < LENGTH(items); i++) {
        Kind kind = items[i];
        kind.cost = 2;
        paint((Point){20 * (int)i + 10, 1 + 2 * (int)random_below(seed, SIDE / 2)}, kind);
    }
    ck_assert(map_pair_links(&map, &(Point){0}, &(Error){0}));
}

// A step at a time is the space that is closest to the model.
TEST_EACH(the_place_graph_gives_the_costs_of_single_steps, 12)
{
    uint64_t seed = (uint64_t)_i;
    paint_map(&seed, _i % 2);
    name_keys();
    add_mechanics(&seed);
    PlanOptions options = {{_i % 3 == 2}, .fallback = {true, true}};
    Planner planners[2];
    Route routes[LENGTH(planners)] = {0};
    for (size_t i = 0; i < LENGTH(planners); i++) {
        ck_assert(planner_init(&planners[i], &map, &options, &(Error){0}));
        task_solver_force(planners[i].solver, i ? SPACE_PLACES : SPACE_STEPS);
    }
    Workspace *workspace = workspace_new();
    for (int query = 0; query < 8; query++) {
        Point ends[] = {random_point(&seed), random_point(&seed), random_point(&seed)};
        RouteRequest request = {ends[0], &ends[1], 1, &ends[2], query % 4 == 0};
        if (map_is_wall(&map, map_tile(&map, ends[0])))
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
    map_free(&map);
}
