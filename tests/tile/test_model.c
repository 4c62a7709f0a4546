// The searches over tiles beside the naive model, on small random levels.
#include "chase/flee.h"
#include "search/terrain/block_search.h"
#include "search/tile/corridor_search.h"
#include "support/field.h"
#include "support/model.h"
#include "support/test.h"

static ModelLevel level;
static Model *const model = &level.model;
static Map map;
static MoveTable table;
static Weights weights;
static Mechanics mechanics;
static Walker walker;

static void compile(void)
{
    model->rules.turn_cost = 0;
    model_to_map(model, &map);
    REQUIRE(move_table_build(&table, &map, model->rules), "no table");
    weights_init(&weights, &map, model->rules);
    REQUIRE(mechanics_init(&mechanics, &map, model->rules, NULL), "no mechanics");
    REQUIRE(walker_init(&walker, &mechanics, &model->held_names), "no walker");
}

static void finish(void)
{
    walker_free(&walker);
    mechanics_free(&mechanics);
    move_table_free(&table);
    map_free(&map);
}

// A step by a walker who has just what it began with.
static ModelMove first_step(Point from, Direction step)
{
    return model_level_step(&level, (ModelState){from, .heading = NO_HEADING}, step);
}

// The cost from each tile to the goal, by relaxing every step until nothing changes.
static void find_costs(Point goal, bool follows_links, double costs[MODEL_TILES])
{
    int count = model->width * model->height;
    for (int i = 0; i < count; i++)
        costs[i] = i == goal.y * model->width + goal.x ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < count; i++) {
            for (int step = NORTH; model->tiles[i].feature != WALL && step < USE + follows_links;
                 step++) {
                ModelMove move =
                    first_step((Point){i % model->width, i / model->width}, (Direction)step);
                if (move.cost == INFINITY || move.barred)
                    continue;
                double cost = move.cost + costs[move.state.at.y * model->width + move.state.at.x];
                changed |= cost < costs[i];
                costs[i] = fmin(costs[i], cost);
            }
        }
    }
}

static double cost_of(const Path *path, Point at, Point goal)
{
    double cost = 0;
    EACH(const uint8_t, step, path) {
        ModelMove move = first_step(at, *step);
        REQUIRE(move.cost < INFINITY && !move.barred, "an illegal step");
        cost += move.cost;
        at = move.state.at;
    }
    return point_equals(at, goal) ? cost : INFINITY;
}

static void make_one_cost(void)
{
    for (int i = 0; i < model->width * model->height; i++) {
        model->tiles[i].cost = model->east[i].cost = model->south[i].cost = 2;
        model->tiles[i].toll = model->east[i].toll = model->south[i].toll = 0;
    }
}

TEST(blocks_and_corridors_find_the_costs_of_the_model)
{
    BlockSearch blocks = {0};
    CorridorSearch corridors = {0};
    Path path = {0};
    int answers[2] = {0};
    for (uint64_t number = 0, seed = 0; number < 600; seed = ++number) {
        model_level_random(&level, &seed, number % 10 ? 100 : MODEL_TILES);
        if (number % 3 == 0)
            make_one_cost();
        compile();
        for (int i = 0; i < model->width * model->height; i++) // as the engines take them
            model->tiles[i].feature =
                model->tiles[i].feature == WARP ? FLOOR : model->tiles[i].feature;
        Point goal = model_random_point(model, &seed, true);
        Tiles goals = {&(Tile){map_tile(&map, goal)}, 1, 1};
        static double costs[MODEL_TILES];
        find_costs(goal, false, costs);
        BlockGrid grid;
        bool suits[2] = {block_grid_init(&grid, &table, (BlockMetric){STRAIGHT, weights.diagonal}),
                         corridor_weights_suit(&weights)};
        for (int query = 0; query < 12; query++) {
            Point start = model_random_point(model, &seed, true);
            BlockQuery asked = {&grid, &(Landmarks){0}, &walker, map_tile(&map, start), &goals};
            Tile end = 0;
            path.count = 0;
            bool answered = suits[query % 2] &&
                            (query % 2 ? corridor_search_to_goals(&corridors, &table, &walker,
                                                                  asked.start, &goals, &path, &end)
                                       : block_search_to_goals(&blocks, &asked, &path, &end));
            answers[query % 2] += answered;
            REQUIRE(!answered || nearly_equal(cost_of(&path, start, goal),
                                              costs[start.y * model->width + start.x]),
                    "level %d, query %d", (int)number, query);
        }
        finish();
    }
    ck_assert_int_gt(MIN(answers[0], answers[1]), 1000);
    block_search_free(&blocks);
    corridor_search_free(&corridors);
    free(path.items);
}

TEST(a_field_follows_links_and_leaves_gates_as_they_start)
{
    int uses = 0;
    for (uint64_t number = 0, seed = 0; number < 1000; seed = ++number) {
        model_level_random(&level, &seed, 100);
        compile();
        Point goal = model_random_point(model, &seed, true);
        static double costs[MODEL_TILES];
        find_costs(goal, true, costs);
        Field field;
        REQUIRE(whole_field(&field, &map, model->rules, &model->held_names,
                            towards(&(Points){&goal, 1})),
                "no field");
        for (int i = 0; i < model->width * model->height; i++) {
            Point at = {i % model->width, i / model->width};
            Tile tile = map_tile(&map, at);
            REQUIRE(nearly_equal(field.costs[tile], costs[i]), "level %d at %d,%d", (int)number,
                    at.x, at.y);
            if (costs[i] == INFINITY || field.arrows[tile] == FIELD_AT_END)
                continue;
            ModelMove move = first_step(at, field.arrows[tile]);
            REQUIRE(
                !move.barred &&
                    nearly_equal(move.cost + field.costs[map_tile(&map, move.state.at)], costs[i]),
                "level %d has a wrong arrow", (int)number);
            uses += field.arrows[tile] == USE;
        }
        field_free(&field);
        finish();
    }
    ck_assert_int_gt(uses, 50);
}

TEST(a_fleeing_target_takes_only_steps_that_it_can)
{
    int uses = 0;
    for (uint64_t number = 0, seed = 0; number < 1500; seed = ++number) {
        model_level_random(&level, &seed, 100);
        compile();
        Point at = model_random_point(model, &seed, true);
        Tile pursuer = map_tile(&map, model_random_point(model, &seed, true));
        walker.at = map_tile(&map, at);
        FleeSearch search = {0};
        REQUIRE(
            flee_choose(&search, (SearchGrid){&table, &weights}, &walker, &(Tiles){&pursuer, 1, 1}),
            "no choice");
        (void)cost_of(&search.path, at, at);
        uses += search.path.count > 0 && memchr(search.path.items, USE, search.path.count);
        flee_free(&search);
        finish();
    }
    ck_assert_int_gt(uses, 10);
}
