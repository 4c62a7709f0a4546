#include "chase/chase.h"
#include "core/solver.h"
#include "support/model.h"
#include "support/test.h"

enum { MOST_PURSUERS = 12 };

static ModelLevel level;
static Model *const model = &level.model;
static Map map;
static Solver *solver;

static void start_chase(Chase *chase, PlanOptions plan, ChaseOptions options, Points starts,
                        Point *target)
{
    Error error = {0};
    plan.fallback = (Fallback){true, true};
    solver =
        solver_open(&map, &(SolverOptions){plan, .starts = starts, .goals = {target, 1}}, &error);
    REQUIRE(solver && solver_chase(solver, &options, chase, &error), "%s", error.text);
}

static void end_chase(Chase *chase)
{
    chase_free(chase);
    solver_close(solver);
    map_free(&map);
}

// A walker on that tile, with the agent's keys.
static ModelState state_of(const Agent *agent, Point at)
{
    ModelState state = model_level_start(&level, at);
    for (int key = 0; key < level.key_count; key++)
        state.taken |= (uint32_t)bits_test(agent->walker.inventory, level.keys[key]->name - 1)
                       << key;
    return state;
}

static ModelWalk walk_from(Point from, const Path *path)
{
    return model_walk(&level, model_level_start(&level, from), path);
}

// An agent stays put or takes one legal step, and then rests for what that cost.
static void check_move(const Agent *before, const Agent *after, int number)
{
    if (point_equals(before->at, after->at)) {
        REQUIRE(after->resting == MAX(before->resting - 1, 0), "map %d: rests wrongly", number);
        return;
    }
    Direction way = direction_towards(before->at, after->at);
    ModelMove move = model_level_step(&level, state_of(before, before->at), way);
    double cost = move.barred ? INFINITY : move.cost;
    REQUIRE(point_equals(point_step(before->at, way), after->at) && cost < INFINITY &&
                before->resting == 0 && after->resting + 1 == MAX(lround(cost), 1),
            "map %d: illegal step from %d,%d", number, before->at.x, before->at.y);
}

static bool holds_the_same(const Agent *agent, const ModelState *state)
{
    bool same = true;
    for (Name name = 1; name <= MODEL_KEYS; name++)
        same &= bits_test(agent->walker.inventory, name - 1) ==
                (model_level_keys_held(&level, state, name) > 0);
    return same;
}

static void check_pursuers(const Chase *chase, const Agent *before, int number)
{
    bool caught = false;
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        const Pursuer *pursuer = &chase->pursuers[i];
        Point at = pursuer->agent.at;
        check_move(&before[i], &pursuer->agent, number);
        Path walked = {pursuer->plan.path.items, pursuer->walked};
        REQUIRE(point_equals(walk_from(pursuer->plan.from, &walked).state.at, at),
                "map %d: out of step with its directions", number);
        ModelWalk trail = walk_from(pursuer->agent.from, &pursuer->agent.trail);
        REQUIRE(point_equals(trail.stop, at) && holds_the_same(&pursuer->agent, &trail.state),
                "map %d: wrong trail or keys", number);
        for (size_t j = 0; chase->options.no_overlap && j < i; j++) {
            Point other = chase->pursuers[j].agent.at;
            bool swapped = point_equals(at, before[j].at) && point_equals(other, before[i].at);
            REQUIRE(!point_equals(at, other) && !swapped, "map %d: overlap", number);
        }
        caught |= point_equals(at, chase->target.at);
    }
    REQUIRE(chase->caught == caught, "map %d: wrong about the catch", number);
}

static void check_plan(const Chase *chase, const Pursuer *pursuer, const Agent *before, int number)
{
    static ModelCosts costs;
    model_flood(&level, state_of(before, before->at), (ModelSearch){0}, &costs);
    double best = model_cost_to(model, &costs, chase->target.at);
    double cost = walk_from(pursuer->plan.from, &pursuer->plan.path).cost -
                  walk_from(pursuer->plan.from,
                            &(Path){pursuer->plan.path.items,
                                    pursuer->walked - !point_equals(before->at, pursuer->agent.at)})
                      .cost;
    REQUIRE(nearly_equal(pursuer->plan.status == REACHED ? cost : INFINITY, best),
            "map %d: a plan is not the cheapest", number);
}

static void place_pursuers(Points *starts, uint64_t *seed)
{
    for (uint32_t tries = 1 + random_below(seed, 2 * MOST_PURSUERS); tries > 0; tries--) {
        Point at = model_random_point(model, seed, true);
        bool free_tile = starts->count < MOST_PURSUERS;
        EACH(const Point, start, starts)
            free_tile &= !point_equals(*start, at);
        if (free_tile)
            starts->items[starts->count++] = at;
    }
}

TEST(no_pursuer_makes_an_illegal_step_or_leaves_its_directions)
{
    int catches = 0;
    for (int number = 0; number < 1500; number++) {
        uint64_t seed = (uint64_t)number;
        model_random(model, &seed, 300);
        model_level_number(&level);
        model_to_map(model, &map);
        Point places[MOST_PURSUERS];
        Points starts = {places};
        place_pursuers(&starts, &seed);
        REQUIRE(starts.count > 0, "map %d: no pursuer", number);
        ChaseOptions options = {1 + number % 5, number % 2, number % 3 == 0, number % 7 < 3, true};
        Chase chase;
        Error error = {0};
        Point target = model_random_point(model, &seed, number % 11);
        start_chase(&chase, (PlanOptions){model->rules, model->held_names}, options, starts,
                    &target);
        while (!chase.caught && chase.tick < 25) {
            Agent before[MOST_PURSUERS] = {0};
            Agent target_before = chase.target;
            Word keys[MOST_PURSUERS + 1] = {[MOST_PURSUERS] = chase.target.walker.inventory[0]};
            target_before.walker.inventory = &keys[MOST_PURSUERS];
            for (size_t i = 0; i < starts.count; i++) {
                before[i] = chase.pursuers[i].agent;
                keys[i] = before[i].walker.inventory[0];
                before[i].walker.inventory = &keys[i];
            }
            TargetMove move = {TARGET_STEPS, random_below(&seed, DIRECTION_COUNT)};
            REQUIRE(chase_tick(&chase, &move, &error), "%s", error.text);
            check_move(&target_before, &chase.target, number);
            check_pursuers(&chase, before, number);
            if (chase.pursuers[starts.count - 1].planned &&
                !chase.pursuers[starts.count - 1].is_on_detour)
                check_plan(&chase, &chase.pursuers[starts.count - 1], &before[starts.count - 1],
                           number);
        }
        catches += chase.caught;
        end_chase(&chase);
    }
    ck_assert_int_gt(catches, 300);
}

// Walls at random make corridors and dead ends. Only the first pursuer starts on a key.
static void sketch_warren(char *sketch, uint64_t *seed, int pursuers)
{
    enum { WIDTH = 9, HEIGHT = 6 };
    for (int i = 0; i < (WIDTH + 1) * HEIGHT; i++)
        sketch[i] = ".#/"[i % (WIDTH + 1) == WIDTH ? 2 : random_below(seed, 100) < 36];
    sketch[(WIDTH + 1) * HEIGHT - 1] = '\0';
    memcpy(sketch + WIDTH - 3, ".AG", 3);
    memcpy(sketch + 2 * WIDTH - 1, "##", 2);
    for (int placed = 0; placed <= pursuers;) {
        char *tile = &sketch[random_below(seed, (WIDTH + 1) * HEIGHT - 1)];
        if (*tile == '.')
            *tile = placed++ ? 'S' : 'a';
    }
}

// Whether the tiles that the first pursuer can walk to have two junctions, and so room to pass.
static bool has_room_to_pass(const Chase *chase)
{
    const Pursuer *first = &chase->pursuers[0];
    Point at = first->plan.from;
    int junctions = 0;
    for (size_t i = 0; first->plan.status == REACHED && i + 2 < first->plan.path.count; i++) {
        int ways = 0;
        for (Direction side = NORTH; side <= WEST; side += 2)
            ways += !map_is_wall(&map, map_tile(&map, point_step(at, side)));
        junctions += ways > 2;
        at = point_step(at, first->plan.path.items[i]);
    }
    return junctions >= 2;
}

TEST_EACH(pursuers_that_may_not_overlap_give_way_until_one_arrives, 3)
{
    int trials = 0;
    for (uint64_t number = 0; number < 1500; number++) {
        char sketch[64];
        uint64_t seed = number;
        sketch_warren(sketch, &seed, 2 + _i);
        map_from_sketch(&map, sketch);
        ChaseOptions options = {
            .replan = 1 + (long)(number % 7), .stagger = true, .no_overlap = true};
        Chase chase;
        start_chase(&chase, (PlanOptions){.rules.four_moves = number % 2}, options, map.starts,
                    map.goals.items);
        bool is_fair = has_room_to_pass(&chase);
        while (is_fair && !chase.caught && chase.tick < 200)
            REQUIRE(chase_tick(&chase, NULL, &(Error){0}), "%s failed", sketch);
        REQUIRE(chase.caught == is_fair && chase.overlaps == 0, "no catch in %s (%d)", sketch,
                (int)number);
        trials += is_fair;
        end_chase(&chase);
    }
    ck_assert_int_gt(trials, 500);
}

TEST(a_plan_is_kept_while_the_target_stands_still)
{
    map_from_sketch(&map, "a........S......../################A#/.................G");
    Chase chase;
    start_chase(&chase, (PlanOptions){0}, (ChaseOptions){.replan = 1}, map.starts, map.goals.items);
    while (!chase.caught)
        ck_assert(chase_tick(&chase, NULL, &(Error){0}));
    ck_assert_int_eq(chase.tick, 28);
    ck_assert_uint_eq(chase.worst_tick_work, 0);
    end_chase(&chase);
}

TEST_EACH(timers_are_staggered_evenly_or_not_at_all, 2)
{
    map_from_sketch(&map, "SSSSSSSSSS#G");
    ChaseOptions options = {.replan = 5, .stagger = _i};
    Chase chase;
    start_chase(&chase, (PlanOptions){0}, options, map.starts, map.goals.items);
    ck_assert_uint_eq(chase.plans, 10);
    while (chase.tick < 10) {
        uint64_t before = chase.plans;
        ck_assert(chase_tick(&chase, NULL, &(Error){0}));
        ck_assert_uint_eq(chase.plans - before, _i ? 2 : chase.tick % 5 ? 0 : 10);
    }
    end_chase(&chase);
}

TEST(a_fleeing_target_passes_a_dead_end_by)
{
    map_from_sketch(&map, "S..G./###.#/###.#/###.#/###.#/###.#");
    ChaseOptions options = {.replan = 1, .flee = true};
    Chase chase;
    start_chase(&chase, (PlanOptions){0}, options, map.starts, map.goals.items);
    while (!chase.caught)
        ck_assert(chase_tick(&chase, NULL, &(Error){0}));
    ck_assert_int_eq(chase.target.at.y, 5);
    end_chase(&chase);
}
