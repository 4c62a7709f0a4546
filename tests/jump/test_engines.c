// Jump search with each of its indexes, beside the model on small maps and plain A* on large ones.
#include "jump/setting.h"

enum { LEVELS = INDEX_HIERARCHY + 1 };

static ModelLevel small;
static Model *const model = &small.model;
static ModelCosts model_costs;

// Without fixtures, so that there can be a hierarchy.
static void keep_walls_only(void)
{
    for (int i = 0; i < model->width * model->height; i++) {
        model->tiles[i] = (Kind){model->tiles[i].feature == WALL ? WALL : FLOOR, .cost = 1};
        model->east[i] = (Kind){model->east[i].feature == WALL ? WALL : FLOOR};
        model->south[i] = (Kind){model->south[i].feature == WALL ? WALL : FLOOR};
    }
}

static void compare_with_model(Setting *setting, SearchIndex **indexes)
{
    const Map *map = &setting->painter.map;
    Tile start = painter_open_tile(&setting->painter);
    model_flood(&small, model_level_start(&small, map_point(map, start)),
                (ModelSearch){.leaves_keys = true}, &model_costs);
    for (int i = 0; i < 12; i++) {
        Tile items[3];
        Tiles goals = setting_random_goals(setting, items, i % 3 ? 1 : LENGTH(items));
        double least = INFINITY;
        EACH(const Tile, goal, &goals)
            least = fmin(least, model_cost_to(model, &model_costs, map_point(map, *goal)));
        PathQuery query = {
            .start = start, .goals = &goals, .walker = &setting->walker, .few_turns = i % 2};
        for (int level = 0; level < LEVELS; level++) {
            Workload shared = {.goals = &goals, .goal_queries = SIZE_MAX, .walker = query.walker};
            if (level == INDEX_GRAPH)
                REQUIRE(search_index_prepare(indexes[level], i < 8 ? (Workload){0} : shared),
                        "no memory");
            double cost = setting_ask(setting, indexes[level], query).cost;
            REQUIRE(nearly_equal(cost, least), "query %d, level %d: %.10g, not %.10g", i, level,
                    cost, least);
        }
    }
}

TEST_EACH(every_index_agrees_with_the_model, RULE_COUNT)
{
    int hierarchies = 0;
    for (uint64_t number = 0; number < 700; number++) {
        Setting setting = {.painter.seed = number * RULE_COUNT + (uint64_t)_i};
        model_random(model, &setting.painter.seed, MODEL_TILES / 2);
        model->rules.four_moves = rules_number(_i).four_moves;
        model->rules.corners = rules_number(_i).corners;
        if (number % 3 == 0)
            keep_walls_only();
        if (model->tiles[0].feature == WALL)
            model->tiles[0] =
                model->tiles[1].feature == FLOOR ? model->tiles[1] : (Kind){FLOOR, .cost = 1};
        setting.rules = model->rules;
        model_level_number(&small);
        model_to_map(model, &setting.painter.map);
        setting_open(&setting, &model->held_names);
        SearchIndex *indexes[LEVELS];
        for (int level = 0; level < LEVELS; level++)
            indexes[level] = setting_index(&setting, METHOD_AUTO, (IndexLevel)level);
        hierarchies += indexes[INDEX_HIERARCHY]->level == INDEX_HIERARCHY;
        for (int start = 0; start < 2 && traits_have(indexes[0]->traits, JUMP_TRAITS); start++)
            compare_with_model(&setting, indexes);
        for (int level = 0; level < LEVELS; level++)
            search_index_free(indexes[level]);
        setting_close(&setting);
    }
    ck_assert_int_gt(hierarchies, 100);
}

TEST_EACH(every_index_agrees_with_plain_a_star_on_large_maps, LAYOUT_COUNT *RULE_COUNT * 2)
{
    Setting setting = {.rules = rules_number(_i / 2 % RULE_COUNT), .painter.seed = (uint64_t)_i};
    Layout layout = (Layout)(_i / 2 / RULE_COUNT);
    bool doors = _i % 2;
    setting_generate(&setting, layout, layout == NOISE ? 70 : 150, doors);
    SearchIndex *judge = setting_index(&setting, METHOD_ASTAR, INDEX_NONE);
    for (int level = 0; level < LEVELS; level++) {
        SearchIndex *index = setting_index(&setting, METHOD_AUTO, (IndexLevel)level);
        ck_assert_int_eq(index->level,
                         doors || layout == OPEN_GROUND ? MIN(level, INDEX_LANDMARKS) : level);
        for (int i = 0; i < 40; i++) {
            Tile items[6];
            Tiles goals = setting_random_goals(&setting, items, i % 4 ? 1 : LENGTH(items));
            setting_compare(&setting, index, judge,
                            (PathQuery){.start = painter_open_tile(&setting.painter),
                                        .goals = &goals,
                                        .walker = i % 3 ? &setting.walker : NULL,
                                        .few_turns = i % 2});
        }
        search_index_free(index);
    }
    search_index_free(judge);
    setting_close(&setting);
}

// At 1 and 2 many routes tie, and so do goals, of which the first must win.
TEST_EACH(every_index_is_exact_with_another_price_for_diagonals, LAYOUT_COUNT * 4)
{
    static const double PRICES[] = {1, 2, 1.5, 1.4};
    Setting setting = {.rules = rules_number(_i % 3), .painter.seed = (uint64_t)_i};
    setting.rules.diagonal_cost = PRICES[_i % 4];
    setting_generate(&setting, (Layout)(_i / 4), 64, _i % 5 == 0);
    SearchIndex *judge = setting_index(&setting, METHOD_ASTAR, INDEX_NONE);
    for (int level = 0; level <= LEVELS; level++) {
        SearchIndex *index = level < LEVELS
                                 ? setting_index(&setting, METHOD_AUTO, (IndexLevel)level)
                                 : setting_index(&setting, METHOD_TILES, INDEX_LANDMARKS);
        for (int i = 0; i < 60; i++) {
            Tile items[12];
            Tiles goals = setting_random_goals(&setting, items, i % 2 ? 1 : LENGTH(items));
            setting_compare(&setting, index, judge,
                            (PathQuery){.start = painter_open_tile(&setting.painter),
                                        .goals = &goals,
                                        .walker = &setting.walker,
                                        .few_turns = true});
        }
        search_index_free(index);
    }
    search_index_free(judge);
    setting_close(&setting);
}

TEST_EACH(a_goal_tree_gives_the_same_routes_once_it_is_shared, LAYOUT_COUNT * 2)
{
    Setting setting = {.rules = rules_number(_i % RULE_COUNT), .painter.seed = (uint64_t)_i};
    setting_generate(&setting, (Layout)(_i / 2), 90, true);
    Tile items[20];
    Tiles goals = setting_random_goals(&setting, items, _i % 2 ? 1 : LENGTH(items));
    Workload workload = {.goals = &goals, .goal_queries = 1000, .walker = &setting.walker};
    SearchIndex *judge = setting_index(&setting, METHOD_ASTAR, INDEX_NONE);
    SearchIndex *lazy = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    SearchIndex *shared = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    ck_assert(search_index_prepare(lazy, workload) && search_index_prepare(shared, workload));
    ck_assert(search_index_share(shared));
    for (int i = 0; i < 60; i++) {
        // A query may have only some of the tree's goals.
        Tiles some = {items, i % 5 ? goals.count : 1};
        PathQuery query = {.start = painter_open_tile(&setting.painter),
                           .goals = &some,
                           .walker = i % 2 ? &setting.walker : NULL};
        setting_compare(&setting, lazy, judge, query);
        Path first = setting.path;
        setting.path = (Path){0};
        (void)searcher_take_work(setting.searcher);
        setting_ask(&setting, shared, query);
        REQUIRE(some.count < goals.count || !searcher_take_work(setting.searcher), "it searched");
        ck_assert_uint_eq(first.count, setting.path.count);
        ck_assert(first.count == 0 || memcmp(first.items, setting.path.items, first.count) == 0);
        free(first.items);
    }
    search_index_free(judge);
    search_index_free(lazy);
    search_index_free(shared);
    setting_close(&setting);
}
