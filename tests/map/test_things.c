// Tiles that hold several things, things that cover several tiles, and portals.
#include "map/links.h"
#include "map/route.h"
#include "support/test.h"

static Map map;
static Mechanics mechanics;
static Walker walker;
static Error error;

static Tile tile(int x)
{
    return map_tile(&map, (Point){x, 0});
}

static void make_row(int width)
{
    KindNumber floor;
    ck_assert(map_init(&map, (size_t)width, 1, &error));
    ck_assert(map_intern_kind(&map, (Kind){FLOOR, .cost = 1}, &floor));
    for (int x = 0; x < width; x++)
        ck_assert(map_set_tile(&map, tile(x), floor));
}

static void put(int x, Kind thing, const char *name)
{
    KindNumber number = map_kind_number(&map, tile(x));
    thing.cost = MAX(thing.cost, 1);
    ck_assert(!name || map_intern_name(&map, span_of(name), &thing.name, &error));
    ck_assert(map_add_to_chain(&map, thing, &number) && map_set_tile(&map, tile(x), number));
}

static void start(int x)
{
    ck_assert(map_pair_links(&map, &(Point){0}, &error));
    ck_assert(mechanics_init(&mechanics, &map, (Rules){0}, NULL));
    ck_assert(walker_init(&walker, &mechanics, NULL));
    walker_start(&walker, tile(x));
}

// Takes steps, written as E, W and U, until one is refused. Returns how many were taken.
static size_t walk(const char *steps)
{
    size_t taken = 0;
    for (; steps[taken]; taken++) {
        Direction step = steps[taken] == 'E' ? EAST : steps[taken] == 'W' ? WEST : USE;
        if (!walker_can_step(&walker, step))
            break;
        walker_step(&walker, step);
    }
    return taken;
}

static uint32_t held(const char *name)
{
    return walker_key_count(&walker, map_find_name(&map, span_of(name)));
}

static void finish(void)
{
    walker_free(&walker);
    mechanics_free(&mechanics);
    map_free(&map);
}

TEST(a_chain_leads_with_what_obstructs_most)
{
    make_row(1);
    put(0, (Kind){KEY, .cost = 3}, "boss");
    put(0, (Kind){LOCK}, "small");
    put(0, (Kind){DOOR, .toll = 2}, NULL);
    put(0, (Kind){KEY}, "boss");
    const Kind *first = map_kind(&map, tile(0));
    ck_assert(first->feature == LOCK && first->cost == 3 && first->toll == 2);
    const Kind *second = map_next_kind(&map, first);
    ck_assert(second->feature == KEY && !second->also);
    finish();
}

TEST(chests_side_by_side_each_take_a_key)
{
    make_row(4);
    put(0, (Kind){KEY}, "small");
    for (int x = 2; x < 4; x++) {
        put(x, (Kind){KEY}, "boss");
        put(x, (Kind){LOCK, .spends = true}, "small");
    }
    start(1);
    ck_assert_uint_eq(walk("E"), 0);
    ck_assert_uint_eq(walk("WEEE"), 3);
    ck_assert(held("boss") == 1 && held("small") == 0);
    finish();
}

TEST(a_wide_key_is_taken_once_and_two_on_a_tile_twice)
{
    make_row(5);
    put(1, (Kind){KEY, .object = 1}, "coin");
    put(2, (Kind){KEY, .object = 1}, "coin");
    put(3, (Kind){KEY, .object = 2}, "coin");
    put(3, (Kind){KEY, .object = 3}, "coin");
    put(4, (Kind){LOCK, .count = NEEDS_ALL}, "coin");
    start(0);
    ck_assert(walk("EE") == 2 && held("coin") == 1);
    ck_assert(walk("EE") == 2 && held("coin") == 3);
    finish();
}

TEST(two_locks_on_a_tile_cannot_share_one_key)
{
    make_row(3);
    put(0, (Kind){KEY}, "small");
    put(1, (Kind){KEY}, "small");
    put(2, (Kind){LOCK, .spends = true, .object = 1}, "small");
    put(2, (Kind){LOCK, .spends = true, .object = 2}, "small");
    start(1);
    ck_assert_uint_eq(walk("E"), 0);
    ck_assert(walk("WEE") == 3 && held("small") == 0);
    finish();
}

TEST(moving_within_a_switch_does_not_flip_it_again)
{
    make_row(4);
    put(1, (Kind){SWITCH, .object = 1}, "a");
    put(2, (Kind){SWITCH, .object = 1}, "a");
    put(3, (Kind){GATE}, "a");
    start(0);
    ck_assert_uint_eq(walk("EEE"), 3);
    ck_assert_uint_eq(walk("WE"), 1);
    finish();
}

TEST(a_wide_link_leads_to_the_far_one_s_arrival)
{
    make_row(5);
    for (int x = 0; x < 2; x++) {
        put(x, (Kind){LINK, .arrival = tile(0)}, "stairs");
        put(3 + x, (Kind){LINK, .arrival = tile(4)}, "stairs");
    }
    start(1);
    ck_assert(walk("U") == 1 && walker.at == tile(4));
    ck_assert(walk("WU") == 2 && walker.at == tile(0));
    finish();
}

TEST(a_portal_is_set_off_by_walking_in_and_not_by_arriving)
{
    make_row(6);
    put(1, (Kind){PORTAL, .arrival = tile(3)}, NULL);
    put(3, (Kind){PORTAL, .arrival = tile(1)}, NULL);
    put(4, (Kind){PORTAL, .arrival = tile(1)}, NULL);
    put(3, (Kind){LOCK}, "boss");
    start(0);
    ck_assert_uint_eq(walk("EE"), 1);
    ck_assert_int_eq(walker_judge(&walker, EAST), STEP_OFF_PORTAL);
    ck_assert(walk("UU") == 1 && walker.at == tile(3));
    ck_assert(walk("EEWUW") == 5 && walker.at == tile(0));
    finish();
}
