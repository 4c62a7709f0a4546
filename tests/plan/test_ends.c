#include "cli/options/remedy.h"
#include "plan/ends.h"
#include "support/model.h"
#include "support/test.h"

static Map map;
static Ends ends;
static Notes notes;
static Error error;

static EndsNeed need = ENDS_REQUIRED;
static Margin margin;
static MapSource source;

static bool find_ends(const Point *from, const Point *to)
{
    EndsRequest request = {&(Points){(Point *)from, from != NULL},
                           &(Points){(Point *)to, to != NULL},
                           need,
                           margin,
                           &source,
                           "maze"};
    return ends_find(&ends, &map, &request, &notes, &error);
}

static bool resolve(const char *sketch, const Point *from, const Point *to)
{
    ends_free(&ends);
    map_free(&map);
    map_from_sketch(&map, sketch);
    return find_ends(from, to);
}

static void assert_ends(Point start, Point goal)
{
    ck_assert(ends.starts.count == 1 && point_equals(ends.starts.items[0], start));
    ck_assert(ends.goals.count == 1 && point_equals(ends.goals.items[0], goal));
}

TEST(a_wide_opening_is_entered_in_its_middle)
{
    ck_assert(resolve("#...###/#.....#/#####.#", NULL, NULL));
    assert_ends((Point){2, 0}, (Point){5, 2});
    ck_assert_ptr_null(ends.confined);
}

TEST(a_margin_is_walled_off)
{
    ck_assert(resolve("......./.#.###./.#...#./.###.#./.......", NULL, NULL));
    assert_ends((Point){2, 1}, (Point){4, 3});
    ck_assert(map_is_wall(ends.confined, map_tile(&map, (Point){2, 0})));
    ck_assert(!map_is_wall(&map, map_tile(&map, (Point){2, 0})));
}

TEST(a_notch_outside_the_largest_area_is_no_opening)
{
    ck_assert(resolve("#.###.#/#...###/#.....#/#####.#", NULL, NULL));
    assert_ends((Point){1, 0}, (Point){5, 3});
}

static const char THREE_OPENINGS[] = "......./.#.#.#./.#...#./.###.#./.......";

TEST(three_openings_are_listed_as_options)
{
    ck_assert(!resolve(THREE_OPENINGS, NULL, NULL));
    ck_assert_ptr_nonnull(
        strstr(remedy_word_error(&error, NULL), "--from 2,1 --to 4,1 --to 4,3 --inside"));
}

TEST(given_ends_never_change_the_map)
{
    ck_assert(resolve(THREE_OPENINGS, &(Point){2, 1}, &(Point){4, 1}));
    ck_assert_ptr_null(ends.confined);
    ck_assert(resolve(THREE_OPENINGS, &(Point){2, 1}, &(Point){-1, -1}));
    assert_ends((Point){2, 1}, (Point){6, 4});
    ck_assert_ptr_null(ends.confined);
}

static const char *const SPECKLED[] = {
    "#......../........./..#.###../..#...#../..###.#..",
    "...#...../........./..#.###../..#...#../..###.#../.........",
    "........./........./..#.###../..#...#.#/..###.#../.........",
};

TEST_EACH(a_speck_does_not_move_the_ends, LENGTH(SPECKLED))
{
    ck_assert(resolve(SPECKLED[_i], NULL, NULL));
    assert_ends((Point){3, 2}, (Point){5, 4});
}

TEST(a_short_piece_of_the_outer_wall_is_no_speck)
{
    ck_assert(resolve("........./.##.####./.#.....#./.......#./.#.###.#./.#.....#./.#######.", NULL,
                      NULL));
    assert_ends((Point){3, 1}, (Point){1, 3});
}

TEST(gaps_are_no_ends_where_the_file_may_say_otherwise)
{
    source.taken_as_is = true;
    ck_assert(!resolve("#.###/#...#/###.#", NULL, NULL));
    ck_assert_ptr_nonnull(strstr(remedy_word_error(&error, NULL), "--from X,Y"));
    source = (MapSource){.may_name_ends = true};
    ck_assert(!resolve("#.###/#...#/###.#", NULL, NULL));
    ck_assert_ptr_nonnull(strstr(remedy_word_error(&error, NULL), "lines of numbers"));
    need = ENDS_IF_ANY;
    ck_assert(resolve("#.###/#...#/###.#", NULL, NULL));
    ck_assert_uint_eq(ends.starts.count, 0);
}

TEST(a_thin_wall_maze_opens_at_the_gaps_in_its_outer_wall)
{
    map_from_sketch(&map, ".../.../...");
    ck_assert(map_add_edges(&map));
    Tile corner = map_tile(&map, (Point){0, 0});
    *map_edge_slot(&map, corner, NORTH) = *map_edge_slot(&map, corner, WEST) = KIND_BARE_EDGE;
    *map_edge_slot(&map, map_tile(&map, (Point){2, 1}), EAST) = KIND_BARE_EDGE;
    ck_assert(find_ends(NULL, NULL));
    assert_ends((Point){0, 0}, (Point){2, 1});

    // A thin wall parts this gap from the one beside it.
    *map_edge_slot(&map, corner + 1, NORTH) = KIND_BARE_EDGE;
    ends_free(&ends);
    ck_assert(!find_ends(NULL, NULL));
    ck_assert_ptr_nonnull(strstr(remedy_word_error(&error, NULL), "--from 0,0 --to 1,0 --to 2,1"));
}

static const char MARGIN[] = "..S..../.#.###./.#...#./.###.#./....G..";

static bool accepts(const char *sketch, const char *steps)
{
    Route route = {0};
    ck_assert(resolve(sketch, NULL, NULL));
    for (Direction step; *steps; steps++)
        ck_assert(direction_parse((Span){steps, 1}, &step) && path_add(&route.path, step, 1));
    route.from = ends.starts.items[0];
    bool accepted = ends_check_route(&ends, &route, &error);
    route_free(&route);
    return accepted;
}

static const struct {
    const char *sketch;
    const char *steps;
    bool accepted;
} ROUTES[] = {
    {MARGIN, "SSEESS", true},
    {MARGIN, "EEEESSSSWW", false},
    {"......./.#.###./.#.S.#./.###.#./....G..", "WNNEEEESSSSWW", false},
    {"......./.#S###./.#...#./.###G#./.......", "NEEEESSSSWWN", false},
    {"#.S..../......./.#.###./.#...#./.###.#./....G..", "SEEEESSSSWW", false},
    {"S...G../.#.###./.#...#./.#####./.......", "EEEE", true},       // one opening
    {"SG...../.#.###./.#...#./.###.#./.......", "E", true},          // both at the same one
    {"..S..../.#+###./.#...#./.###.#./....G..", "EEEESSSSWW", true}, // a house
    {"..S..../.#.#.#./....G..", "EESS", true},                       // a fence
    {"S#..G/.#.#./.#.#./.#.#./...#.", "SSSSEENNNNEE", true},         // no margin
};

TEST_EACH(only_a_route_around_the_outside_of_a_maze_is_refused, LENGTH(ROUTES))
{
    ck_assert(accepts(ROUTES[_i].sketch, ROUTES[_i].steps) == ROUTES[_i].accepted);
    ck_assert(ROUTES[_i].accepted || strstr(remedy_word_error(&error, NULL), "or --outside"));
}

TEST(the_outside_can_be_allowed)
{
    margin = MARGIN_OPEN;
    ck_assert(accepts(MARGIN, "EEEESSSSWW"));
    ck_assert(resolve("......./.#.###./.#...#./.###.#./.......", NULL, NULL));
    ck_assert_ptr_null(ends.confined);
    margin = MARGIN_UNSAID;
    source.taken_as_is = true;
    ck_assert(accepts(MARGIN, "EEEESSSSWW"));
}

TEST(inside_leaves_ends_in_the_margin_their_way_in)
{
    margin = MARGIN_WALLED;
    ck_assert(resolve(MARGIN, &(Point){0, 0}, NULL));
    for (int x = 0; x < 7; x++) {
        ck_assert(map_is_wall(ends.confined, map_tile(&map, (Point){x, 0})) == (x > 2));
        ck_assert(map_is_wall(ends.confined, map_tile(&map, (Point){x, 4})) == (x != 4));
    }
}

TEST(a_check_takes_two_gaps_even_if_nothing_joins_them)
{
    need = ENDS_IF_ANY;
    ck_assert(resolve("#.#####/#..#..#/#####.#", NULL, NULL));
    assert_ends((Point){1, 0}, (Point){5, 2});
    ck_assert(resolve("#..../....#/.#...", NULL, NULL));
    ck_assert(ends.starts.count == 0 && !ends.confined);
}

static const char *const MISSING[][2] = {
    {"..G", "no start; mark one"},
    {"S..", "no goal; mark one"},
    {"#####/#S#../#...#/#####", "use the opening in the outer wall: --to 4,1"},
    {"#G###/#..../#...#/#####", "use the opening in the outer wall: --from 4,1"},
    {"#####./#S#.../#...#./#####.", "--to 4,1 --inside"},
    {"###/#.#/###", "no opening"},
    {"#.#/#.#/###", "1 opening, not two; add a --to X,Y to: --from 1,0"},
    {"#.#.#.#.#.#.#.#/#.............#/#.#.#.#.#.#.#.#", "--to 9,2 ..."},
};

TEST_EACH(a_missing_end_is_named_with_a_remedy, LENGTH(MISSING))
{
    ck_assert(!resolve(MISSING[_i][0], NULL, NULL));
    ck_assert_msg(strstr(remedy_word_error(&error, NULL), MISSING[_i][1]), "%s", error.text);
}

TEST(a_bad_end_is_named_with_the_size_of_the_map)
{
    ck_assert(!resolve("S#G", &(Point){-4, 0}, NULL));
    ck_assert_ptr_nonnull(
        strstr(remedy_word_error(&error, NULL), "start -4,0 is off the map, which is 3 by 1"));
    ck_assert(!ends_check(&map, (Point){1, 0}, "start", &error));
    ck_assert(ends_check(&map, (Point){1, 0}, "goal", &error));
}

// A point is outside the hull exactly when it can be parted from every wall by a line, and then a
// line through it with a small whole slope has them all strictly on one side.
static bool is_outside(const Model *model, Point at)
{
    int most = 2 * MAX(model->width, model->height);
    for (int a = -most; a <= most; a++) {
        for (int b = -most; b <= most; b++) {
            bool parted = true;
            for (int i = 0; parted && i < model->width * model->height; i++)
                parted = model->tiles[i].feature != WALL ||
                         a * (i % model->width - at.x) + b * (i / model->width - at.y) > 0;
            if (parted)
                return true;
        }
    }
    return false;
}

TEST(the_hull_holds_what_no_line_parts_from_the_walls)
{
    static Model model;
    for (uint64_t number = 0, seed = 0; number < 400; seed = ++number) {
        model_random(&model, &seed, 60);
        model_to_map(&model, &map);
        Maze maze;
        ck_assert(maze_find(&maze, &map));
        for (int i = 0; maze.hull && !maze.is_alone && i < model.width * model.height; i++) {
            Point at = {i % model.width, i / model.width};
            REQUIRE(maze_holds(&maze, at) != is_outside(&model, at), "map %d at %d,%d", (int)number,
                    at.x, at.y);
        }
        maze_free(&maze);
        map_free(&map);
    }
}
