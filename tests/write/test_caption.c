// Captions, and the symbols that they explain.
#include "image.h"
#include "write/png/name_styles.h"

static Image image_with(Fixture *fixture, const char *title, PictureOptions options)
{
    Picture *picture =
        picture_create(&fixture->map, &fixture->source, title, &options, &(Error){0});
    ck_assert_ptr_nonnull(picture);
    picture_add_route(picture, &fixture->route);
    return image_encode(picture, fixture);
}

static bool file_has(const Fixture *fixture, const char *text)
{
    return memmem(fixture->out.items, fixture->out.count, text, strlen(text)) != NULL;
}

static const struct {
    const char *sample;
    PictureOptions options;
    bool captioned;
} CHOICES[] = {
    {"keep.txt", {0}, true},    {"keep.txt", {0, CAPTION_OFF}, false},
    {"keep.txt", {20}, false},  {"keep.txt", {20, CAPTION_ON}, true},
    {"island.png", {0}, false}, {"island.png", {0, CAPTION_ON}, true},
};

TEST_EACH(a_caption_comes_when_due_and_moves_no_pixel_of_the_map, LENGTH(CHOICES))
{
    Fixture fixture = {0};
    fixture_read_sample(&fixture, CHOICES[_i].sample, 1);
    fixture_solve(&fixture, WHOLE_CHAIN, NULL);
    Image plain = image_of_route(&fixture, CHOICES[_i].options.scale);
    Image image = image_with(&fixture, "m", CHOICES[_i].options);
    ck_assert((image.width > plain.width) == CHOICES[_i].captioned);
    ck_assert((image.height > plain.height) == CHOICES[_i].captioned);
    for (int y = 0; y < plain.height; y++)
        for (int x = 0; x < plain.width; x++)
            REQUIRE(image_pixel(&image, x, y) == image_pixel(&plain, x, y), "at %d,%d", x, y);
    free(plain.pixels);
    image_free(&image, &fixture);
}

TEST(the_file_keeps_the_title_and_the_verdict_as_text)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S.L.G\n");
    Image image = image_with(&fixture, "地下\n\xff.txt", (PictureOptions){0});
    ck_assert(file_has(&fixture, "地下\\n\\xff.txt"));
    ck_assert(file_has(&fixture, "4 steps, cost 4\na walker stops at 1,0"));
    ck_assert_int_gt(
        image_count(&image, (Box){{0, 160}, {image.width - 1, image.height - 1}}, CAUTION), 500);
    image_free(&image, &fixture);
}

TEST(a_long_title_is_wrapped_and_then_cut)
{
    Fixture fixture = {0};
    fixture_solve_text(&fixture, "S.G\n");
    static const size_t LENGTHS[] = {5, 200, 2000, 4000};
    int heights[LENGTH(LENGTHS)];
    for (size_t i = 0; i < LENGTH(LENGTHS); i++) {
        char title[4001] = "";
        memset(title, 'w', LENGTHS[i]);
        Image image = image_with(&fixture, title, (PictureOptions){10, CAPTION_ON});
        heights[i] = image.height;
        ck_assert_int_eq(
            image_count(&image, (Box){{image.width - 5, 0}, {image.width - 1, image.height - 1}},
                        DARK),
            0);
        free(image.pixels);
    }
    ck_assert(heights[0] < heights[1] && heights[1] < heights[2] && heights[2] == heights[3]);
    fixture_free(&fixture);
}

TEST(names_get_their_own_colours_and_labels)
{
    Fixture fixture = {0};
    fixture_read(&fixture,
                 span_of("a = key shared\nb = key RedKey\nc = key red_door\nd = key 1\n"
                         "f = key x\nh = switch alpha\n---\nShabcdfG\n"),
                 1);
    const Map *map = &fixture.map;
    ck_assert_uint_eq(colour_of_name(map, "RedKey"), colour_of_name(map, "red_door"));
    ck_assert_uint_ne(colour_of_name(map, "shared"), colour_of_name(map, "red_door"));
    NameStyles styles;
    ck_assert(name_styles_init(&styles, map));
    for (size_t i = 0; i < styles.count; i++)
        buffer_printf(&fixture.out, "%s=%s ", map_name(map, styles.in_order[i]),
                      styles.by_name[styles.in_order[i]].label);
    assert_written(&fixture.out, "1=1 RedKey=2 red_door=3 shared=4 x=x alpha=5 ");
    name_styles_free(&styles);
    fixture_free(&fixture);
}

TEST(a_key_looks_the_same_whichever_is_picked_up_first)
{
    static const char MAP[] = "a = key one\nb = key two\n---\na..S..b\n...G...\n";
    static const char *const WAYS[] = {"W W W E E E E E E", "E E E W W W W W W"};
    Image images[2];
    for (size_t i = 0; i < 2; i++) {
        Fixture fixture = {0};
        fixture_replay(&fixture, MAP, WAYS[i]);
        images[i] = image_of_route(&fixture, 40);
        fixture_free(&fixture);
    }
    for (int y = 13; y < 27; y++)
        for (int x = 6; x < 19; x++)
            REQUIRE(image_pixel(&images[0], x, y) == image_pixel(&images[1], x, y), "at %d,%d", x,
                    y);
    free(images[0].pixels);
    free(images[1].pixels);
}

static Image audit_image(Fixture *fixture, int scale)
{
    Audit audit = {0};
    fixture_audit(fixture, &audit);
    Picture *picture = image_start(fixture, scale);
    picture_add_audit(picture, &audit);
    audit_free(&audit);
    return image_encode(picture, fixture);
}

static const int SIDES[] = {110, 400, 900};

TEST_EACH(keys_and_locks_show_over_the_tints_of_a_large_level, LENGTH(SIDES))
{
    int side = SIDES[_i];
    Buffer text = {0};
    buffer_text(&text, "r = key red\nR = locked red\n---\n");
    for (int y = 0; y < side; y++) {
        buffer_repeat(&text, y == side / 2 ? '#' : '.', (size_t)side);
        char *row = text.items + text.count - side;
        row[side / 2] = *(y == 0          ? "S"
                          : y == side / 4 ? "r"
                          : y == side / 2 ? "R"
                          : y == side - 1 ? "G"
                                          : ".");
        buffer_char(&text, '\n');
    }
    Fixture fixture = {0};
    fixture_read(&fixture, buffer_span(&text), 1);
    Image image = audit_image(&fixture, 0);
    for (int quarter = 1; quarter <= 2; quarter++) {
        Point at = {side / 2 * image.scale, side * quarter / 4 * image.scale};
        Box around = {{at.x - 20, at.y - 20}, {at.x + 20, at.y + 20}};
        ck_assert_int_gt(image_count(&image, around, colour_of_name(&fixture.map, "red")), 60);
    }
    buffer_free(&text);
    image_free(&image, &fixture);
}

TEST(the_way_round_a_lock_is_drawn)
{
    Fixture fixture = {0};
    fixture_read(&fixture, span_of("SK.L..G\n##.#.##\n##.#.##\n##.#.##\n##...##\n"), 1);
    Image image = audit_image(&fixture, 40);
    ck_assert_uint_eq(image_colour_at(&image, 3, 4), CAUTION);
    ck_assert_uint_eq(image_colour_at(&image, 2, 3), CAUTION);
    image_free(&image, &fixture);
}

TEST(a_link_is_a_dotted_arc_and_a_spent_key_lights_its_badge)
{
    static const char MAP[] = "k = key\nl = locked spends 1\n1 = link up\n---\n"
                              "###########\n###########\nSkl1#####1G\n";
    Box wall = {{5 * 40, 0}, {8 * 40, 3 * 40 - 1}};
    Box badge = {{2 * 40 + 26, 2 * 40}, {3 * 40 + 4, 2 * 40 + 14}};
    int dark[2];
    for (int taken = 0; taken < 2; taken++) {
        Fixture fixture = {0};
        fixture_replay(&fixture, MAP, taken ? "E E E USE E" : "E");
        Image image = image_of_route(&fixture, 40);
        ck_assert((image_count(&image, wall, route_colour(0)) > 100) == taken);
        dark[taken] = image_count(&image, badge, DARK);
        image_free(&image, &fixture);
    }
    ck_assert_int_gt(dark[1], 2 * dark[0]);
}

TEST(every_name_that_a_map_may_have_can_be_drawn)
{
    Fixture fixture = {0};
    Buffer text = {0};
    for (int y = 0; y < 66; y++) {
        buffer_repeat(&text, '.', 64);
        buffer_char(&text, '\n');
    }
    fixture_read(&fixture, buffer_span(&text), 1);
    Map *map = &fixture.map;
    for (int i = 0; i < MAX_NAMES; i++) {
        Kind kind = {KEY, .cost = 1};
        KindNumber number = 0;
        text.count = 0;
        buffer_printf(&text, "k%d", i);
        ck_assert(map_intern_name(map, buffer_span(&text), &kind.name, &(Error){0}));
        ck_assert(map_intern_kind(map, kind, &number));
        ck_assert(map_set_tile(map, map_tile(map, (Point){i % 64, 2 + i / 64}), number));
    }
    fixture.route.status = NO_ROUTE;
    Image image = image_with(&fixture, "m", (PictureOptions){4, CAPTION_ON});
    ck_assert_uint_eq(image_pixel(&image, 63 * 4 + 1, 65 * 4 + 1), colour_of_name(map, "k4095"));
    ck_assert_int_lt(image.height, 1500);
    buffer_free(&text);
    image_free(&image, &fixture);
}
