// Where a walker can get to, and the closest such tiles, against the naive judge.
#include "audit/judge.h"
#include "search/reach/reach.h"
#include "support/test.h"

typedef struct {
    int number;
    ModelLevel level;
    Map map;
    MoveTable table;
    Mechanics mechanics;
    Regions regions;
    Walker walker;
    Reach reach;
    Judgement expected;
} ReachTrial;

static Point point_of(const Model *model, int index)
{
    return (Point){index % model->width, index / model->width};
}

static void check_closest(ReachTrial *trial, uint64_t *seed)
{
    const Model *model = &trial->level.model;
    int tiles = model->width * model->height;
    Tiles goals = {0};
    for (uint32_t count = 1 + random_below(seed, 60); count > 0; count--) {
        Point goal = model_random_point(model, seed, false);
        if (count == 1 || !judge_gets_to(&trial->expected, &trial->level, goal))
            REQUIRE(array_push(&goals, map_tile(&trial->map, goal)), "out of memory");
    }
    tiles_make_set(&goals);
    static int64_t distances[MODEL_TILES];
    int64_t least = INT64_MAX;
    for (int i = 0; i < tiles; i++) {
        distances[i] = INT64_MAX;
        for (size_t goal = 0; trial->expected.gets_to[i] && goal < goals.count; goal++) {
            int64_t distance =
                squared_distance(point_of(model, i), map_point(&trial->map, goals.items[goal]));
            distances[i] = MIN(distances[i], distance);
        }
        least = MIN(least, distances[i]);
    }
    Tiles closest = {0};
    REQUIRE(reach_closest(&trial->reach, trial->walker.at, &goals, &closest), "out of memory");
    for (int i = 0; i < tiles; i++)
        REQUIRE(tiles_contain(&closest, map_tile(&trial->map, point_of(model, i))) ==
                    (distances[i] == least),
                "map %d: wrong closest tiles", trial->number);
    free(goals.items);
    free(closest.items);
}

static void check_request(ReachTrial *trial, uint64_t *seed, Name leaves, bool ignores_doors)
{
    const Model *model = &trial->level.model;
    Point start = model_random_point(model, seed, true);
    trial->walker.at = map_tile(&trial->map, start);
    judge_explore(&trial->expected, &trial->level, start,
                  (JudgeRules){ignores_doors, .leaves = 1U << leaves});
    ReachRequest request = {&trial->walker, ignores_doors, leaves};
    REQUIRE(reach_search(&trial->reach, &trial->regions, request, &(Error){0}), "map %d failed",
            trial->number);
    for (int i = 0; i < model->width * model->height; i++)
        REQUIRE(reach_has(&trial->reach, map_tile(&trial->map, point_of(model, i))) ==
                    trial->expected.gets_to[i],
                "map %d: wrong about tile %d", trial->number, i);
    check_closest(trial, seed);

    Point goal = model_random_point(model, seed, false);
    Tiles until = {&(Tile){map_tile(&trial->map, goal)}, 1};
    request.until = &until;
    REQUIRE(reach_search(&trial->reach, &trial->regions, request, &(Error){0}) &&
                trial->reach.found == judge_gets_to(&trial->expected, &trial->level, goal),
            "map %d: wrong about the goal", trial->number);
}

TEST(reach_agrees_with_the_naive_judge)
{
    static ReachTrial trial;
    const Model *model = &trial.level.model;
    for (trial.number = 0; trial.number < 4000; trial.number++) {
        uint64_t seed = (uint64_t)trial.number;
        if (trial.number % 4 == 0)
            model_level_dungeon(&trial.level, &seed, trial.number % 400 ? 4 : 8);
        else
            judge_random_level(&trial.level, &seed, trial.number % 200 == 1 ? MODEL_TILES : 50);
        if (trial.number % 3)
            model_level_add_things(&trial.level, &seed);
        model_to_map(model, &trial.map);
        REQUIRE(move_table_build(&trial.table, &trial.map, model->rules), "out of memory");
        REQUIRE(mechanics_init(&trial.mechanics, &trial.map, model->rules, NULL), "out of memory");
        REQUIRE(walker_init(&trial.walker, &trial.mechanics, &model->held_names), "out of memory");
        RegionCuts cuts = {.at_all_doors = random_below(&seed, 2)};
        REQUIRE(regions_build(&trial.regions, &trial.table, cuts), "out of memory");
        check_request(&trial, &seed, NO_NAME, false);
        check_request(&trial, &seed, 1 + random_below(&seed, MODEL_KEYS), false);
        check_request(&trial, &seed, NO_NAME, true);
        regions_free(&trial.regions);
        mechanics_free(&trial.mechanics);
        move_table_free(&trial.table);
        map_free(&trial.map);
    }
}
