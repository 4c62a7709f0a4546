// The searches over tiles, called directly on maps too large for the model. Plain A* is the judge.
#include "chase/flee.h"
#include "search/terrain/block_search.h"
#include "search/tile/corridor_search.h"
#include "support/model.h"
#include "support/painter.h"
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

static void try_blocks(Trial *trial, BlockSearch *search, const BlockGrid *grid,
                       const Landmarks *landmarks)
{
    Tile end = 0;
    BlockQuery query = {grid, landmarks, trial->walker, trial->start, &trial->goals};
    REQUIRE(block_search_to_goals(search, &query, &trial->path, &end), "no memory");
    check_answer(trial, end);
}

static void cut_into_blocks(BlockGrid *grid, const Trial *trial, bool is_backward)
{
    REQUIRE(block_grid_init(grid, &trial->table,
                            (BlockMetric){STRAIGHT, trial->weights.diagonal, is_backward}),
            "no grid");
}

TEST_EACH(blocks_give_the_costs_of_plain_a_star, 60)
{
    double many[100] = {0};
    for (int i = 0; i < 99; i++)
        many[i] = sqrt(i + 1);
    const double *costs[] = {(double[]){1, 2, 3, 9, 0}, (double[]){2, 0.5, M_PI, 4e4, 0},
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
    cut_into_blocks(&grid, &trial, false);
    for (int query = 0; query < 24; query++) {
        if (query == 10)
            ck_assert(block_landmarks_init(&landmarks, &grid) && landmarks.distances);
        pick_query(&trial, query);
        try_blocks(&trial, &search, &grid, &landmarks);
    }
    landmarks_free(&landmarks);
    block_search_free(&search);
    finish(&trial);
}

TEST_EACH(every_kernel_gives_the_bits_of_the_plain_one, 2)
{
    Trial trial = {{.costs = (double[]){1, M_E, 5, 9.1, 0}, .tolls = true}};
    painter_start(&trial.painter, 100, 100, false);
    for (int i = 0; i < 2000; i++)
        painter_patch(&trial.painter, 3, painter_floor(&trial.painter));
    painter_scatter(&trial.painter, 600 * _i, 50 * _i);
    compile(&trial, (Rules){0});
    for (int round = 0; round < 200; round++) {
        move_table_free(&trial.table);
        REQUIRE(move_table_build(&trial.table, &trial.painter.map, painter_rules(&trial.painter)),
                "no table");
        BlockGrid grid;
        cut_into_blocks(&grid, &trial, round % 2);
        Point origin = painter_point(&trial.painter);
        Square first;
        for (const SweepKernel *const *kernel = sweep_kernels(); *kernel; kernel++) {
            Block block;
            grid.kernel = *kernel;
            block_load(&block, &grid, &trial.holder, origin);
            for (int at = 0; at < BLOCK_TILES; at++)
                block.distances.at[at] = at % 97 == round % 97 ? (double)at : INFINITY;
            sweep_until_settled(*kernel, &block);
            if (kernel == sweep_kernels())
                first = block.distances;
            REQUIRE(!memcmp(first.moves, block.distances.moves, sizeof first), "they differ");
        }
    }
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
