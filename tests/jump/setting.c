#include "jump/setting.h"

enum { KEY_A = 1, KEY_B };

static const Kind GROUND = {FLOOR, .cost = 1};

Rules rules_number(int number)
{
    return number == RULE_COUNT - 1 ? (Rules){.four_moves = true}
                                    : (Rules){.corners = (CornerRule)number};
}

void setting_paint(Setting *setting, Point at, Kind kind)
{
    Map *map = &setting->map;
    KindNumber number = 0;
    REQUIRE(map_intern_kind(map, kind, &number), "no room for a kind");
    REQUIRE(!map_contains(map, at) || map_set_tile(map, map_tile(map, at), number), "no memory");
}

Point setting_random_point(Setting *setting)
{
    int x = (int)random_below(&setting->seed, (uint32_t)setting->map.width);
    return (Point){x, (int)random_below(&setting->seed, (uint32_t)setting->map.height)};
}

Tile setting_random_floor(Setting *setting)
{
    for (;;) {
        Tile tile = map_tile(&setting->map, setting_random_point(setting));
        if (!map_is_wall(&setting->map, tile))
            return tile;
    }
}

Tiles setting_random_goals(Setting *setting, Tile *items, uint32_t most)
{
    Tiles goals = {items, 1 + random_below(&setting->seed, most)};
    EACH(Tile, goal, &goals)
        *goal = setting_random_floor(setting);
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
        {ONEWAY, 2 * random_below(&setting->seed, 4), .cost = 1},
    };
    return kinds[random_below(&setting->seed, LENGTH(kinds) - !one_way)];
}

// Leaning discs have long slopes of every steepness.
static void paint_disc(Setting *setting)
{
    Point middle = setting_random_point(setting);
    int radius = 2 + (int)random_below(&setting->seed, 12);
    int lean = (int)random_below(&setting->seed, 3) - 1;
    for (int dy = -2 * radius; dy < 2 * radius; dy++)
        for (int dx = -2 * radius; dx < 2 * radius; dx++)
            if (dx * dx + dy * dy + lean * dx * dy < radius * radius)
                setting_paint(setting, (Point){middle.x + dx, middle.y + dy}, (Kind){WALL});
}

// Cells `pitch` apart, each open to the north or the west, and now and then to both.
static void paint_cells(Setting *setting, int pitch, uint32_t both_in)
{
    for (int y = 0; y < setting->map.height; y += pitch) {
        for (int x = 0; x < setting->map.width; x += pitch) {
            for (int i = 0; i < pitch; i++) {
                setting_paint(setting, (Point){x + i, y}, (Kind){WALL});
                setting_paint(setting, (Point){x, y + i}, (Kind){WALL});
            }
            int gap = 1 + (int)random_below(&setting->seed, (uint32_t)pitch - 1);
            bool north = y > 0 && (x == 0 || random_below(&setting->seed, 2));
            bool both = random_below(&setting->seed, both_in) == 0;
            if (north || both)
                setting_paint(setting, (Point){x + gap, y}, GROUND);
            if (!north || both)
                setting_paint(setting, (Point){x, y + gap}, GROUND);
        }
    }
}

void setting_generate(Setting *setting, Layout layout, int side, bool doors)
{
    Map *map = &setting->map;
    ck_assert(map_init(map, (size_t)side, (size_t)side, &(Error){0}));
    ck_assert(map_intern_name(map, (Span){"a", 1}, &(Name){0}, &(Error){0}));
    ck_assert(map_intern_name(map, (Span){"b", 1}, &(Name){0}, &(Error){0}));
    uint32_t walls = layout == NOISE   ? 12
                     : layout == CAVES ? 38
                                       : layout == SPECKS; // in hundredths
    for (int i = 0; i < side * side; i++)
        setting_paint(setting, (Point){i % side, i / side},
                      random_below(&setting->seed, 100) < walls ? (Kind){WALL} : GROUND);
    for (int i = 0; layout == DISCS && i < side * side / 700; i++)
        paint_disc(setting);
    if (layout == MAZE || layout == ROOMS)
        paint_cells(setting, layout == MAZE ? 2 : 9, layout == MAZE ? 25 : 2);
    bool one_way = random_below(&setting->seed, 2);
    for (int i = 0; doors && i < side * side / 200; i++)
        setting_paint(setting, map_point(map, setting_random_floor(setting)),
                      setting_random_fixture(setting, one_way));
    setting_open(setting, &(Names){&(Name){KEY_A}, 1});
}

void setting_open(Setting *setting, const Names *held)
{
    REQUIRE(mechanics_init(&setting->mechanics, &setting->map, setting->rules, NULL), "no memory");
    REQUIRE(walker_init(&setting->walker, &setting->mechanics, held), "no memory");
    setting->searcher = searcher_new();
}

void setting_close(Setting *setting)
{
    searcher_free(setting->searcher);
    walker_free(&setting->walker);
    mechanics_free(&setting->mechanics);
    map_free(&setting->map);
    array_free(&setting->path);
}

SearchIndex *setting_index(Setting *setting, Method method, IndexLevel level)
{
    SearchIndex *index = search_index_make(&setting->map, setting->rules, method);
    REQUIRE(index && search_index_build(index, level), "no memory");
    REQUIRE(search_index_learn_locks(index, &setting->walker), "no memory");
    return index;
}

Answer setting_ask(Setting *setting, SearchIndex *index, PathQuery query)
{
    const Map *map = &setting->map;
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
