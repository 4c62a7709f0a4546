// Pictures are judged by their pixels.
#include "image.h"
#include "support/field.h"

enum { SCALE = 40 };

static double brightness(Colour colour)
{
    return 0.3 * (colour >> 16) + 0.59 * (colour >> 8 & 0xff) + 0.11 * (colour & 0xff);
}

static const int SCALES[] = {1, 2, 3, 7, 8, 25, 100};

TEST_EACH(the_size_is_exact_and_the_ends_are_green_and_red, LENGTH(SCALES))
{
    Fixture fixture = {0};
    fixture_read_sample(&fixture, _i % 2 ? "house.txt" : "reached.txt", 1);
    fixture_solve(&fixture, WHOLE_CHAIN, NULL);
    Image image = image_of_route(&fixture, SCALES[_i]);
    ck_assert_int_eq(image.width, fixture.map.width * SCALES[_i]);
    ck_assert_int_eq(image.height, fixture.map.height * SCALES[_i]);
    ck_assert_uint_eq(image_colour_at(&image, fixture.route.from.x, fixture.route.from.y),
                      START_GREEN);
    ck_assert_uint_eq(image_colour_at(&image, fixture.route.to.x, fixture.route.to.y), GOAL_RED);
    image_free(&image, &fixture);
}

TEST(terrain_darkens_with_cost_and_the_route_lies_over_it)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S...G\n.259#\n");
    Image image = image_of_route(&fixture, 0);
    ck_assert_int_eq(image.width, 800);
    for (int x = 1; x < 5; x++)
        ck_assert(brightness(image_colour_at(&image, x, 1)) <
                  brightness(image_colour_at(&image, x - 1, 1)));
    for (int x = 1; x < 4; x++)
        ck_assert_uint_eq(image_colour_at(&image, x, 0), route_colour(0));
    image_free(&image, &fixture);
}

TEST(beyond_a_stop_the_line_is_dashed)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S..L...G\n");
    Image image = image_of_route(&fixture, SCALE);
    ck_assert_int_gt(image_count_in_tile(&image, 2, 0, DARK), 300);
    ck_assert_int_eq(image_count_in_tile(&image, 5, 0, route_colour(0)), 0);
    int dashed = 0;
    for (int i = 0; i < 100; i++)
        dashed += image_colour_at(&image, 4 + i / 50.0, 0) == STONE;
    ck_assert(dashed > 30 && dashed < 80);
    image_free(&image, &fixture);
}

TEST(the_closest_tile_and_a_via_are_marked)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("S....#G\n"), 1);
    fixture_solve(&fixture, WHOLE_CHAIN, &(Point){2, 0});
    Image image = image_of_route(&fixture, SCALE);
    ck_assert_uint_eq(image_colour_at(&image, 2, 0), DARK);
    ck_assert_uint_eq(image_colour_at(&image, 4, 0), DARK);
    ck_assert_uint_eq(image_colour_at(&image, 6, 0), GOAL_RED);
    image_free(&image, &fixture);
}

TEST(a_way_back_has_its_own_lane_and_a_lock_has_its_key_s_colour)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "r = key red\nR = locked red\n---\nr........S.R.G\n");
    Image image = image_of_route(&fixture, SCALE);
    int apart = 0;
    for (int x = 1; x < 9; x++) {
        ck_assert_uint_eq(image_colour_at(&image, x, -0.16), route_colour(0));
        ck_assert_uint_eq(image_colour_at(&image, x, 0.16), route_colour(0));
        apart += image_colour_at(&image, x, 0) != route_colour(0);
    }
    ck_assert_int_ge(apart, 4); // elsewhere an arrowhead may bridge the lanes
    ck_assert_int_gt(image_count_in_tile(&image, 0, 0, colour_of_name(&fixture.map, "red")), 200);
    ck_assert_int_gt(image_count_in_tile(&image, 11, 0, colour_of_name(&fixture.map, "red")), 200);
    image_free(&image, &fixture);
}

TEST(thin_walls_and_their_doors_are_on_the_edges)
{
    Fixture fixture = {0};
    fixture_read_sample(&fixture, "house.txt", 1);
    Image image = image_encode(image_start(&fixture, SCALE), &fixture);
    ck_assert_uint_eq(image_colour_at(&image, 2.5, 0), STONE);
    ck_assert_uint_eq(image_colour_at(&image, 2.5, 1), colour_mix(WOOD, WHITE, 0.25));
    ck_assert_double_gt(brightness(image_colour_at(&image, 1.5, 0)), 200);
    image_free(&image, &fixture);
}

TEST(a_smoothed_route_takes_the_straight_line)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("S........\n.........\n........G\n"), 1);
    fixture_solve(&fixture, (PlanOptions){.smooth = true}, NULL);
    Image image = image_of_route(&fixture, SCALE);
    for (int x = 1; x < 8; x++)
        ck_assert_uint_eq(image_colour_at(&image, x, x / 4.0), route_colour(0));
    image_free(&image, &fixture);
}

TEST(a_search_is_tinted_under_a_route_that_came_first)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S...G\n");
    Word *searched = bits_new(fixture.map.size);
    bits_set(searched, map_tile(&fixture.map, (Point){1, 0}));
    Picture *picture = image_start(&fixture, SCALE);
    picture_add_route(picture, &fixture.route);
    picture_add_search(picture, searched);
    Image image = image_encode(picture, &fixture);
    ck_assert_uint_eq(image_colour_at(&image, 1, 0), route_colour(0));
    ck_assert_uint_ne(image_colour_at(&image, 1, 0.4), PAPER);
    ck_assert_uint_eq(image_colour_at(&image, 3, 0.4), PAPER);
    free(searched);
    image_free(&image, &fixture);
}

TEST(a_png_map_shows_through_with_its_blocked_segments_shaded)
{
    Fixture fixture = {0};
    fixture_read_sample(&fixture, "scene.png", 8);
    Image image = image_encode(image_start(&fixture, 0), &fixture);
    const Map *map = &fixture.map;
    ck_assert_int_eq(image.width, 2 * fixture.source.backdrop.width);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const Backdrop *backdrop = &fixture.source.backdrop;
            int at = (y * 8 + 4) * backdrop->width + x * 8 + 4;
            const uint8_t *rgb = backdrop->rgb ? backdrop->rgb + 3 * at : NULL;
            Colour own = rgb ? (Colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2])
                             : backdrop->palette[backdrop->indexes[at]];
            bool kept = image_colour_at(&image, x, y) == own;
            REQUIRE(kept != map_is_wall(map, map_tile(map, (Point){x, y})), "at %d,%d", x, y);
        }
    }
    image_free(&image, &fixture);
}

TEST(a_winding_route_glows_on_a_washed_maze_that_fits_a_palette)
{
    // The route snakes along a strip two tiles deep, in a map of 1200 by 200.
    Buffer text = {0};
    for (int y = 0; y < 200; y++) {
        for (int x = 0; x < 1200; x++) {
            bool open = y >= 100 && y < 103 && (x % 2 == 0 || y == (x % 4 == 1 ? 100 : 102));
            buffer_text(&text, !open ? "#" : y != 101 ? "." : x == 0 ? "S" : x == 1198 ? "G" : ".");
        }
        buffer_char(&text, '\n');
    }
    Fixture fixture = {0};
    fixture_solve_text(&fixture, buffer_string(&text));
    Image image = image_of_route(&fixture, 0);
    ck_assert(image.indexed && image.scale == 1);
    ck_assert_uint_eq(image_colour_at(&image, 600, 20), MIST);
    ck_assert_double_lt(brightness(image_colour_at(&image, 600, 101)), 90);
    ck_assert_uint_eq(image_colour_at(&image, 601, 101), colour_mix(route_colour(0), WHITE, 0.35));
    buffer_free(&text);
    image_free(&image, &fixture);
}

TEST(a_picture_past_the_limit_is_refused_with_a_scale_that_fits)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("S..G\n"), 1);
    Error error = {0};
    ck_assert_ptr_null(
        picture_create(&fixture.map, &fixture.source, "m", &(PictureOptions){8193}, &error));
    ck_assert_ptr_nonnull(strstr(error.text, SETTING_PICTURE_SCALE " 8192 or less"));
    fixture_free(&fixture);
}

TEST(an_audit_tints_each_wave_and_rings_each_finding)
{
    Fixture fixture = {0};
    fixture_read(
        &fixture,
        span_of("v = oneway S\n---\n.SK.L.G#....\n#v##########\n#.##########\n############\n"), 1);
    Audit audit = {0};
    fixture_audit(&fixture, &audit);
    ck_assert_uint_eq(audit.findings.count, 1);
    Picture *picture = image_start(&fixture, SCALE);
    picture_add_audit(picture, &audit);
    picture_add_ends(picture, &fixture.map.starts, NULL);
    Image image = image_encode(picture, &fixture);
    ck_assert_uint_eq(image_colour_at(&image, 1, 0), START_GREEN);
    ck_assert_uint_ne(image_colour_at(&image, 3, 0), image_colour_at(&image, 5, 0));
    ck_assert_uint_ne(image_colour_at(&image, 3, 0), image_colour_at(&image, 9, 0));
    ck_assert_uint_ne(image_colour_at(&image, 5, 0), image_colour_at(&image, 9, 0));
    Point at = audit.findings.items[0].at;
    ck_assert_uint_eq(image_colour_at(&image, at.x - 0.85, at.y), ALARM);
    audit_free(&audit);
    image_free(&image, &fixture);
}

TEST(each_pursuer_leaves_a_trail_of_its_own_colour)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("S....G....S\n"), 1);
    Chase chase = {0};
    fixture_chase(&fixture, &chase);
    while (!chase.caught)
        ck_assert(chase_tick(&chase, NULL, &(Error){0}));
    Picture *picture = image_start(&fixture, SCALE);
    picture_add_chase(picture, &chase);
    Image image = image_encode(picture, &fixture);
    ck_assert_int_gt(image_count_in_tile(&image, 2, 0, route_colour(0)), 100);
    ck_assert_int_gt(image_count_in_tile(&image, 8, 0, route_colour(1)), 100);
    chase_free(&chase);
    image_free(&image, &fixture);
}

TEST(a_heat_map_darkens_with_distance_and_has_a_bar_below)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("G........#.\n"), 1);
    Field field = {0};
    ck_assert(whole_field(&field, &fixture.map, (Rules){0}, NULL, towards(&fixture.map.goals)));
    Picture *picture = image_start(&fixture, SCALE);
    picture_add_field(picture, &field);
    Image image = image_encode(picture, &fixture);
    ck_assert(image.width == 11 * SCALE && image.height > SCALE + 30);
    for (int x = 2; x <= 8; x++) {
        ck_assert(brightness(image_colour_at(&image, x, 0)) <
                  brightness(image_colour_at(&image, x - 1, 0)));
        ck_assert(brightness(image_colour_at(&image, x, 0.8)) <
                  brightness(image_colour_at(&image, x - 1, 0.8)));
    }
    ck_assert_uint_eq(image_colour_at(&image, 8, 0), heat_colour(1));
    ck_assert_double_gt(brightness(image_colour_at(&image, 10, 0)), 200);
    field_free(&field);
    image_free(&image, &fixture);
}

TEST(a_large_walker_tints_all_that_it_covers)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S...G.\n......\n......\n");
    PictureOptions options = {20, CAPTION_OFF, {2, 2}};
    Picture *picture = picture_create(&fixture.map, &fixture.source, "m", &options, &(Error){0});
    picture_add_route(picture, &fixture.route);
    Image image = image_encode(picture, &fixture);
    ck_assert_uint_ne(image_colour_at(&image, 2, 1.2), PAPER);
    ck_assert_uint_eq(image_colour_at(&image, 2, 1.2), image_colour_at(&image, 3, -0.2));
    ck_assert_uint_eq(image_colour_at(&image, 2, 2), PAPER);
    image_free(&image, &fixture);
}

// Its top left is never on a link.
TEST(a_large_walkers_proof_goes_on_past_a_link)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("u = link a\n---\n...#.....\n..u#u....\n"), 1);
    uint8_t steps[] = {EAST, USE, EAST, EAST, EAST};
    Finding proof = {FINDING_TOO_SHORT, .path = {steps, LENGTH(steps)}};
    PictureOptions options = {40, CAPTION_OFF, {2, 2}};
    Picture *picture = picture_create(&fixture.map, &fixture.source, "m", &options, &(Error){0});
    picture_add_audit(picture, &(Audit){.findings = {&proof, 1}});
    Image image = image_encode(picture, &fixture);
    ck_assert_uint_ne(image_colour_at(&image, 7, 0.5), PAPER);
    image_free(&image, &fixture);
}

TEST(a_tile_shows_every_thing_on_it)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("c = key gold, locked blue\n---\n.c.\n"), 1);
    Image image = image_encode(image_start(&fixture, 60), &fixture);
    ck_assert_int_gt(image_count_in_tile(&image, 1, 0, colour_of_name(&fixture.map, "gold")), 20);
    ck_assert_int_gt(image_count_in_tile(&image, 1, 0, colour_of_name(&fixture.map, "blue")), 20);
    image_free(&image, &fixture);
}
