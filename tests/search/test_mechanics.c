// Random levels with every mechanic and option, in each space of the search, against the model.
#include "map/atlas.h"
#include "plan/planner.h"
#include "search/state/task_solver.h"
#include "support/model.h"
#include "support/test.h"

enum { ROUNDS = 8, LEVELS_A_ROUND = 500, MOST_VIAS = 3, MOST_GOALS = 3 };

typedef struct {
    ModelLevel level;
    Map map;
    PlanOptions options;
    Name collect_items[MODEL_KEYS];
    Point start;
    Point via_items[MOST_VIAS];
    Points vias;
    Point goal_items[MOST_GOALS];
    Points goals;
    uint32_t wanted; // the key tiles to collect

    Status status; // the model's answer
    double cost;
    Point closest;
} Trial;

static void deal_request(Trial *trial, uint64_t *seed)
{
    Model *model = &trial->level.model;
    if (!random_below(seed, 5)) {
        model->rules.turn_cost = random_below(seed, 2) ? 0.5 : 4;
        model->rules.has_facing = random_below(seed, 2);
        model->rules.facing = random_below(seed, DIRECTION_COUNT);
    }
    trial->options =
        (PlanOptions){model->rules, model->held_names, .fallback = {random_below(seed, 6), true},
                      .collect = {trial->collect_items}, .smooth = !random_below(seed, 4)};
    trial->options.within = random_below(seed, 6) ? 0 : random_below(seed, 40) / 10.0;
    trial->wanted = 0;
    for (Name name = 1; name <= MODEL_KEYS && !random_below(seed, name == 1 ? 4 : 2); name++) {
        trial->collect_items[trial->options.collect.count++] = name;
        for (int key = 0; key < trial->level.key_count; key++)
            trial->wanted |= (uint32_t)(trial->level.keys[key]->name == name) << key;
    }
    trial->start = model_random_point(model, seed, true);
    trial->vias =
        (Points){trial->via_items, random_below(seed, 4) ? 0 : 1 + random_below(seed, MOST_VIAS)};
    trial->goals = (Points){trial->goal_items, random_below(seed, 5) ? 1 : MOST_GOALS};
    trial->goals.count *= trial->options.collect.count == 0 || random_below(seed, 3);
    EACH(Point, via, &trial->vias)
        *via = model_random_point(model, seed, true);
    EACH(Point, goal, &trial->goals)
        *goal = model_random_point(model, seed, random_below(seed, 8));
}

static int64_t distance_to_goals(const Trial *trial, Point at)
{
    int64_t least = trial->goals.count ? INT64_MAX : 0;
    EACH(const Point, goal, &trial->goals)
        least = MIN(least, squared_distance(at, *goal));
    return least;
}

static bool has_done(const Trial *trial, ModelState state)
{
    return state.stage == trial->vias.count && !(trial->wanted & ~state.taken);
}

static bool has_arrived(const Trial *trial, ModelState state)
{
    return has_done(trial, state) &&
           sqrt((double)distance_to_goals(trial, state.at)) <= trial->options.within + 1e-9;
}

static double cheapest_arrival(const Trial *trial, const ModelStates *found)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < found->states.count; i++)
        if (has_arrived(trial, model_states_at(found, i)))
            least = fmin(least, found->costs.items[i]);
    return least;
}

static void find_closest(Trial *trial, const ModelStates *found)
{
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < found->states.count && trial->goals.count > 0; i++) {
        ModelState state = model_states_at(found, i);
        int64_t distance = distance_to_goals(trial, state.at);
        double cost = found->costs.items[i];
        bool ties = fabs(cost - trial->cost) <= 1e-11 * cost;
        bool wins = ties ? point_reading_order(&state.at, &trial->closest) < 0 : cost < trial->cost;
        if (has_done(trial, state) && (distance < least || (distance == least && wins))) {
            least = distance;
            trial->cost = cost;
            trial->closest = state.at;
        }
    }
    trial->status = least < INT64_MAX ? CLOSEST : NO_ROUTE;
}

static void ask_model(Trial *trial)
{
    ModelStates respecting = {0};
    ModelStates ignoring = {0};
    ModelState start = model_level_start(&trial->level, trial->start);
    model_level_explore(&trial->level, start, (ModelSearch){false, &trial->vias}, &respecting);
    trial->status = REACHED;
    trial->cost = cheapest_arrival(trial, &respecting);
    if (trial->cost == INFINITY && trial->options.fallback.doors) {
        model_level_explore(&trial->level, start, (ModelSearch){true, &trial->vias}, &ignoring);
        trial->status = LOCKED;
        trial->cost = cheapest_arrival(trial, &ignoring);
    }
    if (trial->cost == INFINITY)
        find_closest(trial, &respecting);
    model_states_free(&respecting);
    model_states_free(&ignoring);
}

// What is wrong with the route, or NULL.
static const char *fault_in(const Trial *trial, const Route *route)
{
    ModelState state = model_level_start(&trial->level, trial->start);
    double cost = 0;
    size_t stop_steps = route->path.count;
    for (size_t step = 0;; step++) {
        for (; state.stage < route->via_steps.count && route->via_steps.items[state.stage] == step;
             state.stage++)
            if (!point_equals(state.at, trial->vias.items[state.stage]))
                return "a via is not passed at its step";
        if (step == route->path.count)
            break;
        ModelMove move = model_level_step(&trial->level, state, route->path.items[step]);
        if (move.cost == INFINITY)
            return "an illegal step";
        stop_steps = move.barred ? MIN(stop_steps, step) : stop_steps;
        cost += move.cost;
        state = move.state;
    }
    if (!nearly_equal(cost, route->cost) || !point_equals(state.at, route->end) ||
        stop_steps != route->stop_steps)
        return "the replay is wrong";
    if ((stop_steps < route->path.count) != (route->status == LOCKED))
        return "a door stops the walker, or fails to";
    // With no whole route the legs go one by one, each as a route with no vias does.
    if (trial->vias.count > 0 && trial->status != REACHED)
        return route->status == REACHED ? "reached by legs, but not as a whole" : NULL;
    if (route->status != trial->status)
        return "wrong status";
    if (route->status == NO_ROUTE)
        return route->path.count ? "steps without a route" : NULL;
    if (!nearly_equal(cost, trial->cost))
        return "not the cheapest";
    if (route->status == CLOSEST)
        return has_done(trial, state) && point_equals(state.at, trial->closest)
                   ? NULL
                   : "not the closest tile";
    return has_arrived(trial, state) ? NULL : "it does not arrive";
}

static void deal_level(Trial *trial, uint64_t *seed, uint64_t number)
{
    model_level_random(&trial->level, seed, number % 25 ? 90 : MODEL_TILES);
    if (number % 3)
        model_level_add_things(&trial->level, seed);
    deal_request(trial, seed);
}

// Most go from the top of the hall to beyond its door, which takes both wings.
static void deal_wings(Trial *trial, uint64_t *seed, uint64_t number)
{
    model_level_wings(&trial->level, seed, 2);
    deal_request(trial, seed);
    trial->level.model.rules.turn_cost = trial->options.rules.turn_cost = 0;
    trial->vias.count = MIN(trial->vias.count, 1);
    if (number % 4) {
        trial->start = (Point){6, 0};
        trial->goals = (Points){trial->goal_items, 1};
        trial->goal_items[0] = (Point){6, trial->level.model.height - 1};
    }
}

// The wings as two maps of a game, with one name for their keys. Half end deep in a wing.
static void deal_game(Trial *trial, uint64_t *seed, uint64_t number)
{
    deal_wings(trial, seed, number);
    Model *model = &trial->level.model;
    for (int i = 0; i < model->width * model->height; i++)
        model->tiles[i].name -= model->tiles[i].name == 2;
    model_level_number(&trial->level);
    if (number % 2 && trial->goals.count > 0)
        trial->goal_items[0] = model_random_point(model, seed, true);
    trial->options.collect.count = trial->wanted = 0;
    trial->goals.count = MAX(trial->goals.count, 1);
    trial->options.within = 0; // which, like the closest tile, keeps to the goal's map
}

static void try_level(uint64_t number, void (*deal)(Trial *, uint64_t *, uint64_t),
                      Workspace *workspace, int statuses[STATUS_COUNT])
{
    static Trial trial;
    uint64_t seed = number;
    deal(&trial, &seed, number);
    model_to_map(&trial.level.model, &trial.map);
    MapPart halves[] = {{.box = {{0, 0}, {6, trial.map.height - 1}}},
                        {.box = {{7, 0}, {13, trial.map.height - 1}}}};
    Atlas atlas = {{halves, 2}, .by_corner = (const MapPart *[]){halves, halves + 1}};
    ask_model(&trial);
    trial.map.atlas = deal == deal_game && trial.status != CLOSEST ? &atlas : NULL;
    statuses[trial.status]++;

    Route route = {0};
    for (Space space = SPACE_ANY; space <= SPACE_STEPS; space++) {
        if (space == SPACE_LEGS && deal != deal_level) // wings have too many keys for it
            continue;
        Planner planner;
        Error error = {0};
        REQUIRE(planner_init(&planner, &trial.map, &trial.options), "no planner");
        task_solver_force(planner.solver, space);
        REQUIRE(number % 2 || (planner_prepare(&planner, (Workload){number % 4 ? 0 : 1 << 20}) &&
                               planner_share(&planner)),
                "not shared");
        RouteRequest request = {trial.start, trial.goals.items, trial.goals.count, trial.vias.items,
                                trial.vias.count};
        const char *fault = planner_route(&planner, workspace, &request, &route, &error)
                                ? fault_in(&trial, &route)
                                : "failed";
        REQUIRE(!fault, "level %d, space %d: %s (%s for %.12g, not %s for %.12g)", (int)number,
                space, fault, status_name(route.status), route.cost, status_name(trial.status),
                trial.cost);
        planner_free(&planner);
    }
    route_free(&route);
    map_free(&trial.map);
}

TEST_EACH(every_space_agrees_with_the_model, ROUNDS)
{
    Workspace *workspace = workspace_new();
    int statuses[STATUS_COUNT] = {0};
    for (int i = 0; i < LEVELS_A_ROUND; i++)
        try_level((uint64_t)_i * LEVELS_A_ROUND + (uint64_t)i, deal_level, workspace, statuses);
    for (Status status = REACHED; status <= NO_ROUTE; status++)
        ck_assert_int_gt(statuses[status], 5);
    workspace_free(workspace);
}

// These have doors that need some of several keys, closets, and parts to be solved apart.
TEST_EACH(every_space_agrees_with_the_model_on_two_dungeons, 2)
{
    Workspace *workspace = workspace_new();
    int statuses[STATUS_COUNT] = {0};
    for (uint64_t number = 0; number < 250; number++)
        try_level(number, _i ? deal_game : deal_wings, workspace, statuses);
    ck_assert_int_gt(statuses[REACHED], 100);
    ck_assert_int_gt(statuses[LOCKED], 5);
    workspace_free(workspace);
}
