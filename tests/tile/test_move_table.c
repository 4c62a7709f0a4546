#include "search/tile/even_ground.h"
#include "support/painter.h"
#include "support/test.h"

static void check_against_rules(const MoveTable *table)
{
    const Map *map = table->map;
    size_t fixtures = 0;
    size_t passages = 0;
    for (Tile tile = 0; tile < map->size; tile++) {
        Feature feature = map_kind(map, tile)->feature;
        if (feature != FLOOR && feature != WALL)
            REQUIRE(fixtures < table->fixtures.count && table->fixtures.items[fixtures++] == tile,
                    "fixture %u is not listed", tile);
        for (Direction way = NORTH; way <= NORTHWEST; way++) {
            bool legal = feature != WALL && rules_judge(map, table->rules, tile, way) == STEP_LEGAL;
            REQUIRE(move_table_allows(table, tile, way) == legal, "tile %u, way %d", tile, way);
            if (!legal || step_is_plain(map, tile, way))
                continue;
            REQUIRE(passages < table->passages.count, "a passage is missing");
            Step step = table->passages.items[passages++];
            REQUIRE(step.from == tile && step.direction == way, "passage %u is not listed", tile);
        }
    }
    REQUIRE(fixtures == table->fixtures.count && passages == table->passages.count, "too many");
}

static Box change_something(TestMap *painter, int number)
{
    Kind kinds[] = {{WALL},
                    painter_floor(painter),
                    painter_door(painter),
                    painter_fixture(painter),
                    {WARP, .name = 1, .cost = 1}};
    if (!painter->map.east_edges || number % 2)
        return painter_patch(painter, 4, kinds[(size_t)number % LENGTH(kinds)]);
    Point at = painter_point(painter);
    painter_set_edge(painter, at, (Direction)(number % 8), kinds[number % 3]);
    return (Box){at, at};
}

TEST_EACH(the_table_says_what_the_rules_say_after_any_changes, 36)
{
    TestMap painter = {.seed = (uint64_t)_i, .costs = (double[]){1, 2, 0}};
    painter_start(&painter, _i % 3 ? 1 + 4 * _i : 62, 1 + _i % 20, _i % 2);
    painter_scatter(&painter, 30, _i == 35 ? 600 : _i);
    MoveTable table;
    ck_assert(move_table_build(&table, &painter.map, painter_rules(&painter)));
    uint8_t *even = even_ground_find(&table);
    for (int change = 0; change < 60; change++) {
        check_against_rules(&table);
        Box box = change_something(&painter, change);
        REQUIRE(move_table_update(&table, box), "no update");
        even_ground_update(even, &table, box);
    }
    uint8_t *fresh = even_ground_find(&table);
    ck_assert_mem_eq(even, fresh, painter.map.size);
    free(fresh);
    free(even);
    move_table_free(&table);
    map_free(&painter.map);
}

TEST(ground_is_not_even_beside_a_map_s_first_thin_wall)
{
    TestMap painter = {.costs = (double[]){1, 0}};
    Map *map = &painter.map;
    painter_start(&painter, 9, 9, false);
    MoveTable table;
    ck_assert(move_table_build(&table, map, (Rules){0}));
    uint8_t *even = even_ground_find(&table);
    ck_assert(even[map_tile(map, (Point){4, 3})]);
    painter_add_edges(&painter);
    painter_set_edge(&painter, (Point){4, 4}, EAST, (Kind){WALL});
    Box box = {{4, 4}, {5, 4}};
    ck_assert(move_table_update(&table, box));
    even_ground_update(even, &table, box);
    check_against_rules(&table);
    for (Tile tile = 0; tile < map->size; tile++)
        REQUIRE(!even[tile] || table.moves[tile] == ALL_MOVES, "tile %u is not even", tile);
    ck_assert(!even[map_tile(map, (Point){4, 3})]);
    free(even);
    move_table_free(&table);
    map_free(map);
}
