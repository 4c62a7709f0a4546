// The audit on levels that are drawn for one point, and on those too large for the naive judge.
#include "audit/audit.h"
#include "map/links.h"
#include "support/model.h"
#include "support/test.h"

#include <stdio.h>

static Map map;
static Audit audit;

static void audit_sketch(const char *sketch)
{
    map_from_sketch(&map, sketch);
    AuditOptions options = {.starts = &map.starts, .goals = &map.goals, .wants_waves = true};
    ck_assert(audit_level(&audit, &map, &options, &(Error){0}));
}

TEST(one_door_to_a_key_beats_three_on_the_way)
{
    audit_sketch("aBSA.A.AG");
    ck_assert_int_eq(audit.findings.items[0].kind, FINDING_LOCKED_OUT);
    ck_assert_uint_eq(audit.findings.items[0].doors.count, 1);
    ck_assert_int_eq(audit.findings.items[0].doors.items[0].x, 1);
}

TEST(a_wide_drop_is_one_soft_lock_that_names_the_key)
{
    audit_sketch("aS>.#./..>.AG");
    ck_assert_uint_eq(audit.findings.count, 1);
    ck_assert_ptr_nonnull(strstr(audit.findings.items[0].message, "without the a key"));
}

TEST(a_trap_beyond_a_safe_drop_is_found)
{
    audit_sketch("S>a.A.G/#####v#/#####.#");
    ck_assert_uint_eq(audit.findings.count, 1);
    ck_assert(point_equals(audit.findings.items[0].at, (Point){5, 1}));
}

TEST(waves_follow_the_order_of_the_keys)
{
    static const uint8_t WAVES[] = {1, 1, 2, 2, 3, 3, 0, 0};
    audit_sketch("SaAbBG#.");
    ck_assert_int_eq(audit.wave_count, 3);
    ck_assert_mem_eq(audit.waves + map_tile(&map, (Point){0, 0}), WAVES, sizeof WAVES);
}

// With `name` 0, the feature has none.
static void paint(int x, int y, Kind kind, int name)
{
    char text[16];
    (void)snprintf(text, sizeof text, "n%d", name);
    kind.cost = 1;
    KindNumber number = 0;
    REQUIRE(name == 0 || map_intern_name(&map, span_of(text), &kind.name, &(Error){0}), "no name");
    REQUIRE(map_intern_kind(&map, kind, &number), "no kind");
    REQUIRE(map_set_tile(&map, map_tile(&map, (Point){x, y}), number), "out of memory");
}

static void paint_floor(int width, int rows, int height)
{
    ck_assert(map_init(&map, (size_t)width, (size_t)height, &(Error){0}));
    for (int i = 0; i < width * rows; i++)
        paint(i % width, i / width, (Kind){FLOOR}, 0);
}

static void audit_to(Point goal)
{
    AuditOptions options = {.starts = &(Points){&(Point){0, 0}, 1},
                            .goals = &(Points){&goal, 1},
                            .ignored = 1U << FINDING_DOOR_TO_NOWHERE};
    ck_assert(audit_level(&audit, &map, &options, &(Error){0}));
    ck_assert_int_eq(audit.unfinished.code, ERROR_NONE);
}

// A hall with something for each name in any order, and a shaft with a door for each.
static Point paint_hall(int names, Feature opener, Feature door)
{
    paint_floor(2 * names + 1, 3, names + 6);
    for (int name = 1; name <= names; name++) {
        paint(2 * name, 1, (Kind){opener}, name);
        paint(0, 2 + name, (Kind){door}, name);
    }
    paint(0, names + 3, (Kind){FLOOR}, 0);
    return (Point){0, names + 3};
}

TEST_EACH(any_number_of_kept_keys_or_levers_takes_no_search, 2)
{
    audit_to(_i ? paint_hall(1000, SWITCH, GATE) : paint_hall(1000, KEY, LOCK));
    ck_assert_int_eq(audit.winnable, WINNABLE_YES);
    ck_assert_uint_eq(audit.findings.count, 0);
}

TEST(a_drop_is_safe_if_its_key_is_needed_to_get_there)
{
    Point goal = paint_hall(40, KEY, LOCK);
    paint(0, goal.y, (Kind){ONEWAY, SOUTH}, 0);
    paint(0, goal.y + 1, (Kind){LOCK}, 1);
    paint(0, goal.y + 2, (Kind){FLOOR}, 0);
    audit_to((Point){0, goal.y + 2});
    ck_assert_uint_eq(audit.findings.count, 0);
}

TEST(a_pit_is_safe_if_the_gates_on_the_way_back_must_be_open)
{
    Point end = paint_hall(40, KEY, LOCK);
    paint(1, 0, (Kind){SWITCH}, 41);
    paint(0, 3, (Kind){GATE}, 41);
    paint(0, 4, (Kind){LANDING}, 42);
    paint(1, 20, (Kind){WARP}, 42);
    ck_assert(map_pair_links(&map, &(Point){0}, &(Error){0}));
    audit_to(end);
    ck_assert_int_eq(audit.winnable, WINNABLE_YES);
    EACH(const Finding, finding, &audit.findings)
        ck_assert_int_ne(finding->kind, FINDING_SOFT_LOCK);
}

TEST(the_fewest_of_thousands_of_locks_are_found)
{
    enum { SIDE = 81 };
    paint_floor(SIDE, 0, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x += 1 + y % 2)
            paint(x, y, (Kind){(x + y) % 2 ? LOCK : FLOOR}, (x + y) % 2);
    audit_to((Point){SIDE - 1, SIDE - 1});
    const Finding *finding = &audit.findings.items[0];
    ck_assert(finding->kind == FINDING_LOCKED_OUT && finding->fewest);
    ck_assert_uint_eq(finding->doors.count, SIDE - 1);
}
