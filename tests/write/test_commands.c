// The text of walk, chase and field.
#include "fixture.h"
#include "support/field.h"
#include "write/text/chase.h"
#include "write/text/field.h"
#include "write/text/routes.h"

static const WriteOptions PLAIN = {0};

TEST(a_walk_says_where_it_ended_and_why)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S.#G\n");
    Walk walk = {WALK_BLOCKED, fixture.route, "a\twall"};
    write_walk_text(&fixture.out, &fixture.map, &walk);
    assert_written(&fixture.out, "blocked: at 1,0 after 1 step, cost 1; a\\twall\n");
    write_walk_json(&fixture.out, "m", &fixture.map, &walk, (Span){"a\0b", 4}, &PLAIN);
    assert_written(&fixture.out,
                   "{\"map\":\"m\",\"from\":[0,0],\"to\":[3,0],\"status\":\"blocked\","
                   "\"reason\":\"a\\twall\",\"cost\":1,\"steps\":1,\"end\":[1,0],\"stop\":[1,0],"
                   "\"stop_steps\":1,\"directions\":[\"E\"],\"waypoints\":[[0,0],[1,0]],"
                   "\"keys\":[],\"doors\":[],\"notes\":[\"a\",\"b\"]}\n");
    fixture_free(&fixture);
}

TEST(a_chase_is_told_tick_by_tick)
{
    Fixture fixture = {0};
    Buffer *out = &fixture.out;
    fixture_read(&fixture, span_of("S.G#S\n"), 1);
    Chase chase = {0};
    fixture_chase(&fixture, &chase);
    write_chase_tick(out, FORMAT_JSON, &chase, &fixture.source, &PLAIN);
    assert_written(out, "{\"tick\":0,\"target\":[2,0],\"pursuers\":["
                        "{\"at\":[0,0],\"planned\":true,\"status\":\"reached\"},"
                        "{\"at\":[4,0],\"planned\":true,\"status\":\"closest\"}]}\n");

    ck_assert(chase_tick(&chase, NULL, &(Error){0}));
    write_chase_tick(out, FORMAT_TEXT, &chase, &fixture.source, &PLAIN);
    write_chase_tick(out, FORMAT_ASCII, &chase, &fixture.source, &PLAIN);
    write_chase_outcome(out, FORMAT_TEXT, &chase);
    assert_written(out, "tick 1: target 2,0; pursuers 1,0 4,0 (closest)\n"
                        ".SG#S\ntick 1\n"
                        "still free at 2,0 after 1 tick, with 0 overlaps\n");

    ck_assert(chase_tick(&chase, NULL, &(Error){0}));
    write_chase_tick(out, FORMAT_ASCII, &chase, &fixture.source, &PLAIN);
    write_chase_outcome(out, FORMAT_JSON, &chase);
    assert_written(out, "..!#S\ntick 2\n{\"caught\":true,\"ticks\":2,\"overlaps\":0}\n");
    chase_free(&chase);
    fixture_free(&fixture);
}

TEST(a_field_is_costs_or_arrows)
{
    Fixture fixture = {0};
    const Map *map = &fixture.map;
    fixture_read(&fixture, span_of("G.#.\n..#.\n"), 1);
    Field field = {0};
    ck_assert(whole_field(&field, map, (Rules){0}, NULL, towards(&map->goals)));
    write_field_csv_line(&fixture.out, field.costs + map_tile(map, (Point){0, 0}), 4);
    write_field_csv_line(&fixture.out, field.costs + map_tile(map, (Point){0, 1}), 4);
    assert_written(&fixture.out, "0,1,,\n1,1.414213562,,\n");
    write_field_ascii(&fixture.out, map, &fixture.source, &field, &PLAIN);
    assert_written(&fixture.out, "G←#.\n↑↖#.\n");
    field_free(&field);
    fixture_free(&fixture);
}
