// An index that follows changes to its map, beside one made afresh.
#include "jump/setting.h"

static void compare_planes(const Word *plane, const Word *expected, size_t bits)
{
    REQUIRE(memcmp(plane, expected, bits / 8) == 0, "a plane is stale");
}

static void compare_grids(const JumpGrid *grid, const JumpGrid *fresh)
{
    const Map *map = grid->table->map;
    size_t column_bits = map->stride * grid->column_stride;
    compare_planes(grid->rows.steps, fresh->rows.steps, map->size);
    compare_planes(grid->columns.steps, fresh->columns.steps, column_bits);
    compare_planes(grid->open_blocks, fresh->open_blocks, map->size);
    compare_planes(grid->passage_ends, fresh->passage_ends, map->size);
    for (CornerFamily family = FALLING; family <= EITHER; family++) {
        compare_planes(grid->rows.stops[family], fresh->rows.stops[family], map->size);
        compare_planes(grid->columns.stops[family], fresh->columns.stops[family], column_bits);
    }
    REQUIRE(grid->corner_count == fresh->corner_count, "corners are miscounted");
    EACH(const Tile, tile, &fresh->corner_tiles)
        REQUIRE(grid->corner_tiles.items[jump_grid_corner_at(grid, *tile)] == *tile,
                "a wrong number");
}

static Box change_tiles(Setting *setting)
{
    uint32_t pick = random_below(&setting->painter.seed, 10);
    Kind kind = pick < 2 ? setting_random_fixture(setting, true)
                         : (Kind){pick < 5 ? WALL : FLOOR, .cost = 1};
    Point low = painter_point(&setting->painter);
    int extra = pick % 3 ? 0 : (int)random_below(&setting->painter.seed, 5);
    Box box = {low,
               {MIN(low.x + extra, setting->painter.map.width - 1),
                MIN(low.y + extra / 2, setting->painter.map.height - 1)}};
    for (int y = low.y; y <= box.high.y; y++)
        for (int x = low.x; x <= box.high.x; x++)
            painter_set(&setting->painter, (Point){x, y}, kind);
    return box;
}

static Box change_edge(Setting *setting)
{
    Map *map = &setting->painter.map;
    if (!map->east_edges) {
        ck_assert(map_add_edges(map));
        memset(map->east_edges, KIND_BARE_EDGE, map->size);
        memset(map->south_edges, KIND_BARE_EDGE, map->size);
    }
    Point at = painter_point(&setting->painter);
    at = (Point){at.x % (map->width - 1), at.y % (map->height - 1)};
    Direction side = random_below(&setting->painter.seed, 2) ? EAST : SOUTH;
    KindNumber number = KIND_WALL;
    if (random_below(&setting->painter.seed, 3) == 0)
        REQUIRE(map_intern_kind(map, (Kind){DOOR, .cost = 1}, &number), "no memory");
    REQUIRE(map_set_edge(map, map_tile(map, at), side, number), "no memory");
    return (Box){at, point_step(at, side)};
}

TEST_EACH(an_updated_index_is_like_a_fresh_one, LAYOUT_COUNT *RULE_COUNT)
{
    enum { CHANGES = 240 };
    Setting setting = {.rules = rules_number(_i % RULE_COUNT), .painter.seed = (uint64_t)_i};
    setting_generate(&setting, (Layout)(_i / RULE_COUNT), 70, _i % 3 == 0);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_HIERARCHY);
    for (int i = 0; i < CHANGES; i++) {
        Box box = i > CHANGES / 2 && i % 3 == 0 ? change_edge(&setting) : change_tiles(&setting);
        REQUIRE(search_index_update(index, (MapDelta){box, .opens = true, .fixtures = true}),
                "no memory");
        if (i % 20 == 0)
            REQUIRE(search_index_build(index, (IndexLevel)(i / 20 % 4)), "no memory");

        SearchIndex *fresh = setting_index(&setting, METHOD_AUTO, INDEX_NONE);
        SearchIndex *judge = setting_index(&setting, METHOD_ASTAR, INDEX_NONE);
        compare_grids(search_index_jump_grid(index), search_index_jump_grid(fresh));
        Tile goal = painter_open_tile(&setting.painter);
        setting_compare(&setting, index, judge,
                        (PathQuery){.start = painter_open_tile(&setting.painter),
                                    .goals = &(Tiles){&goal, 1},
                                    .walker = &setting.walker});
        search_index_free(fresh);
        search_index_free(judge);
    }
    search_index_free(index);
    setting_close(&setting);
}

TEST(corner_numbers_do_not_pile_up)
{
    Setting setting = {0};
    setting_generate(&setting, DISCS, 100, false);
    SearchIndex *index = setting_index(&setting, METHOD_AUTO, INDEX_GRAPH);
    size_t corners = index->jump_grid.corner_count;
    for (int i = 0; i < 10000; i++) {
        Point at = map_point(&setting.painter.map, painter_open_tile(&setting.painter));
        for (int undo = 0; undo < 2; undo++) {
            painter_set(&setting.painter, at, (Kind){undo ? FLOOR : WALL, .cost = 1});
            REQUIRE(search_index_update(index, (MapDelta){{at, at}, .opens = undo}), "no memory");
        }
    }
    ck_assert_uint_eq(index->jump_grid.corner_count, corners);
    ck_assert_uint_lt(index->jump_grid.corner_tiles.count, 2 * corners + 100);
    search_index_free(index);
    setting_close(&setting);
}
