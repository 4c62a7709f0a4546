// Spent keys, switches, gates and links in the text formats, and what a running game is told.
#include "fixture.h"

#define LEGEND                                                                          \
    "k = key small\nl = locked small spends 1\nc = key coin\nC = locked coin needs 2\n" \
    "! = switch red\nR = gate red\n1 = link stairs\nw = warp pit\np = landing pit\n---\n"

static const char DUNGEON[] = LEGEND "Skll!R1#1ccCw#pG\n";
static const char THROUGH[] = "E E E E E E USE E E E E USE E";

static const char *written(Fixture *fixture, Format format, WriteOptions options)
{
    fixture->out.count = 0;
    write_result(&fixture->out, format,
                 &(Result){"m", &fixture->map, &fixture->route, .source = &fixture->source},
                 &options);
    return buffer_string(&fixture->out);
}

static const struct {
    Format format;
    WriteOptions options;
    const char *expected;
} FORMATS[] = {
    {FORMAT_STEPS, .expected = "E E E E E E USE E E E E USE E\n"},
    {FORMAT_STEPS,
     {{STYLE_RELATIVE}},
     "right forward forward forward forward forward use forward forward forward forward use "
     "forward\n"},
    {FORMAT_COORDS,
     .expected = "0,0\n1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n8,0\n9,0\n10,0\n11,0\n12,0\n14,0\n15,0\n"},
    {FORMAT_ASCII, .expected = "Skll!R1#1ccCw#pG\n"},
    {FORMAT_WORDS, .expected = "start at 0,0\neast 1\n"
                               "pick up the small key at 1,0, for the door at 2,0\n"
                               "unlock the door at 2,0, using up 1 small key (0 left)\neast 1\n"
                               "go through the door at 3,0\neast 2\n"
                               "flip the red switch at 4,0, for the gate at 5,0\n"
                               "go through the gate at 5,0\neast 2\n"
                               "use the stairs link from 6,0 to 8,0\neast 1\n"
                               "pick up the coin key at 9,0, for the door at 11,0\neast 1\n"
                               "pick up the coin key at 10,0, for the door at 11,0\n"
                               "unlock the door at 11,0 with 2 coin keys\neast 2\n"
                               "use the pit warp from 12,0 to 14,0\neast 1\n"
                               "arrive at 15,0\ntotal: 13 steps, cost 13\n"},
};

TEST_EACH(a_format_follows_every_mechanic, LENGTH(FORMATS))
{
    Fixture fixture = {0};
    fixture_replay(&fixture, DUNGEON, THROUGH);
    ck_assert_str_eq(written(&fixture, FORMATS[_i].format, FORMATS[_i].options),
                     FORMATS[_i].expected);
    fixture_free(&fixture);
}

TEST(json_lists_what_was_spent_flipped_and_used)
{
    static const char *const PARTS[] = {
        "\"to\":[2,0],\"on\":\"tile\",\"state\":\"opened\",\"key\":\"small\",\"spent\":1}",
        "\"to\":[3,0],\"on\":\"tile\",\"state\":\"opened\",\"key\":\"small\"}",
        "\"key\":\"red\",\"gate\":true}",
        "\"switches\":[{\"step\":4,\"at\":[4,0],\"name\":\"red\"}]",
        "\"links\":[{\"step\":7,\"at\":[8,0],\"name\":\"stairs\",\"from\":[6,0]},{",
        "\"waypoints\":[[0,0],[6,0],[8,0],[12,0],[14,0],[15,0]]",
        "],\"optimal\":false,\"at_least\":11.5,",
    };
    Fixture fixture = {0};
    fixture_replay(&fixture, DUNGEON, THROUGH);
    ck_assert_ptr_null(strstr(written(&fixture, FORMAT_JSON, (WriteOptions){0}), "optimal"));
    fixture.route.approximate = true;
    fixture.route.at_least = 11.5;
    const char *json = written(&fixture, FORMAT_JSON, (WriteOptions){0});
    for (size_t i = 0; i < LENGTH(PARTS); i++)
        REQUIRE(strstr(json, PARTS[i]), "%s lacks %s", json, PARTS[i]);
    ck_assert_ptr_nonnull(
        strstr(written(&fixture, FORMAT_TSV, (WriteOptions){0}), "none costs less than 11.5\t"));
    fixture_free(&fixture);
}

TEST(a_map_with_no_drawing_has_a_symbol_for_each_feature)
{
    Fixture fixture = {0};
    fixture_replay(&fixture, DUNGEON, THROUGH);
    buffer_free(&fixture.source.drawing.text);
    ck_assert_str_eq(written(&fixture, FORMAT_ASCII, (WriteOptions){0}), "SKLL/HU#UKKLW#_G\n");
    fixture_free(&fixture);
}

static const struct {
    const char *map;
    size_t impassable_step;
    const char *note;
} STOPS[] = {
    {LEGEND "S.R.G!\n", 0, "1,0 after 1 step: the gate at 2,0 is shut and needs the red switch"},
    {LEGEND "ScC.Gc\n", 0,
     "1,0 after 1 step: the door at 2,0 is locked and needs 2 coin keys (the walker has 1)"},
    {LEGEND "S.l.Gk\n", 0,
     "1,0 after 1 step: the door at 2,0 is locked and uses up 1 small key (the walker has 0)"},
    {LEGEND "SL.RGK\n", 3,
     "0,0 after 0 steps: the door at 1,0 is locked and needs the plain key; a detour gets past "
     "it, but not past the gate at 3,0, which is shut and needs the red switch"},
};

TEST_EACH(a_note_says_what_the_door_needs, LENGTH(STOPS))
{
    Fixture fixture = {0};
    fixture_replay(&fixture, STOPS[_i].map, "E E E E");
    fixture.route.impassable_step = STOPS[_i].impassable_step;
    write_fallback_note(&fixture.out, &fixture.map, &fixture.route);
    ck_assert_str_eq(buffer_string(&fixture.out) + strlen("a walker stops at "), STOPS[_i].note);
    fixture_free(&fixture);
}

TEST(a_note_names_the_key_that_is_walled_off)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("SG#K\n"), 1);
    write_fallback_note(&fixture.out, &fixture.map,
                        &(Route){NO_ROUTE, .walled_off_key = 1, .walled_off_at = {3, 0}});
    assert_written(&fixture.out,
                   "no route from 0,0 collects the plain key at 3,0: it is walled off");
    fixture_free(&fixture);
}

TEST(a_change_is_answered_in_every_format)
{
    static const char *const EXPECTED[] = {
        [FORMAT_STEPS] = "\n",
        [FORMAT_WORDS] = "done\n",
        [FORMAT_COORDS] = "",
        [FORMAT_ASCII] = "done\n",
        [FORMAT_JSON] = "{\"map\":\"m\",\"status\":\"done\",\"id\":\"a\\\"b\"}\n",
        [FORMAT_TSV] = "m\t\t\t\t\tdone\t\t\t\t\t\t\t\t\n",
    };
    Buffer out = {0};
    for (Format format = FORMAT_STEPS; format < FORMAT_PNG; format++) {
        write_result(&out, format, &(Result){"m", .listed = true, .done = true, .id = "a\"b"},
                     &(WriteOptions){0});
        assert_written(&out, EXPECTED[format]);
    }
    buffer_free(&out);
}

TEST(ascii_shows_changed_tiles_and_edges_as_they_are_now)
{
    Fixture fixture = {0};
    fixture_replay(&fixture,
                   "+---+---+---+\n| S   G     |\n+   +   +   +\n|           |\n+---+---+---+\n",
                   "E");
    Map *map = &fixture.map;
    Tile walled = map_tile(map, (Point){2, 1});
    Tile fenced = map_tile(map, (Point){1, 0});
    ck_assert(map_set_tile(map, walled, KIND_WALL));
    ck_assert(map_set_edge(map, fenced, SOUTH, KIND_WALL));
    Word *changed = bits_new(map->size);
    bits_set(changed, walled);
    bits_set(changed, fenced);
    write_result(&fixture.out, FORMAT_ASCII,
                 &(Result){"m", map, &fixture.route, .source = &fixture.source, .changed = changed},
                 &(WriteOptions){0});
    assert_written(&fixture.out,
                   "+---+---+---+\n| S * G     |\n+   +---+   +\n|         # |\n+---+---+---+\n");
    free(changed);
    fixture_free(&fixture);
}

TEST(every_line_can_start_with_the_name_and_the_header_can_be_dropped)
{
    Fixture fixture = {0};
    fixture_replay(&fixture, "SG\n", "E");
    WriteOptions options = {.name_maps = true, .with_name = true, .no_header = true};
    write_format_header(&fixture.out, FORMAT_TSV, &options);
    assert_written(&fixture.out, "");
    ck_assert_str_eq(written(&fixture, FORMAT_STEPS, options), "m: E\n");
    ck_assert_str_eq(written(&fixture, FORMAT_COORDS, options), "m: 0,0\nm: 1,0\n");
    ck_assert_str_eq(written(&fixture, FORMAT_WORDS, options),
                     "m: start at 0,0\nm: east 1\nm: arrive at 1,0\nm: total: 1 step, cost 1\n");
    fixture_free(&fixture);
}
