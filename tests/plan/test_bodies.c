// Walkers with a size or a dislike of walls, against the model's small walker on each of their
// tiles.
#include "core/solver.h"
#include "support/model.h"
#include "support/test.h"

static ModelLevel level;
static Model *const model = &level.model;
static Body body;

static int tile_count(void)
{
    return body.size.x * body.size.y;
}

static Point covered(Point place, int number)
{
    return (Point){place.x + number % body.size.x, place.y + number / body.size.x};
}

static bool covers(Point place, Point tile)
{
    return box_holds((Box){place, covered(place, tile_count() - 1)}, tile);
}

static bool fits(Point place)
{
    for (int i = 0; i < tile_count(); i++) {
        Point at = covered(place, i);
        if (!model_holds(model, at) || model_tile(model, at)->feature == WALL)
            return false;
        Point beyond = point_step(at, SOUTHEAST);
        if (covers(place, beyond) && model_has_post(model, at, beyond))
            return false;
        for (Direction side = NORTH; side <= WEST; side += 6)
            if (covers(place, point_step(at, side)) &&
                model_edge(model, at, point_step(at, side))->feature == WALL)
                return false;
    }
    return true;
}

static ModelState stand(Point place)
{
    ModelState state = model_level_start(&level, place);
    for (int i = 0; i < tile_count(); i++)
        state.taken |= model_level_start(&level, covered(place, i)).taken;
    return state;
}

// All its tiles pass their doors with the keys that it had before the step.
static ModelMove step(ModelState state, Direction way)
{
    ModelMove whole = {0, false, state};
    whole.state.at = point_step(state.at, way);
    for (int i = 0; i < tile_count(); i++) {
        ModelState part = state;
        part.at = covered(state.at, i);
        part.paid = whole.state.paid;
        ModelMove move = model_level_step(&level, part, way);
        whole.cost = fmax(whole.cost, move.cost);
        whole.barred |= move.barred;
        Point beside = point_step(part.at, turned(way, 2));
        if (!is_diagonal(way) && covers(state.at, beside))
            whole.barred |= model_has_post(model, part.at, point_step(beside, way));
        whole.state.paid = move.state.paid;
        whole.state.taken |= move.state.taken;
        if (!covers(state.at, move.state.at))
            whole.state.flipped ^= move.state.flipped ^ state.flipped;
    }
    whole.cost = whole.barred || !fits(whole.state.at) ? INFINITY : whole.cost;
    return whole;
}

static double cheapest(Point place, Point goal)
{
    Interner states = {0};
    ARRAY(double) costs = {0};
    ModelState start = stand(place);
    REQUIRE(interner_add_bytes(&states, &start, sizeof start) == 0 && array_push(&costs, 0),
            "no memory");
    double least = INFINITY;
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t i = 0; i < states.count; i++) {
            ModelState state = *(const ModelState *)interner_key(&states, i);
            least = covers(state.at, goal) ? fmin(least, costs.items[i]) : least;
            for (Direction way = NORTH; way <= NORTHWEST && costs.items[i] < least; way++) {
                ModelMove move = step(state, way);
                if (move.cost == INFINITY)
                    continue;
                uint32_t next = interner_add_bytes(&states, &move.state, sizeof state);
                REQUIRE(next < costs.count || array_push(&costs, INFINITY), "no memory");
                if (costs.items[i] + move.cost < costs.items[next] - 1e-9) {
                    costs.items[next] = costs.items[i] + move.cost;
                    improved |= next < i;
                }
            }
        }
    }
    interner_free(&states);
    free(costs.items);
    return least;
}

static void add_wall_costs(void)
{
    for (int i = 0; i < model->width * model->height; i++) {
        double nearest = INFINITY;
        for (int wall = 0; wall < model->width * model->height; wall++) {
            int dx = i % model->width - wall % model->width;
            int dy = i / model->width - wall / model->width;
            if (model->tiles[wall].feature == WALL)
                nearest = fmin(nearest, sqrt(dx * dx + dy * dy));
        }
        if (nearest <= body.avoid_walls)
            model->tiles[i].cost += body.avoid_walls + 1 - floor(nearest);
    }
}

// Leaves room to move, and only what a tile-by-tile reading of the rules settles.
static void make_level(uint64_t *seed)
{
    model_level_random(&level, seed, 120);
    for (int i = 0; i < model->width * model->height; i++) {
        Kind *tile = &model->tiles[i];
        bool is_link = tile->feature >= LINK && tile->feature <= WARP;
        if (is_link ||
            (tile->feature >= ONEWAY && random_below(seed, tile->feature == WALL ? 5 : 2)))
            *tile = (Kind){FLOOR, .cost = 1};
        Kind *edges[] = {&model->east[i], &model->south[i]};
        for (size_t side = 0; side < LENGTH(edges); side++)
            if (is_door(edges[side]) || random_below(seed, 4))
                *edges[side] = (Kind){FLOOR};
    }
    model->rules.step_cost = COST_ENTER;
    model->rules.turn_cost = 0;
    model->rules.corners = model->thin_walls ? CUT_NEVER : model->rules.corners;
    model->rules.diagonal_cost = (double[]){0, 1, 1.5, 2}[random_below(seed, 4)];
    body.size = (Point){1 + (int)random_below(seed, 3), 1 + (int)random_below(seed, 3)};
    body.avoid_walls = model->thin_walls ? 0 : (int)random_below(seed, 3);
    model_level_number(&level);
}

TEST(a_large_walker_pays_what_its_tiles_would)
{
    int reached = 0;
    for (uint64_t number = 0, seed = 0; number < 2500; seed = ++number) {
        make_level(&seed);
        Point start = model_random_point(model, &seed, true);
        Point goal = model_random_point(model, &seed, true);
        if (!fits(start))
            continue;
        Map map = {0};
        model_to_map(model, &map);
        add_wall_costs();
        SolverOptions options = {{model->rules, model->held_names}, .body = body};
        Error error = {0};
        Solver *solver = solver_open(&map, &options, &error);
        Workspace *workspace = workspace_new();
        Route route = {0};
        REQUIRE(solver && solver_admit(solver, &error), "level %d", (int)number);
        // A walker that covers two one-way tiles of different ways is stuck, so it is put
        // elsewhere.
        bool is_placed =
            solver_route(solver, workspace, &(RouteQuestion){start, &goal}, &route, &error) &&
            point_equals(route.from, start);
        double cost = route.status == REACHED ? route.cost : INFINITY;
        double best = cheapest(start, goal);
        REQUIRE(is_placed ? nearly_equal(cost, best) : best == 0 || best == INFINITY,
                "level %d costs %g, not %g", (int)number, cost, best);
        REQUIRE(!is_placed || point_equals(route.to, goal), "level %d: wrong goal", (int)number);
        reached += is_placed && cost < INFINITY && route.path.count > 0;
        route_free(&route);
        workspace_free(workspace);
        solver_close(solver);
        map_free(&map);
    }
    ck_assert_int_gt(reached, 300);
}
