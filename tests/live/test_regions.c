// Regions that have been repaired must be those that would be built afresh.
#include "map/change.h"
#include "search/reach/reach.h"
#include "support/model.h"
#include "support/test.h"

typedef struct {
    Map map;
    MoveTable table;
    Regions regions;
    int repairs;
    int rebuilds;
} Level;

static bool follow(void *context, MapDelta delta)
{
    Level *level = context;
    bool repaired = false;
    if (!move_table_update(&level->table, delta.box) ||
        (!delta.fixtures && !regions_repair(&level->regions, &level->table, delta.box, &repaired)))
        return false;
    ++*(repaired ? &level->repairs : &level->rebuilds);
    if (!repaired)
        regions_free(&level->regions);
    return repaired || regions_build(&level->regions, &level->table, (RegionCuts){0});
}

static void compare_labels(const Regions *repaired, const Regions *fresh, int number)
{
    // Each label of one stands for one label of the other; these hold it plus one.
    uint32_t *to_fresh = calloc(repaired->count + 1, sizeof *to_fresh);
    uint32_t *to_repaired = calloc(fresh->count + 1, sizeof *to_repaired);
    REQUIRE(to_fresh && to_repaired, "no memory");
    for (Tile tile = 0; tile < fresh->map->size; tile++) {
        if (map_is_wall(fresh->map, tile))
            continue;
        uint32_t a = regions_at(repaired, tile);
        uint32_t b = regions_at(fresh, tile);
        REQUIRE(to_fresh[a] == b + 1 || (!to_fresh[a] && !to_repaired[b]), "map %d: tile %u",
                number, tile);
        to_fresh[a] = b + 1;
        to_repaired[b] = a + 1;
    }
    free(to_fresh);
    free(to_repaired);
}

// The caller frees the set.
static Tiles closest_in(const Regions *regions, const Walker *walker, Tile goal)
{
    Reach reach = {0};
    Tiles closest = {0};
    REQUIRE(reach_search(&reach, regions, (ReachRequest){walker}, &(Error){0}) &&
                reach_closest(&reach, walker->at, &(Tiles){&goal, 1, 1}, &closest),
            "no memory");
    reach_free(&reach);
    return closest;
}

static void compare(const Level *level, Point start, Point goal, int number)
{
    const Map *map = &level->map;
    Regions fresh;
    Mechanics mechanics;
    Walker walker = {0};
    REQUIRE(regions_build(&fresh, &level->table, (RegionCuts){0}) &&
                mechanics_init(&mechanics, map, level->table.rules, NULL) &&
                walker_init(&walker, &mechanics, NULL),
            "no memory");
    compare_labels(&level->regions, &fresh, number);
    REQUIRE(level->regions.crossings.count == fresh.crossings.count, "map %d: crossings", number);
    if (!map_is_wall(map, map_tile(map, start))) {
        walker_start(&walker, map_tile(map, start));
        Tiles got = closest_in(&level->regions, &walker, map_tile(map, goal));
        Tiles wanted = closest_in(&fresh, &walker, map_tile(map, goal));
        REQUIRE(got.count == wanted.count &&
                    !memcmp(got.items, wanted.items, got.count * sizeof(Tile)),
                "map %d: the closest tiles", number);
        free(got.items);
        free(wanted.items);
    }
    walker_free(&walker);
    mechanics_free(&mechanics);
    regions_free(&fresh);
}

static MapChange any_change(const Model *model, uint64_t *seed)
{
    Point low = model_random_point(model, seed, false);
    MapChange change = {
        CHANGE_TILES, {low, low}, .kind = {random_below(seed, 2) ? FLOOR : WALL, .cost = 1}};
    uint32_t choice = random_below(seed, 30);
    if (choice == 0) {
        change.type = CHANGE_RESET;
    } else if (choice < 8 && model->thin_walls) {
        change.type = CHANGE_EDGE;
        change.side = 2 * random_below(seed, 4);
    } else if (choice > 24) {
        change.box.high =
            (Point){MIN(low.x + 2, model->width - 1), MIN(low.y + 1, model->height - 1)};
    }
    return change;
}

TEST(repaired_regions_are_as_good_as_new)
{
    static Model model;
    int repairs = 0;
    int rebuilds = 0;
    for (int number = 0; number < 1000; number++) {
        uint64_t seed = (uint64_t)number;
        Level level = {0};
        model_random(&model, &seed, MODEL_TILES);
        model_to_map(&model, &level.map);
        REQUIRE(move_table_build(&level.table, &level.map, model.rules) &&
                    regions_build(&level.regions, &level.table, (RegionCuts){0}),
                "no memory");
        MapEditor editor = {&level.map, follow, &level};
        for (int i = 0; i < 60; i++) {
            MapChange change = any_change(&model, &seed);
            REQUIRE(map_editor_apply(&editor, &change, &(Error){0}), "map %d: refused", number);
            Point start = model_random_point(&model, &seed, false);
            compare(&level, start, model_random_point(&model, &seed, false), number);
        }
        repairs += level.repairs;
        rebuilds += level.rebuilds;
        map_editor_free(&editor);
        regions_free(&level.regions);
        move_table_free(&level.table);
        map_free(&level.map);
    }
    ck_assert_int_gt(repairs, rebuilds / 2);
}
