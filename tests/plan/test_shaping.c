// Fields, vias, clearance, smoothing and straightening.
#include "plan/planner.h"
#include "support/field.h"
#include "support/model.h"
#include "support/test.h"

static ModelLevel level;
static Model *const model = &level.model;
static Map map;

static void make_random_map(uint64_t *seed)
{
    map_free(&map);
    model_random(model, seed, 300);
    model_level_number(&level);
    model_to_map(model, &map);
}

static Route plan(PlanOptions options, RouteRequest request)
{
    Planner planner;
    Workspace *workspace = workspace_new();
    Route route = {0};
    Error error = {0};
    options.fallback = (Fallback){true, true};
    REQUIRE(planner_init(&planner, &map, &options) &&
                planner_route(&planner, workspace, &request, &route, &error),
            "no route: %s", error.text);
    planner_free(&planner);
    workspace_free(workspace);
    return route;
}

TEST(a_field_holds_the_cost_of_solving_from_each_tile)
{
    static ModelCosts costs;
    for (uint64_t number = 0, seed = 0; number < 1500; seed = ++number) {
        make_random_map(&seed);
        Point ends[] = {model_random_point(model, &seed, false),
                        model_random_point(model, &seed, true)};
        Points goals = {ends, 1 + number % 2};
        Field field;
        REQUIRE(whole_field(&field, &map, model->rules, &model->held_names, towards(&goals)),
                "no field");
        for (int i = 0; i < 6; i++) {
            Point start = model_random_point(model, &seed, true);
            double value = field.costs[map_tile(&map, start)];
            model_flood(&level, model_level_start(&level, start),
                        (ModelSearch){.leaves_keys = true}, &costs);
            REQUIRE(nearly_equal(value, model_cost_to_any(model, &costs, &goals)), "map %d",
                    (int)number);
            if (map_has(&map, KEY))
                continue;
            Route route = plan((PlanOptions){model->rules, model->held_names},
                               (RouteRequest){start, ends, goals.count});
            REQUIRE(nearly_equal(value, route.status == REACHED ? route.cost : INFINITY), "map %d",
                    (int)number);
            route_free(&route);
        }
        field_free(&field);
    }
}

// Whether a segment touches a closed box. All coordinates are doubled, so that they are whole.
static bool touches(Point a, Point b, Point low, Point high)
{
    if (MAX(a.x, b.x) < low.x || MIN(a.x, b.x) > high.x || MAX(a.y, b.y) < low.y ||
        MIN(a.y, b.y) > high.y)
        return false;
    int left = 0;
    int right = 0;
    for (int corner = 0; corner < 4; corner++) {
        Point p = {corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y};
        int side = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
        left += side > 0;
        right += side < 0;
    }
    return left < 4 && right < 4;
}

static const char *fault_in_segment(const Route *route, Waypoint from, Waypoint to)
{
    EACH(const RouteEvent, key, &route->keys)
        if (key->step > from.step && key->step < to.step)
            return "skips a key";
    bool is_new = false;
    Point at = from.at;
    double dearest = model_tile(model, at)->cost;
    for (size_t step = from.step; step < to.step; step++) {
        is_new |= route->path.items[step] != route->path.items[from.step];
        at = point_step(at, route->path.items[step]);
        dearest = fmax(dearest, model_tile(model, at)->cost);
    }
    if (!point_equals(at, to.at))
        return "leaves the route";
    Point a = {2 * from.at.x, 2 * from.at.y};
    Point b = {2 * to.at.x, 2 * to.at.y};
    for (int i = 0; is_new && i < model->width * model->height; i++) {
        int x = 2 * (i % model->width);
        int y = 2 * (i / model->width);
        Point high = {x + 1, y + 1};
        const Kind *tile = &model->tiles[i];
        if (touches(a, b, (Point){x - 1, y - 1}, high) &&
            (tile->feature > KEY || tile->cost > dearest))
            return "touches a tile that it may not";
        if ((model->east[i].feature != FLOOR && touches(a, b, (Point){x + 1, y - 1}, high)) ||
            (model->south[i].feature != FLOOR && touches(a, b, (Point){x - 1, y + 1}, high)))
            return "touches a thin wall or a door";
    }
    return NULL;
}

TEST(no_smoothed_segment_touches_what_it_may_not)
{
    size_t slanted = 0;
    for (uint64_t number = 0, seed = 0; number < 8000; seed = ++number) {
        make_random_map(&seed);
        Point start = model_random_point(model, &seed, true);
        Point goal = model_random_point(model, &seed, true);
        Route route = plan((PlanOptions){model->rules, model->held_names, .smooth = true},
                           (RouteRequest){start, &goal, 1});
        const Waypoint *points = route.waypoints.items;
        REQUIRE(points[0].step == 0 && array_last(&route.waypoints).step == route.path.count,
                "map %d", (int)number);
        for (size_t i = 1; i < route.waypoints.count; i++) {
            const char *fault = fault_in_segment(&route, points[i - 1], points[i]);
            REQUIRE(!fault, "map %d: segment %zu %s", (int)number, i, fault);
            int dx = abs(points[i].at.x - points[i - 1].at.x);
            int dy = abs(points[i].at.y - points[i - 1].at.y);
            slanted += dx && dy && dx != dy;
        }
        route_free(&route);
    }
    ck_assert_uint_gt(slanted, 1000);
}

TEST(across_open_ground_a_route_turns_at_most_once)
{
    map_from_sketch(&map, "...............9/................/................/................/"
                          "................/................/................/................");
    for (uint64_t number = 0, seed = 0; number < 2000; number++) {
        int from = (int)random_below(&seed, 15 * 8);
        int to = (int)random_below(&seed, 15 * 8);
        Point goal = {to % 15, to / 15};
        PlanOptions options = {.rules.four_moves = number % 2, .method = (Method)(number % 3)};
        Route route = plan(options, (RouteRequest){{from % 15, from / 15}, &goal, 1});
        REQUIRE(route.waypoints.count <= 3, "%zu waypoints from %d to %d", route.waypoints.count,
                from, to);
        route_free(&route);
    }
}
