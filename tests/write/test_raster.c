#include "base/utf8.h"
#include "image.h"
#include "write/raster/encode.h"
#include "write/raster/font.h"

enum { SIDE = 40 };

typedef struct {
    Colour pixels[SIDE * SIDE];
} Drawn;

// Lays the canvas over white, and frees it.
static Drawn flatten(Canvas *canvas)
{
    Drawn drawn;
    memset(&drawn, 0xff, sizeof drawn);
    for (int y = 0; y < SIDE; y++)
        canvas_cover_row(canvas, y, drawn.pixels + y * SIDE);
    canvas_free(canvas);
    return drawn;
}

static Drawn draw_text(const char *text, double height)
{
    Canvas canvas;
    canvas_init(&canvas, SIDE, SIDE);
    font_draw_centred(&canvas, (Font){height}, text, (Vector){SIDE / 2.0, SIDE / 2.0});
    return flatten(&canvas);
}

static bool look_alike(const char *a, const char *b, double height)
{
    Drawn first = draw_text(a, height);
    Drawn second = draw_text(b, height);
    return memcmp(&first, &second, sizeof first) == 0;
}

TEST(shapes_cover_their_true_area_and_are_clipped)
{
    static const struct {
        Vector corners[3];
        size_t count;
        Pen pen;
        double area;
    } SHAPES[] = {
        {{{20.3, 20.7}}, 1, {.radius = 10}, 100 * M_PI},
        {{{0, 40}}, 1, {.radius = 20}, 100 * M_PI},
        {{{20, 20}}, 1, {.radius = 10, .hollow = 2}, 40 * M_PI},
        {{{8, 8}, {26, 32}}, 2, {.radius = 3}, 180 + 9 * M_PI},
        {{{5, 5}, {35, 5}, {12, 35}}, 3, {.behind = true}, 450},
        {{{-50, -50}, {-9, 90}}, 2, {.radius = 3}, 0},
    };
    for (size_t i = 0; i < LENGTH(SHAPES); i++) {
        Canvas canvas;
        canvas_init(&canvas, SIDE, SIDE);
        canvas_shape(&canvas, SHAPES[i].corners, SHAPES[i].count, SHAPES[i].pen);
        Drawn drawn = flatten(&canvas);
        double area = 0;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
            area += 1 - (drawn.pixels[pixel] & 0xff) / 255.0;
        ck_assert_double_eq_tol(area, SHAPES[i].area, 3);
    }
}

TEST(no_two_ascii_characters_look_alike)
{
    static Drawn drawn['~' + 1];
    for (int symbol = ' '; symbol <= '~'; symbol++) {
        drawn[symbol] = draw_text((char[]){(char)symbol, 0}, 12);
        for (int earlier = ' '; earlier < symbol; earlier++)
            REQUIRE(memcmp(&drawn[symbol], &drawn[earlier], sizeof(Drawn)) != 0, "%c is like %c",
                    symbol, earlier);
    }
}

TEST(an_accent_shows_however_it_is_encoded)
{
    ck_assert(look_alike("é", "e\xcc\x81", 12));
    ck_assert(!look_alike("é", "e", 12));
    ck_assert(!look_alike("é", "è", 12));
}

TEST(european_letters_have_shapes_of_their_own)
{
    Span rest = span_of("äÖßøÅçñłśřőțΩλςЖяйїє");
    while (rest.size > 0) {
        Span letter = utf8_next(&rest);
        REQUIRE(font_width((Font){12}, letter) <= 12, "%.*s is spelt out", SPAN_SHOWN(letter));
    }
}

TEST(what_the_font_lacks_is_spelt_out)
{
    ck_assert(look_alike("地", "\\u5730", 7));
    ck_assert(look_alike("🔑", "\\U0001f511", 4));
    ck_assert(look_alike("\xff", "\\xff", 7));
}

TEST(lines_break_at_spaces_or_else_anywhere)
{
    Font font = {12};
    double width = font_width(font, span_of("nnnnnn")) + 1;
    Span rest = span_of("nn nn nnnnnnnn n");
    static const char *const LINES[] = {"nn nn", "nnnnnn", "nn n"};
    for (size_t i = 0; i < LENGTH(LINES); i++)
        ck_assert(span_is_any_case(font_take_line(font, &rest, width), LINES[i]));
    ck_assert_uint_eq(rest.size, 0);
    ck_assert_uint_eq(font_take_line(font, &(Span){"ab", 2}, 0).size, 1);
}

enum { ODD_WIDTH = 37 };

static Colour pattern(unsigned colours, int x, int y)
{
    return (unsigned)(y * ODD_WIDTH + x + 1) % colours * 0x030507 & WHITE;
}

static void make_pattern_row(void *context, int y, Colour *row)
{
    for (int x = 0; x < ODD_WIDTH; x++)
        row[x] = pattern(*(unsigned *)context, x, y);
}

static const unsigned COLOUR_COUNTS[] = {1, 2, 16, 17, 256, 257};

TEST_EACH(every_pixel_survives_encoding, LENGTH(COLOUR_COUNTS))
{
    unsigned colours = COLOUR_COUNTS[_i];
    Buffer out = {0};
    ck_assert(encode_png(&(RowImage){ODD_WIDTH, SIDE, make_pattern_row, &colours}, &out));
    Image image = image_decode(&out);
    ck_assert(image.indexed == (colours <= 256));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < ODD_WIDTH; x++)
            REQUIRE(image_pixel(&image, x, y) == pattern(colours, x, y), "at %d,%d", x, y);
    free(image.pixels);
    buffer_free(&out);
}
