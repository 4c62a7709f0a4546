// Every search and index, on thousands of random maps, against the model's Dijkstra.
#include "plan/planner.h"
#include "search/index.h"
#include "search/state/task_solver.h"
#include "support/model.h"
#include "support/test.h"

enum { ROUNDS = 8, MAPS_A_ROUND = 1000, QUERIES_A_MAP = 4, MOST_GOALS = 12 };

static const struct {
    Method method;
    IndexLevel level;
    bool shares_goal;
} ENGINES[] = {
    {METHOD_ASTAR, INDEX_NONE, false},      {METHOD_TILES, INDEX_NONE, false},
    {METHOD_TILES, INDEX_LANDMARKS, false}, {METHOD_TILES, INDEX_NONE, true},
    {METHOD_AUTO, INDEX_NONE, false},       {METHOD_AUTO, INDEX_GRAPH, false},
    {METHOD_AUTO, INDEX_LANDMARKS, false},  {METHOD_AUTO, INDEX_GRAPH, true},
};

typedef struct {
    Point start;
    Point goal_items[MOST_GOALS];
    Points goals;
    Status status;
    double cost;
    Point closest;
} Question;

static void find_closest(const Model *model, const ModelCosts *costs, Question *question)
{
    int64_t least = INT64_MAX;
    for (int i = 0; i < model->width * model->height; i++) {
        Point at = {i % model->width, i / model->width};
        double cost = model_cost_to(model, costs, at);
        EACH(const Point, goal, &question->goals) {
            int64_t distance = squared_distance(at, *goal);
            if (cost < INFINITY &&
                (distance < least || (distance == least && cost < question->cost * (1 - 1e-11)))) {
                least = distance;
                question->cost = cost;
                question->closest = at;
            }
        }
    }
}

static void ask_model(const ModelLevel *level, Fallback fallback, uint64_t *seed,
                      Question *question)
{
    const Model *model = &level->model;
    static ModelCosts respecting;
    static ModelCosts ignoring;
    size_t count = random_below(seed, 4) ? 1 : 1 + random_below(seed, MOST_GOALS);
    question->start = model_random_point(model, seed, true);
    question->goals = (Points){question->goal_items, count, count};
    EACH(Point, goal, &question->goals)
        *goal = model_random_point(model, seed, random_below(seed, 4));

    ModelState start = model_level_start(level, question->start);
    model_flood(level, start, (ModelSearch){0}, &respecting);
    question->status = REACHED;
    question->cost = model_cost_to_any(model, &respecting, &question->goals);
    if (question->cost == INFINITY && fallback.doors) {
        model_flood(level, start, (ModelSearch){true, .leaves_keys = true}, &ignoring);
        question->status = LOCKED;
        question->cost = model_cost_to_any(model, &ignoring, &question->goals);
    }
    if (question->cost == INFINITY) {
        question->status = fallback.closest ? CLOSEST : NO_ROUTE;
        find_closest(model, &respecting, question);
    }
}

// What is wrong with the route, or NULL.
static const char *fault_in(const ModelLevel *level, const Question *question, const Route *route)
{
    if (route->status != question->status)
        return "wrong status";
    if (route->status == NO_ROUTE)
        return route->path.count ? "steps without a route" : NULL;
    ModelWalk walk = model_walk(level, model_level_start(level, question->start), &route->path);
    if (!nearly_equal(walk.cost, question->cost) || !nearly_equal(route->cost, walk.cost))
        return "wrong cost";
    if (!point_equals(walk.state.at, route->end) || !point_equals(walk.stop, route->stop) ||
        walk.stop_steps != route->stop_steps)
        return "wrong end or stop";
    if ((walk.stop_steps < route->path.count) != (route->status == LOCKED))
        return "a lock stops the walker, or fails to";
    if (route->status == CLOSEST)
        return point_equals(walk.state.at, question->closest) ? NULL : "not the closest tile";
    EACH(const Point, goal, &question->goals)
        if (point_equals(*goal, walk.state.at) && point_equals(*goal, route->to))
            return NULL;
    return "does not end on a goal";
}

static void try_map(uint64_t number, Workspace *workspace, Route *route, int statuses[STATUS_COUNT])
{
    static ModelLevel level;
    static Map map;
    Model *model = &level.model;
    uint64_t seed = number;
    model_random(model, &seed, number % 4 ? 150 : MODEL_TILES);
    model_level_number(&level);
    model_to_map(model, &map);
    PlanOptions options = {model->rules, model->held_names,
                           .fallback = {number % 7 != 0, number % 9 != 0}};
    Question questions[QUERIES_A_MAP];
    for (size_t i = 0; i < QUERIES_A_MAP; i++) {
        ask_model(&level, options.fallback, &seed, &questions[i]);
        statuses[questions[i].status]++;
    }

    for (size_t engine = 0; engine < LENGTH(ENGINES); engine++) {
        Planner planner;
        Error error = {0};
        options.method = ENGINES[engine].method;
        REQUIRE(planner_init(&planner, &map, &options) &&
                    search_index_build(planner.index, ENGINES[engine].level),
                "no planner");
        Walker walker = {0};
        REQUIRE(walker_init(&walker, &planner.mechanics, &model->held_names) &&
                    (number % 2 || search_index_learn_locks(planner.index, &walker)),
                "no memory");
        walker_free(&walker);
        // Each space of the search over states is tried with two of the engines.
        task_solver_force(planner.solver, (Space)(engine % 4));
        for (const Question *question = questions; question < questions + QUERIES_A_MAP;
             question++) {
            const Point *goals = question->goals.items;
            Workload shared = {.goals = &(Tiles){&(Tile){map_tile(&map, *goals)}, 1},
                               .goal_queries = SIZE_MAX};
            REQUIRE(!ENGINES[engine].shares_goal || planner_prepare(&planner, shared), "no tree");
            RouteRequest request = {question->start, goals, question->goals.count};
            const char *fault = planner_route(&planner, workspace, &request, route, &error)
                                    ? fault_in(&level, question, route)
                                    : "failed";
            REQUIRE(!fault, "map %d, engine %zu, from %d,%d: %s (%s for %.12g, not %s for %.12g)",
                    (int)number, engine, question->start.x, question->start.y, fault,
                    status_name(route->status), route->cost, status_name(question->status),
                    question->cost);
        }
        planner_free(&planner);
    }
    map_free(&map);
}

TEST_EACH(every_search_agrees_with_the_model, ROUNDS)
{
    Workspace *workspace = workspace_new();
    Route route = {0};
    int statuses[STATUS_COUNT] = {0};
    for (int i = 0; i < MAPS_A_ROUND; i++)
        try_map((uint64_t)_i * MAPS_A_ROUND + (uint64_t)i, workspace, &route, statuses);
    for (Status status = REACHED; status <= NO_ROUTE; status++)
        ck_assert_int_gt(statuses[status], 30);
    route_free(&route);
    workspace_free(workspace);
}

TEST(the_move_table_allows_exactly_the_steps_of_the_model)
{
    static Model model;
    static Map map;
    for (uint64_t number = 0; number < 2000; number++) {
        uint64_t seed = number;
        model_random(&model, &seed, 150);
        model_to_map(&model, &map);
        MoveTable table;
        REQUIRE(move_table_build(&table, &map, model.rules), "no move table");
        for (int i = 0; i < model.width * model.height * DIRECTION_COUNT; i++) {
            Point at = {i / DIRECTION_COUNT % model.width, i / DIRECTION_COUNT / model.width};
            Direction way = (Direction)(i % DIRECTION_COUNT);
            REQUIRE(move_table_allows(&table, map_tile(&map, at), way) ==
                        (model_move_cost(&model, at, way) < INFINITY),
                    "map %d: %s from %d,%d", (int)number, direction_name(way), at.x, at.y);
        }
        move_table_free(&table);
        map_free(&map);
    }
}
