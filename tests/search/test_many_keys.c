// Levels with more key names than brute force could check, whose answers can be worked out.
#include "audit/audit.h"
#include "base/number.h"
#include "plan/planner.h"
#include "support/test.h"

static Map map;
static Route route;
static Error error;
static PlanOptions wanted = {.fallback = {true, true}};

static void paint(int x, int y, Feature feature, int name)
{
    Kind kind = {feature, feature == ONEWAY ? SOUTH : NORTH, .cost = 1};
    if (feature_has_name(feature))
        ck_assert(map_intern_name(&map, span_of(number_text(name).text), &kind.name, &error));
    KindNumber number = 0;
    REQUIRE(map_intern_kind(&map, kind, &number), "no kind");
    REQUIRE(map_set_tile(&map, map_tile(&map, (Point){x, y}), number), "no tile");
}

static void paint_floor(int width, int height)
{
    for (int i = 0; i < width * height; i++)
        paint(i % width, i / width, FLOOR, 0);
}

static bool solve(Point start, const Point *goals, size_t goal_count)
{
    Planner planner;
    Workspace *workspace = workspace_new();
    ck_assert(planner_init(&planner, &map, &wanted));
    bool solved = planner_route(&planner, workspace, &(RouteRequest){start, goals, goal_count},
                                &route, &error);
    workspace_free(workspace);
    planner_free(&planner);
    return solved;
}

TEST(a_chain_of_1000_names_is_walked_back_and_forth)
{
    // Each key lies just beyond the lock before it, at the other end of the corridor from its own.
    enum { NAMES = 1000, MIDDLE = 2 * NAMES };
    ck_assert(map_init(&map, 2 * MIDDLE, 1, &error));
    paint_floor(2 * MIDDLE, 1);
    int at = MIDDLE;
    int cost = 0;
    for (int name = 0; name <= NAMES; name++) {
        int side = name % 2 ? 1 : -1;
        int key = MIDDLE + side * (2 + name / 2 * 2 + name % 2 * 2);
        cost += abs(key - at);
        at = key;
        if (name > 0)
            paint(key - side, 0, LOCK, name - 1);
        if (name < NAMES)
            paint(key, 0, KEY, name);
    }
    ck_assert(solve((Point){MIDDLE, 0}, &(Point){at, 0}, 1));
    ck_assert_int_eq(route.status, REACHED);
    ck_assert_uint_eq(route.keys.count, NAMES);
    ck_assert_double_eq(route.cost, cost);
}

// A hall with keys strewn about, and below it a shaft that holds `locks` of their locks.
static Point paint_hall(int keys, int locks)
{
    enum { SIDE = 60 };
    uint64_t seed = 1;
    ck_assert(map_init(&map, SIDE, SIDE + (size_t)locks + 2, &error));
    paint_floor(SIDE, SIDE);
    for (int name = 0; name < keys; name++)
        paint(name % (SIDE - 1) + 1, name / (SIDE - 1) + 4 * (int)random_below(&seed, SIDE / 4 - 1),
              KEY, name);
    paint(0, SIDE, FLOOR, 0);
    for (int name = 0; name < locks; name++)
        paint(0, SIDE + 1 + name, LOCK, name);
    paint(0, SIDE + 1 + locks, FLOOR, 0);
    return (Point){0, SIDE + 1 + locks};
}

TEST(keys_to_empty_closets_are_left_out_of_the_search)
{
    Point goal = paint_hall(29, 1);
    for (int name = 1; name < 29; name++) {
        paint(2 * name, 60, LOCK, name);
        paint(2 * name, 61, FLOOR, 0);
    }
    ck_assert(solve((Point){59, 0}, &goal, 1));
    ck_assert_int_eq(route.status, REACHED);
    ck_assert_uint_eq(route.doors.count, 1);
}

TEST(twenty_keys_in_any_order_cost_what_trying_every_order_does)
{
    enum { KEYS = 20 };
    wanted.rules.four_moves = true;
    Point goal = paint_hall(KEYS, KEYS);
    ck_assert(solve((Point){0, 0}, &goal, 1));
    ck_assert(route.status == REACHED && !route.approximate);

    // Held and Karp's table: the least steps past a set of keys, ending on each of them.
    const RouteEvent *keys = route.keys.items;
    uint16_t(*least)[KEYS] = memory_alloc(1 << KEYS, sizeof *least);
    int best = INT32_MAX;
    for (uint32_t set = 1; set < 1 << KEYS; set++) {
        for (Word ends = set; ends;) {
            unsigned last = word_take_lowest(&ends);
            Point at = keys[last].at;
            uint32_t before = set ^ 1U << last;
            int steps = before ? INT32_MAX : at.x + at.y;
            for (Word rest = before; rest;) {
                unsigned key = word_take_lowest(&rest);
                steps = MIN(steps, least[before][key] + abs(keys[key].at.x - at.x) +
                                       abs(keys[key].at.y - at.y));
            }
            least[set][last] = (uint16_t)steps;
            best = set == (1 << KEYS) - 1 ? MIN(best, steps + at.x + goal.y - at.y) : best;
        }
    }
    free(least);
    ck_assert_double_eq(route.cost, best);
}

// As paint_hall(), with switches and gates.
static Point paint_switch_hall(int switches, int gates)
{
    Point goal = {0, 61 + gates};
    ck_assert(map_init(&map, 60, (size_t)goal.y + 1, &error));
    paint_floor(60, 60);
    paint(0, 60, FLOOR, 0);
    paint(0, goal.y, FLOOR, 0);
    for (int name = 0; name < switches; name++)
        paint(3 + name * 37 % 53, 2 + 2 * (name * 11 % 27), SWITCH, name);
    for (int name = 0; name < gates; name++)
        paint(0, 61 + name, GATE, name);
    return goal;
}

TEST(switches_for_empty_closets_are_left_out_of_the_search)
{
    Point goal = paint_switch_hall(29, 3);
    for (int name = 3; name < 29; name++) {
        paint(2 * name, 60, GATE, name);
        paint(2 * name, 61, FLOOR, 0);
    }
    ck_assert(solve((Point){59, 0}, &goal, 1));
    ck_assert_int_eq(route.status, REACHED);
    ck_assert_uint_eq(route.doors.count, 3);
}

TEST(twenty_switches_in_any_order_cost_what_twenty_keys_do)
{
    Point goal = paint_switch_hall(20, 20);
    ck_assert(solve((Point){0, 0}, &goal, 1));
    double with_switches = route.cost;
    for (int number = FIRST_FREE_KIND; number < map.kind_count; number++) {
        Feature *feature = &map.kinds[number].feature;
        *feature = *feature == SWITCH ? KEY : *feature == GATE ? LOCK : *feature;
    }
    map.features |= 1U << KEY | 1U << LOCK;
    ck_assert(solve((Point){0, 0}, &goal, 1));
    ck_assert(route.status == REACHED && route.keys.count == 20);
    ck_assert_double_eq_tol(with_switches, route.cost, 1e-9);
}

TEST(a_door_that_needs_half_of_the_coins_takes_those_on_the_way)
{
    // Twenty lie down the west wall, and twenty more are strewn about.
    Point goal = paint_hall(0, 1);
    for (int coin = 0; coin < 20; coin++) {
        paint(1, 2 + 2 * coin, KEY, 0);
        paint(4 + coin * 37 % 53, 2 + 2 * (coin * 11 % 27), KEY, 0);
    }
    KindNumber door = 0;
    ck_assert(map_intern_kind(&map, (Kind){LOCK, .name = 1, .count = 20, .cost = 1}, &door));
    ck_assert(map_set_tile(&map, map_tile(&map, (Point){0, 61}), door));
    wanted.rules.four_moves = true;
    ck_assert(solve((Point){0, 0}, &goal, 1));
    ck_assert_uint_eq(route.keys.count, 20);
    ck_assert_double_eq(route.cost, goal.y + 2);
}

TEST(a_hopeless_search_is_refused_with_a_remedy)
{
    Point goal = paint_hall(200, 200);
    ck_assert(!solve((Point){0, 0}, &goal, 1));
    ck_assert_int_eq(error.code, ERROR_BUDGET);
    ck_assert_ptr_nonnull(strstr(error.text, "4194304"));
    ck_assert_ptr_nonnull(strstr(error.text, "200 keys that may be fetched in many orders"));
    ck_assert_ptr_nonnull(strstr(error.text, SETTING_APPROXIMATE));
}

TEST(an_approximate_route_is_legal_and_near_its_bound)
{
    wanted.approximate = true;
    Point goal = paint_hall(200, 200);
    ck_assert(solve((Point){0, 0}, &goal, 1));
    ck_assert(route.status == REACHED && route.approximate);
    ck_assert(point_equals(route.stop, goal));
    ck_assert_double_le(route.at_least, route.cost);
    ck_assert_double_le(route.cost, 1.1 * route.at_least);
}

static bool audit(Point goal, Audit *found)
{
    AuditOptions options = {.starts = &(Points){&(Point){0, 0}, 1}, .goals = &(Points){&goal, 1}};
    return audit_level(found, &map, &options, &error);
}

TEST(whether_such_a_level_can_be_won_takes_no_search)
{
    Audit found = {0};
    ck_assert(audit(paint_hall(50, 50), &found));
    ck_assert_uint_eq(found.findings.count, 0);
    audit_free(&found);
}

TEST(past_the_budget_locked_out_lists_enough_doors)
{
    // Each name locks the shaft twice, and its key is in a closet whose own lock has none. So the
    // best is a closet for each name, and there are too many smaller sets to rule out.
    enum { NAMES = 14 };
    Point goal = paint_hall(0, 2 * NAMES);
    for (int i = 0; i < 2 * NAMES; i++) {
        paint(0, 61 + i, LOCK, i % NAMES);
        paint(2 * i + 2, 60, LOCK, 2 * NAMES);
        paint(2 * i + 2, 61, KEY, i % NAMES);
    }
    Audit found = {0};
    ck_assert(audit(goal, &found));
    ck_assert_int_eq(found.findings.items[0].kind, FINDING_LOCKED_OUT);
    ck_assert_uint_ge(found.findings.items[0].doors.count, NAMES);
    ck_assert(!found.findings.items[0].fewest);
    audit_free(&found);
}

TEST(the_nearest_of_very_many_goals_is_found)
{
    static Point goals[1000];
    ck_assert(map_init(&map, 100, 20, &error));
    paint_floor(100, 20);
    for (int i = 0; i < 1000; i++)
        goals[i] = (Point){i % 100, 10 + i / 100};
    ck_assert(solve((Point){42, 3}, goals, LENGTH(goals)));
    ck_assert(point_equals(route.to, (Point){42, 10}));
}

TEST(coins_too_many_for_a_graph_are_collected_nearest_first)
{
    enum { SIDE = 700, COINS = 3000 };
    uint64_t seed = 1;
    ck_assert(map_init(&map, SIDE, SIDE, &error));
    paint_floor(SIDE, SIDE);
    for (int coin = 0; coin < COINS; coin++)
        paint((int)random_below(&seed, SIDE / 5) * 5 + coin / SIDE, coin % SIDE, KEY, 0);
    wanted.collect = (Names){&(Name){1}, 1};
    wanted.approximate = true;
    ck_assert(solve((Point){0, 0}, &(Point){SIDE - 1, 0}, 1));
    ck_assert(route.status == REACHED && route.approximate);
    ck_assert_uint_eq(route.keys.count, COINS);
    ck_assert(point_equals(route.end, (Point){SIDE - 1, 0}));
    ck_assert(route.at_least >= SIDE - 2 && route.at_least <= route.cost);
}
