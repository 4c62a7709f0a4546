// The searches over tiles, called directly on maps too large for the model. Plain A* is the judge.
#include "chase/flee.h"
#include "painter.h"
#include "search/terrain/block_search.h"
#include "search/tile/corridor_search.h"
#include "search/tile/tile_landmarks.h"
#include "support/model.h"
#include "support/test.h"

typedef struct {
    TestMap painter;
    MoveTable table;
    Weights weights;
    Mechanics mechanics;
    Walker holder; // of the key "a"
    TileSearch judge;

    Tile start; // the query, and an engine's answer
    Tiles goals;
    const Walker *walker;
    Path path;
} Trial;

static void compile(Trial *trial, Rules rules)
{
    const Map *map = &trial->painter.map;
    ck_assert(move_table_build(&trial->table, map, rules));
    weights_init(&trial->weights, map, rules);
    ck_assert(mechanics_init(&trial->mechanics, map, rules, NULL));
    ck_assert(walker_init(&trial->holder, &trial->mechanics, &(Names){&(Name){1}, 1}));
}

static void finish(Trial *trial)
{
    move_table_free(&trial->table);
    mechanics_free(&trial->mechanics);
    walker_free(&trial->holder);
    tile_search_free(&trial->judge);
    free(trial->goals.items);
    free(trial->path.items);
    map_free(&trial->painter.map);
}

static void pick_query(Trial *trial, int number)
{
    trial->start = painter_open_tile(&trial->painter);
    trial->walker = number % 2 ? &trial->holder : NULL;
    trial->goals.count = trial->path.count = 0;
    for (int i = 0; i < (number % 3 ? 1 : 1 + number); i++)
        REQUIRE(array_push(&trial->goals, painter_open_tile(&trial->painter)), "no goal");
    tiles_make_set(&trial->goals);
}

static void check_answer(Trial *trial, Tile end)
{
    const Map *map = &trial->painter.map;
    GoalSet best;
    goal_set_init(&best, map, trial->table.rules, &trial->goals);
    SearchGrid grid = {&trial->table, &trial->weights, NULL, trial->walker};
    REQUIRE(tile_search_to_goals(&trial->judge, grid, &(Landmarks){0}, trial->start, &trial->goals,
                                 &best),
            "no search");
    REQUIRE(end == best.goal, "the route ends at %u, not %u", end, best.goal);
    Tile at = trial->start;
    double weight = 0;
    EACH(const uint8_t, step, &trial->path) {
        REQUIRE(rules_judge(map, trial->table.rules, at, *step) == STEP_LEGAL, "an illegal step");
        REQUIRE(!trial->walker || !walker_barred_by(trial->walker, at, *step), "a closed door");
        weight += weights_step(&trial->weights, at, *step);
        at = map_step(map, at, *step);
    }
    REQUIRE(!end || (at == end && nearly_equal(weight, best.weight)), "%.10g, not %.10g", weight,
            best.weight);
}

static BlockOutcome try_blocks(Trial *trial, BlockSearch *search, const BlockGrid *grid,
                               const Landmarks *landmarks)
{
    Tile end = 0;
    trial->path.count = 0;
    BlockQuery query = {grid, landmarks, trial->walker, trial->start, &trial->goals};
    BlockOutcome outcome = block_search_to_goals(search, &query, &trial->path, &end);
    if (outcome == BLOCKS_ANSWERED)
        check_answer(trial, end);
    return outcome;
}

TEST_EACH(blocks_give_the_costs_of_plain_a_star, 60)
{
    double many[100] = {0};
    for (int i = 0; i < 99; i++)
        many[i] = i + 1;
    const double *costs[] = {(double[]){1, 2, 3, 9, 0}, (double[]){2, 0.5, 1.3, 0},
                             (double[]){3, 0}, many};
    static const Point SIZES[] = {{1, 1},   {1, 70},  {62, 2},   {16, 16},
                                  {17, 31}, {61, 46}, {230, 170}};
    Point size = SIZES[MIN((size_t)_i / 4, LENGTH(SIZES) - 1)];
    Trial trial = {{.seed = (uint64_t)_i, .costs = costs[_i % 4], .tolls = true}};
    painter_start(&trial.painter, size.x, size.y, _i % 5 == 0);
    painter_scatter(&trial.painter, size.x * size.y / 40, _i % 3 * size.x * size.y / 100);
    compile(&trial, painter_rules(&trial.painter));
    BlockGrid grid;
    Landmarks landmarks = {0};
    BlockSearch search = {0};
    ck_assert(block_grid_init(&grid, &trial.table, &trial.weights));
    for (int query = 0; query < 24; query++) {
        if (query == 10)
            ck_assert(block_landmarks_init(&landmarks, &grid) && landmarks.distances);
        pick_query(&trial, query);
        REQUIRE(try_blocks(&trial, &search, &grid, &landmarks) == BLOCKS_ANSWERED, "no answer");
    }
    landmarks_free(&landmarks);
    block_search_free(&search);
    finish(&trial);
}

TEST(the_plain_kernel_finds_what_the_fastest_does)
{
    Trial trial = {{.costs = (double[]){1, 2, 5, 9, 0}, .tolls = true}};
    painter_start(&trial.painter, 100, 100, false);
    painter_scatter(&trial.painter, 600, 50);
    compile(&trial, (Rules){0});
    for (int round = 0; round < 300; round++) {
        move_table_free(&trial.table);
        REQUIRE(move_table_build(&trial.table, &trial.painter.map, painter_rules(&trial.painter)),
                "no table");
        BlockGrid grid;
        REQUIRE(block_grid_init(&grid, &trial.table, &trial.weights), "no grid");
        Point origin = painter_point(&trial.painter);
        Block blocks[2];
        for (int i = 0; i < 2; i++) {
            grid.kernel = i ? sweep_plain_kernel() : sweep_fastest_kernel();
            REQUIRE(block_load(&blocks[i], &grid, &trial.holder, origin), "no block");
            for (uint32_t at = 0; at < BLOCK_TILES; at++)
                blocks[i].distances.at[at] = at % 97 == (uint32_t)round % 97 ? at : UNREACHED;
            grid.kernel->relax(&blocks[i].distances, &blocks[i].steps);
        }
        REQUIRE(!memcmp(&blocks[0].distances, &blocks[1].distances, sizeof(Square)), "they differ");
    }
    finish(&trial);
}

TEST(blocks_decline_a_route_that_is_too_long_for_their_numbers)
{
    Trial trial = {{.costs = (double[]){4000, 0}}};
    painter_start(&trial.painter, 400, 1, false);
    painter_set(&trial.painter, (Point){0, 0}, (Kind){FLOOR, .cost = 1});
    compile(&trial, (Rules){0});
    BlockGrid grid;
    BlockSearch search = {0};
    ck_assert(block_grid_init(&grid, &trial.table, &trial.weights));
    pick_query(&trial, 2);
    trial.start = map_tile(&trial.painter.map, (Point){0, 0});
    trial.goals.items[0] = trial.start + 200;
    ck_assert_int_eq(try_blocks(&trial, &search, &grid, &(Landmarks){0}), BLOCKS_ANSWERED);
    trial.goals.items[0] = trial.start + 399;
    ck_assert_int_eq(try_blocks(&trial, &search, &grid, &(Landmarks){0}), BLOCKS_UNSUITED);
    Landmarks landmarks = {0};
    ck_assert(block_landmarks_init(&landmarks, &grid) && !landmarks.distances);
    block_search_free(&search);
    finish(&trial);
}

TEST(blocks_decline_costs_that_have_no_unit)
{
    Trial trial = {{.costs = (double[]){1, 0}}};
    painter_start(&trial.painter, 100, 1, false);
    for (int x = 0; x < 100; x++)
        painter_set(&trial.painter, (Point){x, 0}, (Kind){FLOOR, .cost = x == 90 ? M_PI : 1 + x});
    compile(&trial, (Rules){0});
    BlockGrid grid;
    BlockSearch search = {0};
    ck_assert(block_grid_init(&grid, &trial.table, &trial.weights));
    pick_query(&trial, 2);
    trial.start = map_tile(&trial.painter.map, (Point){0, 0});
    trial.goals.items[0] = trial.start + 99;
    ck_assert_int_eq(try_blocks(&trial, &search, &grid, &(Landmarks){0}), BLOCKS_UNSUITED);
    painter_set(&trial.painter, (Point){0, 0}, (Kind){DOOR, .cost = M_PI});
    ck_assert(!block_grid_init(&grid, &trial.table, &trial.weights));
    block_search_free(&search);
    finish(&trial);
}

// Each cell opens to the north or the east, and some to both.
static void paint_maze(TestMap *painter)
{
    for (int y = 1; y < painter->map.height; y += 2) {
        for (int x = 0; x + 1 < painter->map.width; x += 2) {
            uint32_t pick = random_below(&painter->seed, 9);
            painter_set(painter, (Point){x + 1, y}, (Kind){WALL});
            if (pick < 8 && y + 1 < painter->map.height)
                painter_set(painter, pick % 2 ? (Point){x, y} : (Point){x + 1, y + 1},
                            (Kind){WALL});
        }
    }
}

TEST_EACH(corridors_give_the_costs_of_plain_a_star, 24)
{
    Trial trial = {{.seed = (uint64_t)_i, .costs = (double[]){1.5, 0}}};
    painter_start(&trial.painter, 181, 141, _i % 4 == 3);
    paint_maze(&trial.painter);
    painter_scatter(&trial.painter, _i % 2 ? 200 : 0, _i % 3 * 100);
    compile(&trial, painter_rules(&trial.painter));
    ck_assert(corridor_weights_suit(&trial.weights));
    CorridorSearch search = {0};
    for (int query = 0; query < 40; query++) {
        pick_query(&trial, query);
        Tile end = 0;
        REQUIRE(corridor_search_to_goals(&search, &trial.table, trial.walker, trial.start,
                                         &trial.goals, &trial.path, &end),
                "no search");
        check_answer(&trial, end);
    }
    corridor_search_free(&search);
    finish(&trial);
}

TEST_EACH(a_tree_leads_to_the_first_of_the_nearest_goals, 12)
{
    Trial trial = {
        {.seed = (uint64_t)_i, .costs = _i % 2 ? (double[]){1, 0} : (double[]){0.3, 0.7, 0}}};
    painter_start(&trial.painter, 70, 60, false);
    painter_scatter(&trial.painter, 3 * _i, _i);
    compile(&trial, painter_rules(&trial.painter));
    pick_query(&trial, 27);
    uint8_t *even = even_ground_find(&trial.table);
    SearchGrid grid = {&trial.table, &trial.weights, even, trial.walker, .first_source_wins = true};
    TileSearch tree = {0};
    ck_assert(
        tile_search_start(&tree, grid, FLOW_TO_SOURCES, trial.goals.items, trial.goals.count));
    for (int query = 0; query < 1000; query++) {
        trial.start = painter_open_tile(&trial.painter);
        trial.path.count = 0;
        REQUIRE(tile_search_until(&tree, trial.start), "no tree");
        bool found = tile_search_is_settled(&tree, trial.start);
        REQUIRE(!found || tile_search_trace(&tree, trial.start, &trial.path), "no route");
        check_answer(&trial, found ? tree.origins[trial.start] : 0);
    }
    tile_search_free(&tree);
    free(even);
    finish(&trial);
}

TEST_EACH(landmarks_keep_a_search_by_tiles_exact, 8)
{
    Trial trial = {{.seed = (uint64_t)_i, .costs = (double[]){1, M_SQRT2, M_PI, 0}, .tolls = true}};
    painter_start(&trial.painter, 150, 120, _i == 7);
    painter_scatter(&trial.painter, 150, _i % 2 * 60);
    compile(&trial, painter_rules(&trial.painter));
    uint8_t *even = even_ground_find(&trial.table);
    SearchGrid grid = {&trial.table, &trial.weights, even};
    Landmarks landmarks = {0};
    ck_assert(tile_landmarks_init(&landmarks, grid));
    TileSearch search = {0};
    for (int query = 0; query < 40; query++) {
        pick_query(&trial, query);
        grid.walker = trial.walker;
        GoalSet found;
        goal_set_init(&found, &trial.painter.map, trial.table.rules, &trial.goals);
        REQUIRE(tile_search_to_goals(&search, grid, &landmarks, trial.start, &trial.goals, &found),
                "no search");
        REQUIRE(!found.goal || tile_search_trace(&search, found.goal, &trial.path), "no route");
        check_answer(&trial, found.goal);
    }
    tile_search_free(&search);
    landmarks_free(&landmarks);
    free(even);
    finish(&trial);
}

TEST(a_target_runs_from_far_pursuers_without_a_search_at_each_step)
{
    Trial trial = {{.costs = (double[]){1, 0}}};
    const Map *map = &trial.painter.map;
    painter_start(&trial.painter, 700, 100, false);
    compile(&trial, (Rules){0});
    FleeSearch search = {0};
    Tile pursuer = map_tile(map, (Point){0, 50});
    walker_start(&trial.holder, map_tile(map, (Point){600, 50}));
    uint64_t first_work = 0;
    for (int tick = 0; tick < 20; tick++, pursuer++) {
        ck_assert(flee_choose(&search, (SearchGrid){&trial.table, &trial.weights}, &trial.holder,
                              &(Tiles){&pursuer, 1, 1}));
        ck_assert_uint_gt(search.path.count, 0);
        walker_step(&trial.holder, search.path.items[0]);
        first_work = tick ? first_work : search.threat.work;
    }
    ck_assert_int_eq(map_point(map, trial.holder.at).x, 620);
    ck_assert_uint_lt(search.threat.work, 3 * first_work);
    flee_free(&search);
    finish(&trial);
}
