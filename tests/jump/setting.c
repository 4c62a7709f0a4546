#include "jump/setting.h"

enum { KEY_A = 1, KEY_B };

Rules rules_number(int number)
{
    return number == RULE_COUNT - 1 ? (Rules){.four_moves = true}
                                    : (Rules){.corners = (CornerRule)number};
}

Tiles setting_random_goals(Setting *setting, Tile *items, uint32_t most)
{
    Tiles goals = {items, 1 + random_below(&setting->painter.seed, most)};
    EACH(Tile, goal, &goals)
        *goal = painter_open_tile(&setting->painter);
    tiles_make_set(&goals);
    return goals;
}

Kind setting_random_fixture(Setting *setting, bool one_way)
{
    const Kind kinds[] = {
        {DOOR, .cost = 1},
        {DOOR, .cost = 1, .toll = 2.25},
        {LOCK, .name = KEY_A, .cost = 1},
        {LOCK, .name = KEY_B, .cost = 1},
        {KEY, .name = KEY_B, .cost = 1},
        {ONEWAY, 2 * random_below(&setting->painter.seed, 4), .cost = 1},
    };
    return kinds[random_below(&setting->painter.seed, LENGTH(kinds) - !one_way)];
}

void setting_generate(Setting *setting, Layout layout, int side, bool doors)
{
    static const double ONE_COST[] = {1, 0};
    const Map *map = &setting->painter.map;
    setting->painter.costs = ONE_COST;
    painter_start(&setting->painter, side, side, false);
    painter_lay_out(&setting->painter, layout);
    bool one_way = random_below(&setting->painter.seed, 2);
    for (int i = 0; doors && i < side * side / 200; i++)
        painter_set(&setting->painter, map_point(map, painter_open_tile(&setting->painter)),
                    setting_random_fixture(setting, one_way));
    setting_open(setting, &(Names){&(Name){KEY_A}, 1});
}

void setting_open(Setting *setting, const Names *held)
{
    REQUIRE(mechanics_init(&setting->mechanics, &setting->painter.map, setting->rules, NULL),
            "no memory");
    REQUIRE(walker_init(&setting->walker, &setting->mechanics, held), "no memory");
    setting->searcher = searcher_new();
}

void setting_close(Setting *setting)
{
    searcher_free(setting->searcher);
    walker_free(&setting->walker);
    mechanics_free(&setting->mechanics);
    map_free(&setting->painter.map);
    array_free(&setting->path);
}

SearchIndex *setting_index(Setting *setting, Method method, IndexLevel level)
{
    SearchIndex *index = search_index_make(&setting->painter.map, setting->rules, method);
    REQUIRE(index && search_index_build(index, level), "no memory");
    REQUIRE(search_index_learn_locks(index, &setting->walker), "no memory");
    return index;
}

Answer setting_ask(Setting *setting, SearchIndex *index, PathQuery query)
{
    const Map *map = &setting->painter.map;
    Answer answer = {0};
    setting->path.count = 0;
    REQUIRE(searcher_find(setting->searcher, index, &query, &setting->path, &answer.end),
            "no memory");
    Tile at = query.start;
    EACH(const uint8_t, step, &setting->path) {
        REQUIRE(rules_judge(map, setting->rules, at, *step) == STEP_LEGAL, "an illegal step");
        REQUIRE(!query.walker || !walker_barred_by(query.walker, at, *step), "a closed door");
        answer.cost += step_cost(map, setting->rules, at, *step);
        at = map_step(map, at, *step);
    }
    REQUIRE(at == (answer.end ? answer.end : query.start), "the route ends elsewhere");
    answer.cost = answer.end ? answer.cost : INFINITY;
    return answer;
}

void setting_compare(Setting *setting, SearchIndex *index, SearchIndex *judge, PathQuery query)
{
    Answer expected = setting_ask(setting, judge, query);
    Answer answer = setting_ask(setting, index, query);
    REQUIRE(nearly_equal(answer.cost, expected.cost) && answer.end == expected.end,
            "level %d, from %u: %u for %.10g, not %u for %.10g", index->level, query.start,
            answer.end, answer.cost, expected.end, expected.cost);
}
