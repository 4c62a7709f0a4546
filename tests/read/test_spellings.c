// One random map, written in every format and spelling, is always read as the same map.
#include "examples.h"
#include "pngs.h"

#include "base/utf8.h"

enum { LONGEST_SIDE = 9, MAPS = 400 };

typedef enum {
    PLAIN,
    SMALL,
    SPACES,
    EMOJI,
    NUMBER,
    DECIMAL_COMMA,
    QUOTED,
    MOVING_AI,
    ALPHABETS
} Alphabet;

typedef struct {
    const char *shown;
    const char *spelled[ALPHABETS];
    uint32_t pixel;
} SearchGrid;

enum { START, GOAL, OPEN, SOLID, FIRST_RANDOM = OPEN };
static const SearchGrid TERRAINS[] = {
    {"S", {"S", "s", "S", "🐭", "101", "S", "\"S\"", "s"}, 0x22b14cff},
    {"G", {"G", "e", "E", "🧀", "102", "G", "\"G\"", "g"}, 0xed1c24ff},
    {".", {".", ".", " ", "⬜️", "1", "1,0", "\"\"", "."}, 0x00000010},
    {"#", {"#", "x", "█", "🧱", "-1", "#", "\"#\"", "@"}, 0x181410ff},
    {"5", {"~", "5", "~", "🌊", "5.0", "5,0", "\"5\"", "w"}, 0x00ffffff},
    {"D", {"+", "D", "D", "🚪", "103", "D", "\"+\"", "d"}, 0x3f48ccff},
    {"L:plain", {"L", "L", "L", "🔒", "104", "L", "\"L\"", "l"}, 0xa349a4ff},
    {"K:plain", {"K", "K", "K", "🔑", "105", "K", "\"K\"", "k"}, 0xfff200ff},
};

static const char LEGEND[] =
    "🐭 101 s S = start\n🧀 102 g G e E = goal\n⬜ = floor\n🧱 -1 = wall\n🌊 w = 5\n"
    "🚪 103 d = door\n🔒 104 l = locked\n🔑 105 k = key\n";

typedef struct {
    const char *separator;
    Alphabet alphabet;
    const char *row_end; // of every row but the last
} Style;

static const Style STYLES[] = {
    {"", PLAIN},   {"", SMALL},    {"", SPACES},         {"", EMOJI},     {" ", PLAIN},
    {" ", EMOJI},  {",", PLAIN},   {",", NUMBER, ","},   {", ", NUMBER},  {",", QUOTED},
    {"\t", SMALL}, {"  ", NUMBER}, {";", DECIMAL_COMMA}, {"", MOVING_AI},
};

typedef struct {
    uint64_t seed;
    int width;
    int height;
    const SearchGrid *tiles[LONGEST_SIDE][LONGEST_SIDE];
    Buffer shown;
} Sample;

// Its first column is wall and its second starts with the start, so that no spelling can be taken
// for indentation or for spaced cells.
static void make_sample(Sample *sample)
{
    sample->width = 3 + (int)random_below(&sample->seed, LONGEST_SIDE - 2);
    sample->height = 2 + (int)random_below(&sample->seed, LONGEST_SIDE - 1);
    for (int y = 0; y < sample->height; y++) {
        for (int x = 0; x < sample->width; x++) {
            size_t terrain =
                FIRST_RANDOM + random_below(&sample->seed, LENGTH(TERRAINS) - FIRST_RANDOM);
            if (x <= 1)
                terrain = x == 0 ? SOLID : y == 0 ? START : y == 1 ? GOAL : terrain;
            sample->tiles[y][x] = &TERRAINS[terrain];
            buffer_printf(&sample->shown, "%s%s",
                          x   ? " "
                          : y ? " / "
                              : "",
                          TERRAINS[terrain].shown);
        }
    }
}

static bool chance(Sample *sample)
{
    return random_below(&sample->seed, 3) == 0;
}

static void write_rows(Sample *sample, const Style *style, Buffer *text)
{
    const char *indent = chance(sample) && style->alphabet != MOVING_AI ? "   " : "";
    const char *gap = chance(sample) ? "\n\n" : "\n";
    for (int y = 0; y < sample->height; y++) {
        buffer_text(text, indent);
        for (int x = 0; x < sample->width; x++)
            buffer_printf(text, "%s%s", x ? style->separator : "",
                          sample->tiles[y][x]->spelled[style->alphabet]);
        if (y + 1 < sample->height)
            buffer_printf(text, "%s%s", style->row_end ? style->row_end : "", gap);
    }
}

static void write_grid(Sample *sample, const Style *style, Buffer *text)
{
    if (style->alphabet == MOVING_AI) {
        buffer_printf(text, "type octile\nheight %d\nwidth %d\nmap\n", sample->height,
                      sample->width);
        write_rows(sample, style, text);
        return;
    }
    if (chance(sample))
        buffer_text(
            text, "A title that is longer than any row of any of these maps, by quite some way\n");
    if (chance(sample))
        buffer_printf(text, "%d %d\n", sample->height, sample->width);
    write_rows(sample, style, text);
}

// Thin walls on no inner edge, so that the map has the same routes.
static void write_lattice(Sample *sample, Buffer *text)
{
    static const char *const PENS[][3] = {{"+", "-", "|"}, {"o", "-", "|"}, {"┼", "─", "│"}};
    const char *const *pen = PENS[random_below(&sample->seed, LENGTH(PENS))];
    int pitch = 2 + (int)random_below(&sample->seed, 4);
    int inset = 1 + (int)random_below(&sample->seed, (uint32_t)pitch - 1);
    for (int line = 0; line <= 2 * sample->height; line++) {
        for (int column = 0; column <= pitch * sample->width; column++) {
            const char *drawn = " ";
            if (line % 2 == 0 && column % pitch == 0)
                drawn = pen[0];
            else if (line == 0 || line == 2 * sample->height)
                drawn = pen[1];
            else if (column == 0 || column == pitch * sample->width)
                drawn = pen[2];
            else if (line % 2 == 1 && column % pitch == inset)
                drawn = sample->tiles[line / 2][column / pitch]->spelled[PLAIN];
            buffer_text(text, drawn);
        }
        buffer_char(text, '\n');
    }
}

static void add_utf16_unit(Buffer *file, uint32_t unit, bool big_endian)
{
    buffer_char(file, (char)(big_endian ? unit >> 8 : unit));
    buffer_char(file, (char)(big_endian ? unit : unit >> 8));
}

static void add_code(Buffer *file, uint32_t code, uint32_t encoding)
{
    if (encoding < 2) {
        utf8_append(file, code);
        return;
    }
    if (code >= 0x10000)
        add_utf16_unit(file, 0xd800 | (code - 0x10000) >> 10, encoding == 3);
    add_utf16_unit(file, code >= 0x10000 ? 0xdc00 | (code & 0x3ff) : code, encoding == 3);
}

static void save_as_some_editor_would(Sample *sample, Span text, Buffer *file)
{
    uint32_t encoding = random_below(&sample->seed, 4);
    uint32_t ending = random_below(&sample->seed, 3);
    uint32_t space = chance(sample) ? 0xa0 : ' ';
    if (encoding > 0)
        add_code(file, 0xfeff, encoding);
    for (uint32_t code = 0; text.size > 0;) {
        text = span_from(text, utf8_decode(text, &code));
        if (code == '\n' && ending > 0)
            add_code(file, '\r', encoding);
        if (code != '\n' || ending < 2)
            add_code(file, code == ' ' ? space : code, encoding);
    }
}

static void expect_same_map(Sample *sample, Buffer *file, const char *legend, int cell,
                            const char *source)
{
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.cell = cell;
    options.keep_look = chance(sample);
    Outcome outcome;
    outcome_read(&outcome, buffer_span(file), legend, options);
    REQUIRE(span_equals(buffer_span(&outcome.shown), buffer_span(&sample->shown)),
            "%s\nis read as %s\n%s", source, buffer_string(&outcome.shown),
            buffer_string(&outcome.said));
    outcome_free(&outcome);
    buffer_free(file);
}

// With no style, the map is drawn with thin walls.
static void check_text(Sample *sample, const Style *style)
{
    Buffer text = {0};
    Buffer file = {0};
    bool in_header = chance(sample);
    if (in_header)
        buffer_printf(&text, "%s---\n", LEGEND);
    buffer_repeat(&text, '\n', random_below(&sample->seed, 3));
    if (style)
        write_grid(sample, style, &text);
    else
        write_lattice(sample, &text);
    buffer_repeat(&text, '\n', random_below(&sample->seed, 3));
    save_as_some_editor_would(sample, buffer_span(&text), &file);
    expect_same_map(sample, &file, in_header ? NULL : LEGEND, 1, buffer_string(&text));
    buffer_free(&text);
}

static void check_picture(Sample *sample, int cell)
{
    uint32_t pixels[9 * LONGEST_SIDE * LONGEST_SIDE];
    int width = sample->width * cell;
    int height = sample->height * cell;
    for (int i = 0; i < width * height; i++)
        pixels[i] = sample->tiles[i / width / cell][i % width / cell]->pixel;
    Buffer file = {0};
    write_rgba(pixels, (uint32_t)width, (uint32_t)height, &file);
    expect_same_map(sample, &file, NULL, cell, "a picture");
}

TEST(one_map_in_every_spelling)
{
    for (uint64_t seed = 0; seed < MAPS; seed++) {
        Sample sample = {.seed = seed};
        make_sample(&sample);
        for (size_t i = 0; i < LENGTH(STYLES); i++)
            check_text(&sample, &STYLES[i]);
        check_text(&sample, NULL);
        for (int cell = 1; cell <= 3; cell++)
            check_picture(&sample, cell);
        buffer_free(&sample.shown);
    }
}
