#include "fixture.h"

static const char LOCKED_EDGE[] = "+---+---+\n"
                                  "| S L   |\n"
                                  "+---+   +\n"
                                  "| G     |\n"
                                  "+---+---+\n";
static const char BEND[] = "S..\n##.\nG..\n";

static const struct {
    const char *map;
    Format format;
    WriteOptions options;
    const char *expected;
} CASES[] = {
    {BEND, FORMAT_STEPS, .expected = "E E S S W W\n"},
    {BEND,
     FORMAT_STEPS,
     {{STYLE_SCREEN}, .name_maps = true},
     "m: right right down down left left\n"},
    {BEND, FORMAT_STEPS, {{STYLE_RELATIVE, SOUTH}}, "left forward right forward right forward\n"},
    {"S.G\n", FORMAT_COORDS, .expected = "0,0\n1,0\n2,0\n"},

    {"S.LG\n", FORMAT_JSON,
     .expected = "{\"map\":\"m\",\"from\":[0,0],\"to\":[3,0],\"status\":\"locked\",\"cost\":3,"
                 "\"steps\":3,\"end\":[3,0],\"stop\":[1,0],\"stop_steps\":1,"
                 "\"directions\":[\"E\",\"E\",\"E\"],\"waypoints\":[[0,0],[3,0]],\"keys\":[],"
                 "\"doors\":[{\"step\":2,\"from\":[1,0],\"to\":[2,0],\"on\":\"tile\","
                 "\"state\":\"locked\",\"key\":\"plain\"}],\"notes\":[]}\n"},
    {"SKLDG\n", FORMAT_JSON,
     .expected = "{\"map\":\"m\",\"from\":[0,0],\"to\":[4,0],\"status\":\"reached\",\"cost\":4,"
                 "\"steps\":4,\"end\":[4,0],\"stop\":[4,0],\"stop_steps\":4,"
                 "\"directions\":[\"E\",\"E\",\"E\",\"E\"],\"waypoints\":[[0,0],[4,0]],"
                 "\"keys\":[{\"step\":1,\"at\":[1,0],\"name\":\"plain\"}],"
                 "\"doors\":[{\"step\":2,\"from\":[1,0],\"to\":[2,0],\"on\":\"tile\","
                 "\"state\":\"opened\",\"key\":\"plain\"},{\"step\":3,\"from\":[2,0],\"to\":[3,0],"
                 "\"on\":\"tile\",\"state\":\"unlocked\",\"key\":null}],\"notes\":[]}\n"},
    {"S#G\n", FORMAT_JSON,
     .expected = "{\"map\":\"m\",\"from\":[0,0],\"to\":[2,0],\"status\":\"closest\",\"cost\":0,"
                 "\"steps\":0,\"end\":[0,0],\"stop\":[0,0],\"stop_steps\":0,\"directions\":[],"
                 "\"waypoints\":[[0,0]],\"keys\":[],\"doors\":[],\"notes\":[]}\n"},

    {"S.\n.G\n", FORMAT_TSV, .expected = "m\t0\t0\t1\t1\treached\t1.414213562\t1\t1\t1\t\t\t\t\n"},
    {LOCKED_EDGE, FORMAT_TSV,
     .expected = "m\t0\t0\t0\t1\tlocked\t3\t3\t0\t0\ta walker stops at 0,0 after 0 steps: "
                 "the door between 0,0 and 1,0 is locked and needs the plain key\t\t\t\n"},
    {"S.#.\n###G\n", FORMAT_TSV,
     .expected = "m\t0\t0\t3\t1\tclosest\t1\t1\t1\t0\t"
                 "no route to 3,1; the closest tile is 1,0, 2.24 tiles short\t\t\t\n"},

    {"K.S.L.D.G\n", FORMAT_WORDS,
     .expected = "start at 2,0\nwest 2\n"
                 "pick up the plain key at 0,0, a detour for the door at 4,0\neast 3\n"
                 "unlock the door at 4,0 with the plain key\neast 2\n"
                 "open the door at 6,0\neast 3\narrive at 8,0\ntotal: 10 steps, cost 10\n"},
    {"SKLG\n",
     FORMAT_WORDS,
     {{STYLE_RELATIVE}, .name_maps = true},
     "m:\nstart at 0,0\nright 1\npick up the plain key at 1,0, for the door at 2,0\n"
     "unlock the door at 2,0 with the plain key\nforward 2\narrive at 3,0\n"
     "total: 3 steps, cost 3\n"},
    {"S.L.L.G\n", FORMAT_WORDS,
     .expected = "start at 0,0\neast 1\n"
                 "stop at 1,0: the door at 2,0 is locked and needs the plain key\n"
                 "with the locks open, the route would go on:\neast 2\n"
                 "the door at 4,0 is locked and needs the plain key\neast 3\n"
                 "total: 6 steps, cost 6\n"},
    {"S.#G\n", FORMAT_WORDS,
     .expected =
         "start at 0,0\neast 1\nstop at 1,0: 2 tiles short of 3,0\ntotal: 1 step, cost 1\n"},

    {"K.@.L.D~e\n", FORMAT_ASCII, .expected = "K=@*L*D*e\n"},
    {"S.L..G\n", FORMAT_ASCII, .expected = "S*L??G\n"},
    {"S..#G\n", FORMAT_ASCII, .expected = "S*!#G\n"},
    {"* = wall\n---\nS..G*\n", FORMAT_ASCII, .expected = "SooG*\n"},
    {"# # # # #\n# S . G #\n", FORMAT_ASCII, .expected = "# # # # #\n# S * G #\n"},
    {"S,2.5,G\n99,99,99\n", FORMAT_ASCII, .expected = "  S   *   G\n 99  99  99\n"},
    {"🙂 = start\n🌿 = floor\n🏁 = goal\n---\n🙂🌿🏁🌿\n", FORMAT_ASCII,
     .expected = "🙂* 🏁🌿\n"},
    {LOCKED_EDGE, FORMAT_ASCII,
     .expected = "+---+---+\n"
                 "| S L ? |\n"
                 "+---+ ? +\n"
                 "| G ? ? |\n"
                 "+---+---+\n"},
    {"S..G#\n",
     FORMAT_ASCII,
     {.colour = true},
     "\033[0;1;7;32mS\033[0;1;32m**\033[0;1;7;31mG\033[0;2m#\033[0m\n"},
};

static void write_route(Fixture *fixture, Format format, WriteOptions options)
{
    write_result(&fixture->out, format,
                 &(Result){"m", &fixture->map, &fixture->route, .source = &fixture->source},
                 &options);
}

TEST_EACH(results_read_as_expected, LENGTH(CASES))
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, CASES[_i].map);
    write_route(&fixture, CASES[_i].format, CASES[_i].options);
    assert_written(&fixture.out, CASES[_i].expected);
    fixture_free(&fixture);
}

TEST(no_route_says_only_what_was_asked)
{
    static const char *const EXPECTED[] = {
        [FORMAT_STEPS] = "",
        [FORMAT_WORDS] = "no route from 0,0 to 3,0\n",
        [FORMAT_COORDS] = "",
        [FORMAT_ASCII] = "S.#G\n",
        [FORMAT_JSON] =
            "{\"map\":\"m\",\"from\":[0,0],\"to\":[3,0],\"status\":\"none\",\"notes\":[]}\n",
        [FORMAT_TSV] = "m\t0\t0\t3\t0\tnone\t\t\t\t\tno route from 0,0 to 3,0\t\t\t\n",
    };
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("S.#G\n"), 1);
    fixture_solve(&fixture, (PlanOptions){0}, NULL);
    for (Format format = FORMAT_STEPS; format < FORMAT_PNG; format++) {
        write_route(&fixture, format, (WriteOptions){0});
        assert_written(&fixture.out, EXPECTED[format]);
    }
    fixture_free(&fixture);
}

TEST(an_error_keeps_its_place_in_a_list)
{
    Result error = {"=m", .error = "bad\tline", .expected = &(double){2.5}, .listed = true,
                    .follows = true};
    Buffer out = {0};
    for (Format format = FORMAT_STEPS; format <= FORMAT_ASCII; format++) {
        write_result(&out, format, &error, &(WriteOptions){0});
        assert_written(&out, "\n");
    }
    write_result(&out, FORMAT_JSON, &error, &(WriteOptions){0});
    assert_written(
        &out, "{\"map\":\"=m\",\"status\":\"error\",\"error\":\"bad\\tline\",\"expected\":2.5}\n");
    write_format_header(&out, FORMAT_TSV, &(WriteOptions){0});
    write_result(&out, FORMAT_TSV, &error, &(WriteOptions){0});
    assert_written(&out,
                   "map\tfrom_x\tfrom_y\tto_x\tto_y\tstatus\tcost\tsteps\tstop_x\tstop_y\tnote"
                   "\tfrom_map\tto_map\tstop_map\n"
                   "'=m\t\t\t\t\terror\t\t\t\t\tbad\\tline\t\t\t\n");
    buffer_free(&out);
}

TEST(a_smoothed_route_is_given_by_its_waypoints)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("S....\n....G\n"), 1);
    fixture_solve(&fixture, (PlanOptions){.smooth = true}, NULL);
    write_route(&fixture, FORMAT_COORDS, (WriteOptions){0});
    assert_written(&fixture.out, "0,0\n4,1\n");
    fixture_free(&fixture);
}

TEST(a_via_parts_the_legs)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("S..G\n"), 1);
    fixture_solve(&fixture, WHOLE_CHAIN, &(Point){1, 0});
    write_route(&fixture, FORMAT_WORDS, (WriteOptions){0});
    assert_written(&fixture.out, "start at 0,0\neast 1\npass via 1 at 1,0\neast 2\n"
                                 "arrive at 3,0\ntotal: 3 steps, cost 3\n");
    fixture_free(&fixture);
}

TEST(a_map_with_no_drawing_gets_the_built_in_symbols)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "w = oneway W\nm = 40\n---\n@..eXDLKw~m.\n");
    buffer_free(&fixture.source.drawing.text);
    write_route(&fixture, FORMAT_ASCII, (WriteOptions){0});
    assert_written(&fixture.out, "S**G#+LK<5~.\n");
    fixture_free(&fixture);
}

TEST(ends_that_are_not_the_markers_are_shown_too)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("@.....e\n"), 1);
    fixture.map.starts.items[0].x = 2;
    fixture.map.goals.items[0].x = 4;
    fixture_solve(&fixture, WHOLE_CHAIN, NULL);
    fixture.map.starts.count = fixture.map.goals.count = 0;
    write_route(&fixture, FORMAT_ASCII, (WriteOptions){0});
    assert_written(&fixture.out, "@.S*G.e\n");
    fixture_free(&fixture);
}

TEST(a_drawing_sends_no_controls_to_the_terminal)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S.G#\n");
    fixture.source.drawing.text.items[3] = '\033';
    write_route(&fixture, FORMAT_ASCII, (WriteOptions){0});
    assert_written(&fixture.out, "S*G?\n");
    fixture_free(&fixture);
}
