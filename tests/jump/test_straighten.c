// Straightening keeps a route's cost and what it meets, and leaves it fewer turns.
#include "jump/setting.h"
#include "map/links.h"
#include "search/straighten.h"

typedef struct {
    Tile end;
    double cost;
    size_t turns;
    uint64_t fixtures; // a hash of the steps onto tiles that are not floor, with their numbers
} RouteFacts;

static RouteFacts facts_of(const Setting *setting, Tile at)
{
    const Map *map = &setting->painter.map;
    RouteFacts facts = {0};
    for (size_t i = 0; i < setting->path.count; i++) {
        Direction step = setting->path.items[i];
        REQUIRE(rules_judge(map, setting->rules, at, step) == STEP_LEGAL, "step %zu is illegal", i);
        facts.cost += step_cost(map, setting->rules, at, step);
        facts.turns += i > 0 && step != setting->path.items[i - 1];
        facts.end = at = step_target(map, at, step);
        if (map_kind(map, at)->feature != FLOOR)
            facts.fixtures = (facts.fixtures * 1000003 + at) * 1000003 + i;
    }
    return facts;
}

static void check_kept(RouteFacts before, RouteFacts after)
{
    REQUIRE(after.end == before.end && after.fixtures == before.fixtures, "it goes another way");
    REQUIRE(after.cost <= before.cost * (1 + 1e-9), "it costs more");
}

TEST_EACH(any_walk_keeps_its_end_and_its_fixtures, RULE_COUNT * 2)
{
    Setting setting = {.rules = rules_number(_i / 2), .painter.seed = (uint64_t)_i};
    setting_generate(&setting, DISCS, 60, _i % 2);
    for (int i = 0; _i % 4 == 3 && i < 200; i++)
        painter_set(&setting.painter, painter_point(&setting.painter), (Kind){FLOOR, .cost = 3});
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    const MoveTable *table = search_index_table(index);
    size_t saved = 0;
    for (int walk = 0; walk < 500; walk++) {
        Tile start = painter_open_tile(&setting.painter);
        Direction ways[] = {random_below(&setting.painter.seed, 8),
                            random_below(&setting.painter.seed, 8)};
        setting.path.count = 0;
        for (Tile at = start, tries = 0; tries < 600; tries++) {
            Direction *way = &ways[random_below(&setting.painter.seed, 2)];
            if (move_table_allows(table, at, *way) && array_push(&setting.path, (uint8_t)*way))
                at = map_step(&setting.painter.map, at, *way);
            else
                *way = random_below(&setting.painter.seed, 8);
        }
        RouteFacts before = facts_of(&setting, start);
        straighten_path(table, start, &setting.path, 0);
        RouteFacts after = facts_of(&setting, start);
        check_kept(before, after);
        REQUIRE(after.turns <= before.turns, "it turns more");
        saved += before.turns - after.turns;
    }
    ck_assert_uint_gt(saved, 10000);
    search_index_free(index);
    setting_close(&setting);
}

TEST(a_staircase_of_any_length_becomes_two_legs)
{
    Setting setting = {.rules.four_moves = true};
    setting_generate(&setting, OPEN_GROUND, 700, false);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    for (int i = 0; i < 1300; i++)
        REQUIRE(array_push(&setting.path, i % 2 ? EAST : SOUTH), "no memory");
    Tile start = map_tile(&setting.painter.map, (Point){0, 0});
    straighten_path(search_index_table(index), start, &setting.path, 0);
    ck_assert_uint_eq(facts_of(&setting, start).turns, 1);
    search_index_free(index);
    setting_close(&setting);
}

TEST(a_link_is_used_where_it_was)
{
    Setting setting = {0};
    map_from_sketch(&setting.painter.map, "......../......../......../........");
    painter_set(&setting.painter, (Point){3, 1}, (Kind){LINK, .name = 1, .cost = 1});
    painter_set(&setting.painter, (Point){4, 2}, (Kind){LINK, .name = 1, .cost = 1});
    ck_assert(map_pair_links(&setting.painter.map, &(Point){0}, &(Error){0}));
    setting_open(&setting, NULL);
    const uint8_t steps[] = {EAST, SOUTHEAST, EAST, USE, EAST, SOUTHEAST, EAST};
    setting.path = (Path){memory_copy(steps, LENGTH(steps), 1), LENGTH(steps)};
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
    straighten_path(search_index_table(index), map_tile(&setting.painter.map, (Point){0, 0}),
                    &setting.path, 0);
    const uint8_t expected[] = {EAST, SOUTHEAST, EAST, USE, EAST, EAST, SOUTHEAST};
    ck_assert_mem_eq(setting.path.items, expected, sizeof expected);
    search_index_free(index);
    setting_close(&setting);
}

TEST_EACH(asking_for_few_turns_changes_only_the_turns, LAYOUT_COUNT)
{
    Setting setting = {.painter.seed = (uint64_t)_i};
    setting_generate(&setting, (Layout)_i, 120, true);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_LANDMARKS);
    for (int i = 0; i < 200; i++) {
        Tile goal = painter_open_tile(&setting.painter);
        PathQuery query = {.start = painter_open_tile(&setting.painter),
                           .goals = &(Tiles){&goal, 1}};
        setting_ask(&setting, index, query);
        RouteFacts before = facts_of(&setting, query.start);
        query.few_turns = true;
        setting_ask(&setting, index, query);
        check_kept(before, facts_of(&setting, query.start));
    }
    search_index_free(index);
    setting_close(&setting);
}
