// Distances from walls, and routes with a clearance from a solver that is used again and again.
#include "core/solver.h"
#include "plan/wall_distance.h"
#include "support/model.h"
#include "support/test.h"

static Model model;
static Map map;

static void make_open_map(uint64_t *seed)
{
    model_random(&model, seed, MODEL_TILES);
    for (int i = 0; i < model.width * model.height; i++) {
        if (model.tiles[i].feature != FLOOR && random_below(seed, 6))
            model.tiles[i] = (Kind){FLOOR, .cost = 1};
        if (random_below(seed, 12))
            model.east[i] = model.south[i] = (Kind){FLOOR};
    }
    map_free(&map);
    model_to_map(&model, &map);
}

static uint32_t naive_distance(Point at, double radius)
{
    int64_t least = INT64_MAX;
    for (int i = 0; i < model.width * model.height; i++)
        if (model.tiles[i].feature == WALL)
            least = MIN(least, squared_distance(at, (Point){i % model.width, i / model.width}));
    return (double)least <= radius * radius ? (uint32_t)least : FAR_FROM_WALLS;
}

TEST(each_tile_of_a_box_gets_its_distance_from_the_nearest_wall)
{
    static const double RADII[] = {0.5, 1, 1.5, 2.3, 5, 1e6};
    for (uint64_t number = 0, seed = 0; number < 200; seed = ++number) {
        make_open_map(&seed);
        if (model.thin_walls)
            continue;
        double radius = RADII[number % LENGTH(RADII)];
        Point middle = model_random_point(&model, &seed, false);
        Box box = box_meet(box_grown((Box){middle, middle}, (int)(number % 9)), map_box(&map));
        uint32_t *squared = calloc(map.size, sizeof *squared);
        ck_assert(wall_distances_measure(squared, &map, box, radius));
        for (int i = 0; i < model.width * model.height; i++) {
            Point at = {i % model.width, i / model.width};
            REQUIRE(squared[map_tile(&map, at)] ==
                        (box_holds(box, at) ? naive_distance(at, radius) : 0),
                    "map %d is wrong at %d,%d", (int)number, at.x, at.y);
        }
        free(squared);
    }
}

static Route ask(Solver *solver, Point from, Point to)
{
    Workspace *workspace = workspace_new();
    Route route = {0};
    Error error = {0};
    REQUIRE(solver_admit(solver, &error) &&
                solver_route(solver, workspace, &(RouteQuestion){from, &to}, &route, &error),
            "no route: %s", error.text);
    workspace_free(workspace);
    return route;
}

static Route ask_afresh(const SolverOptions *options, Point from, Point to)
{
    Solver *solver = solver_open(&map, options, &(Error){0});
    Route route = ask(solver, from, to);
    solver_close(solver);
    return route;
}

static void change_somewhere(Solver *solver, uint64_t *seed)
{
    static const Feature FEATURES[] = {WALL, FLOOR, FLOOR, DOOR, LOCK, KEY};
    Point at = model_random_point(&model, seed, false);
    MapChange change = {.type = random_below(seed, 5) ? CHANGE_TILES : CHANGE_RESET,
                        .box = {at, at},
                        .kind = {FEATURES[random_below(seed, LENGTH(FEATURES))], .cost = 1},
                        .name = "new"};
    if (change.kind.feature != KEY && !random_below(seed, 5))
        change.type = CHANGE_EDGE;
    ck_assert(solver_change(solver, &change, &(Error){0}));
}

TEST(earlier_routes_and_changes_leave_no_trace)
{
    for (uint64_t number = 0, seed = 0; number < 60; seed = ++number) {
        make_open_map(&seed);
        SolverOptions options = {{model.rules, .fallback = {true, true}},
                                 .clearance = 1 + (double)(number % 3) * 0.7};
        Solver *solver = solver_open(&map, &options, &(Error){0});
        for (int query = 0; query < 30; query++) {
            if (query % 3 == 2)
                change_somewhere(solver, &seed);
            Point from = model_random_point(&model, &seed, false);
            Point to = model_random_point(&model, &seed, false);
            if (map_is_wall(&map, map_tile(&map, from)))
                continue;
            Route route = ask(solver, from, to);
            Route fresh = ask_afresh(&options, from, to);
            REQUIRE(route.status == fresh.status && nearly_equal(route.cost, fresh.cost),
                    "map %d, query %d costs %g, not %g", (int)number, query, route.cost,
                    fresh.cost);
            route_free(&route);
            route_free(&fresh);
        }
        solver_close(solver);
    }
}
