// Fields on maps of several blocks, beside a search that moves a walker a step at a time.
#include "map/links.h"
#include "support/field.h"
#include "support/model.h"
#include "support/painter.h"
#include "support/test.h"

typedef struct {
    TestMap painter;
    Rules rules;
    Mechanics mechanics;
    Walker walker;      // holds the key "a"
    double (*costs)[2]; // by tile, and by whether the walker has just walked into a portal
} Trial;

static const Names HELD = {(Name[]){1}, 1};

static void add_thing(Trial *trial, Tile tile, Kind thing)
{
    Map *map = &trial->painter.map;
    KindNumber number = map_kind(map, tile)->feature == FLOOR ? 0 : map_kind_number(map, tile);
    thing.cost = 2;
    REQUIRE(map_add_to_chain(map, thing, &number) && map_set_tile(map, tile, number), "no memory");
}

static Tile unused_tile(Trial *trial)
{
    const Map *map = &trial->painter.map;
    for (;;) {
        Tile tile = painter_open_tile(&trial->painter);
        if (!map_usable(map, tile) && !map_find(map, tile, LANDING))
            return tile;
    }
}

// Links, warps, and portals two tiles wide, of which some lead onto the one before.
static void add_ways_across(Trial *trial)
{
    Map *map = &trial->painter.map;
    Tile last_portal = 0;
    for (int i = 0; i < 6; i++) {
        Name name = 0;
        ck_assert(map_intern_name(map, (Span){&"uvwxyz"[i], 1}, &name, &(Error){0}));
        add_thing(trial, unused_tile(trial), (Kind){i % 2 ? LINK : WARP, .name = name});
        add_thing(trial, unused_tile(trial), (Kind){i % 2 ? LINK : LANDING, .name = name});
        Kind portal = {PORTAL, .arrival = i % 3 == 1 ? last_portal : unused_tile(trial)};
        add_thing(trial, last_portal = unused_tile(trial), portal);
        if (map_kind(map, last_portal + 1)->feature == FLOOR)
            add_thing(trial, last_portal + 1, portal);
    }
    ck_assert(map_pair_links(map, &(Point){0}, &(Error){0}));
}

static void measure_from(Trial *trial, Tile start)
{
    const Map *map = &trial->painter.map;
    for (Tile tile = 0; tile < map->size; tile++)
        trial->costs[tile][0] = trial->costs[tile][1] = INFINITY;
    trial->costs[start][0] = 0;
    Tiles waiting = {0};
    REQUIRE(array_push(&waiting, 2 * start), "no memory");
    Walker *walker = &trial->walker;
    for (size_t i = 0; i < waiting.count; i++) {
        walker->at = waiting.items[i] / 2;
        walker->in_portal = waiting.items[i] % 2;
        for (Direction way = NORTH; way <= USE; way++) {
            if (!walker_can_step(walker, way))
                continue;
            Tile to = step_target(map, walker->at, way);
            bool in_portal = step_sets_off_portal(map, walker->at, way);
            double cost = trial->costs[walker->at][walker->in_portal] +
                          step_cost(map, trial->rules, walker->at, way);
            if (cost < trial->costs[to][in_portal] - 1e-11) {
                trial->costs[to][in_portal] = cost;
                REQUIRE(array_push(&waiting, 2 * to + in_portal), "no memory");
            }
        }
    }
    array_free(&waiting);
}

static double cost_to(const Trial *trial, Tile tile)
{
    return fmin(trial->costs[tile][0], trial->costs[tile][1]);
}

static void check_range(Trial *trial, Point start, double range)
{
    const Map *map = &trial->painter.map;
    SearchIndex *index = search_index_make(map, trial->rules, METHOD_AUTO);
    FieldSearch *search = field_search_new();
    FieldTiles tiles = {0};
    FieldRequest request = {&(Points){&start, 1}, .is_outward = true, .range = range};
    REQUIRE(field_search_run(search, index, &trial->walker, request) && field_list(search, &tiles),
            "no memory");
    size_t count = 0;
    for (Tile tile = 0; tile < map->size; tile++) {
        if (cost_to(trial, tile) == INFINITY || cost_to(trial, tile) > range + 1e-9)
            continue;
        REQUIRE(count < tiles.count && map_tile(map, tiles.items[count].at) == tile &&
                    nearly_equal(tiles.items[count].cost, cost_to(trial, tile)),
                "range %g is wrong at tile %u", range, tile);
        count++;
    }
    REQUIRE(count == tiles.count, "range %g has too many tiles", range);
    array_free(&tiles);
    field_search_free(search);
    search_index_free(index);
}

TEST_EACH(fields_and_ranges_give_what_a_walker_pays, 24)
{
    Trial trial = {{.seed = (uint64_t)_i, .costs = (double[]){1, 2, 0.3, M_PI, 0}, .tolls = true}};
    const Map *map = &trial.painter.map;
    painter_start(&trial.painter, 44 + _i % 4, 29 + _i % 3, _i % 5 == 0);
    painter_scatter(&trial.painter, 25, 120);
    if (_i % 4)
        add_ways_across(&trial);
    trial.rules = painter_rules(&trial.painter);
    trial.costs = memory_alloc(map->size, sizeof *trial.costs);
    ck_assert(mechanics_init(&trial.mechanics, map, trial.rules, NULL));
    ck_assert(walker_init(&trial.walker, &trial.mechanics, &HELD));

    Tile goal = painter_open_tile(&trial.painter);
    while (_i % 4 == 1 && !map_find(map, goal, PORTAL))
        goal = painter_open_tile(&trial.painter);
    Point goal_point = map_point(map, goal);
    Field field;
    ck_assert(whole_field(&field, map, trial.rules, &HELD, towards(&(Points){&goal_point, 1})));
    for (int i = 0; i < 12; i++) {
        Tile start = painter_open_tile(&trial.painter);
        while (_i % 4 && i % 3 == 0 && !map_usable(map, start))
            start = painter_open_tile(&trial.painter);
        measure_from(&trial, start);
        REQUIRE(nearly_equal(field.costs[start], cost_to(&trial, goal)), "%.10g, not %.10g",
                field.costs[start], cost_to(&trial, goal));
        check_range(&trial, map_point(map, start), i % 2 ? INFINITY : 4.0 * i);
    }
    field_free(&field);
    walker_free(&trial.walker);
    mechanics_free(&trial.mechanics);
    map_free(&trial.painter.map);
    free(trial.costs);
}

TEST(a_range_searches_only_its_own_part_of_the_map)
{
    TestMap painter = {.costs = (double[]){1, 0}};
    painter_start(&painter, 600, 600, false);
    SearchIndex *index = search_index_make(&painter.map, (Rules){0}, METHOD_AUTO);
    BlockSearch search = {0};
    Tile start = map_tile(&painter.map, (Point){307, 307});
    ck_assert(block_search_flood(&search, search_index_blocks(index, BLOCKS_OUTWARD), NULL,
                                 &(Tiles){&start, 1}, 12));
    ck_assert_uint_le(search.solved.count, 9);
    block_search_free(&search);
    search_index_free(index);
    map_free(&painter.map);
}
