#include "base/number.h"
#include "support/model.h"
#include "support/test.h"

static Map map;
static Error error;

TEST(sizes_past_the_limits_are_refused_by_name)
{
    ck_assert(map_check_size(MAX_SIDE, MAX_TILES / MAX_SIDE, "tiles", &error));
    ck_assert(!map_init(&map, MAX_SIDE + 1, 1, &error));
    ck_assert_ptr_nonnull(strstr(error.text, "2^20"));
    ck_assert(!map_init(&map, 1 << 14, (1 << 14) + 1, &error));
    ck_assert_ptr_nonnull(strstr(error.text, "2^28"));
    ck_assert_ptr_null(map.tiles);
}

TEST(many_costs_leave_room_for_every_key_and_lock)
{
    KindNumber number = 0;
    ck_assert(map_init(&map, MAX_NAMES, 2, &error));
    for (int cost = 1; cost <= 1000; cost++)
        ck_assert(map_intern_kind(&map, (Kind){FLOOR, .cost = cost}, &number));
    ck_assert_int_eq(number, KIND_OWN_COST);
    for (int i = 0; i < MAX_NAMES; i++) {
        Kind kind = {KEY, .cost = 1};
        ck_assert(map_intern_name(&map, span_of(number_text(i).text), &kind.name, &error));
        for (int y = 0; y < 2; y++, kind.feature = LOCK) {
            REQUIRE(map_intern_kind(&map, kind, &number), "no kind");
            REQUIRE(map_set_tile(&map, map_tile(&map, (Point){i, y}), number), "no tile");
        }
    }
    const Kind *last = map_kind(&map, map_tile(&map, (Point){MAX_NAMES - 1, 1}));
    ck_assert_int_eq(last->feature, LOCK);
    ck_assert_str_eq(map_name(&map, last->name), "4095");
    ck_assert(!map_intern_name(&map, span_of("one more"), &(Name){0}, &error));
    ck_assert_ptr_nonnull(strstr(error.text, "limit of 4096"));
    map_free(&map);
}

TEST(a_refused_step_says_why)
{
    map_from_sketch(&map, ".#./..+/.>.");
    Tile middle = map_tile(&map, (Point){1, 1});
    ck_assert_int_eq(rules_judge(&map, (Rules){0}, middle, EAST), STEP_LEGAL);
    ck_assert_int_eq(rules_judge(&map, (Rules){0}, middle, NORTH), STEP_INTO_WALL);
    ck_assert_int_eq(rules_judge(&map, (Rules){0}, middle, SOUTH), STEP_AGAINST_ONEWAY);
    ck_assert_int_eq(rules_judge(&map, (Rules){0}, middle, NORTHWEST), STEP_CUTS_CORNER);
    ck_assert_int_eq(rules_judge(&map, (Rules){.corners = CUT_ONE}, middle, NORTHWEST), STEP_LEGAL);
    ck_assert_int_eq(rules_judge(&map, (Rules){true}, middle, NORTHWEST), STEP_DIAGONAL_FORBIDDEN);
    ck_assert_int_eq(rules_judge(&map, (Rules){0}, middle - 1, WEST), STEP_OFF_MAP);
    map_free(&map);
}

TEST(a_replay_lists_keys_and_doors_and_stops_at_the_first_lock)
{
    map_from_sketch(&map, "a+A3Bb");
    Route route = {0};
    Mechanics mechanics;
    Walker walker = {0};
    ck_assert(mechanics_init(&mechanics, &map, (Rules){0}, NULL));
    ck_assert(walker_init(&walker, &mechanics, NULL));
    ck_assert(path_add(&route.path, EAST, 5) && route_replay(&route, &walker));
    walker_free(&walker);
    mechanics_free(&mechanics);
    ck_assert_double_eq(route.cost, 7);
    ck_assert_uint_eq(route.stop_steps, 3);
    ck_assert(route.keys.count == 2 && route.keys.items[0].step == 0);
    ck_assert_uint_eq(route.doors.count, 3);
    for (DoorState state = DOOR_UNLOCKED; state <= DOOR_LOCKED; state++)
        ck_assert_int_eq(route.doors.items[state].state, state);
    ck_assert_ptr_eq(route_barring_door(&route), &route.doors.items[2]);
    route_free(&route);
    map_free(&map);
}

TEST_EACH(every_name_of_a_step_is_read_back, STYLE_RELATIVE + 1)
{
    Notation speaker = {(DirectionStyle)_i, WEST};
    Notation listener = speaker;
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        Direction step = random_below(&seed, DIRECTION_COUNT);
        Direction heard = NORTH;
        ck_assert(notation_parse(&listener, span_of(notation_name(&speaker, step)), &heard));
        ck_assert_int_eq(heard, step);
    }
    ck_assert(!notation_parse(&listener, span_of("sideways"), &(Direction){0}));
}

TEST(the_middle_of_an_even_stretch_is_the_earlier_tile)
{
    Point points[] = {{3, 0}, {2, 0}, {1, 0}, {0, 0}};
    ck_assert_int_eq(points_middle(points, LENGTH(points)).x, 1);
}
