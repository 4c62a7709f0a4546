// Which engine runs, which indexes are built, and when they are given up.
#include "jump/setting.h"

enum { SIDE = 200 };

static IndexLevel level_for(Layout layout, double queries)
{
    Setting setting = {0};
    setting_generate(&setting, layout, SIDE, false);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    ck_assert(search_index_prepare(index, (Workload){.squared_spans = queries * SIDE * SIDE / 3}));
    IndexLevel level = index->level;
    search_index_free(index);
    setting_close(&setting);
    return level;
}

static Engine engine_for(Layout layout, Method method, IndexLevel level, size_t goals)
{
    Setting setting = {0};
    setting_generate(&setting, layout, SIDE, false);
    SearchIndex *index = setting_index(&setting, method, level);
    unsigned facts = 0;
    ck_assert(search_index_facts(index, &facts));
    search_index_free(index);
    setting_close(&setting);
    return policy_engine(facts, goals);
}

TEST(each_kind_of_map_gets_its_engine)
{
    ck_assert_int_eq(engine_for(MAZE, METHOD_AUTO, INDEX_NONE, 1), ENGINE_CORRIDORS);
    ck_assert_int_eq(engine_for(DISCS, METHOD_AUTO, INDEX_NONE, 1), ENGINE_JUMP_POINTS);
    ck_assert_int_eq(engine_for(SPECKS, METHOD_AUTO, INDEX_NONE, 1), ENGINE_CORNERS);
    ck_assert_int_eq(engine_for(DISCS, METHOD_AUTO, INDEX_GRAPH, 1), ENGINE_CORNERS);
    ck_assert_int_eq(engine_for(MAZE, METHOD_AUTO, INDEX_HIERARCHY, 1), ENGINE_HIERARCHY);
    ck_assert_int_eq(engine_for(DISCS, METHOD_AUTO, INDEX_HIERARCHY, 1000), ENGINE_BLOCKS);
    ck_assert_int_eq(engine_for(DISCS, METHOD_ASTAR, INDEX_NONE, 1), ENGINE_TILES);
}

TEST(an_index_is_built_only_for_enough_queries)
{
    ck_assert_int_eq(level_for(NOISE, 2), INDEX_NONE);
    ck_assert_int_eq(level_for(NOISE, 30), INDEX_GRAPH);
    ck_assert_int_eq(level_for(NOISE, 2000), INDEX_LANDMARKS);
}

TEST(specks_get_a_hierarchy_only_for_very_many_queries)
{
    ck_assert_int_eq(level_for(MAZE, 2000), INDEX_HIERARCHY);
    ck_assert_int_eq(level_for(CAVES, 5000), INDEX_HIERARCHY);
    ck_assert_int_eq(level_for(DISCS, 2000), INDEX_HIERARCHY);
    ck_assert_int_eq(level_for(NOISE, 5000), INDEX_LANDMARKS);
}

TEST(a_change_gives_up_the_index_until_queries_have_paid_for_it_again)
{
    Setting setting = {0};
    setting_generate(&setting, NOISE, SIDE, false);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    uint64_t plenty = 20 * SIDE * SIDE;
    ck_assert(search_index_prepare(index, (Workload){plenty}));
    ck_assert_int_eq(index->level, INDEX_LANDMARKS);

    painter_set(&setting.painter, (Point){9, 9}, (Kind){WALL});
    ck_assert(search_index_update(index, (MapDelta){{{9, 9}, {9, 9}}}));
    ck_assert(search_index_prepare(index, (Workload){plenty}));
    ck_assert_int_eq(index->level, INDEX_NONE);
    ck_assert(search_index_prepare(index, (Workload){2 * plenty}));
    ck_assert_int_eq(index->level, INDEX_LANDMARKS);
    search_index_free(index);
    setting_close(&setting);
}

TEST(locking_a_door_keeps_the_index)
{
    Setting setting = {0};
    map_from_sketch(&setting.painter.map, "..#../..+../..#..");
    setting_open(&setting, NULL);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_LANDMARKS);
    Tile goal = map_tile(&setting.painter.map, (Point){4, 1});
    PathQuery query = {.start = goal - 4, .goals = &(Tiles){&goal, 1}, .walker = &setting.walker};
    ck_assert_uint_eq(setting_ask(&setting, index, query).end, goal);

    painter_set(&setting.painter, (Point){2, 1}, (Kind){LOCK, .name = 1, .cost = 1});
    ck_assert(search_index_update(index, (MapDelta){{{2, 1}, {2, 1}}, .only_doors = true}));
    ck_assert_int_eq(index->level, INDEX_LANDMARKS);
    ck_assert_uint_eq(setting_ask(&setting, index, query).end, 0);
    walker_give_key(&setting.walker, 1);
    ck_assert_uint_eq(setting_ask(&setting, index, query).end, goal);
    search_index_free(index);
    setting_close(&setting);
}

TEST(landmarks_that_know_the_locks_last_until_a_door_changes)
{
    Setting setting = {0};
    map_from_sketch(&setting.painter.map, "..#../..+../..#../..#../.....");
    painter_set(&setting.painter, (Point){2, 1}, (Kind){LOCK, .name = 1, .cost = 1});
    setting_open(&setting, NULL);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    Workload workload = {.work_done = 10000, .walker = &setting.walker};
    Tile door = map_tile(&setting.painter.map, (Point){2, 1});
    const Landmarks *locked = &index->locked_landmarks;
    ck_assert(search_index_prepare(index, workload));
    ck_assert_ptr_eq(search_index_jump_map(index, &setting.walker, door - 1).landmarks, locked);
    ck_assert_ptr_ne(search_index_jump_map(index, &setting.walker, door).landmarks, locked);
    ck_assert_ptr_ne(search_index_jump_map(index, NULL, door - 1).landmarks, locked);

    ck_assert(search_index_update(index, (MapDelta){{{2, 1}, {2, 1}}, .only_doors = true}));
    ck_assert(search_index_prepare(index, workload));
    ck_assert_ptr_null(locked->distances);
    workload.work_done *= 2;
    ck_assert(search_index_prepare(index, workload));
    ck_assert_ptr_nonnull(locked->distances);
    walker_give_key(&setting.walker, 1);
    ck_assert_ptr_ne(search_index_jump_map(index, &setting.walker, door - 1).landmarks, locked);
    search_index_free(index);
    setting_close(&setting);
}
