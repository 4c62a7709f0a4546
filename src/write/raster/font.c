#include "write/raster/font.h"

#include "base/utf8.h"

#include <stdio.h>
#include <utf8proc.h>

// The shapes of the font: Latin, Greek and Cyrillic letters, accents and punctuation, as pen
// strokes.
//
// Each pair of characters is an x and a y in base 36. Capitals reach from y 0 down to the baseline
// at 12, and small letters from 4. A pair after ~ is a curve's control point, and a space lifts the
// pen. An accent is drawn for a small letter whose middle is at x 3.
enum { STROKES_BASELINE = 12, STROKES_SMALL_TOP = 4, STROKES_ACCENT_MIDDLE = 3 };

// clang-format off
static const char *const ASCII[128] = {
    [' '] = "", ['!'] = "0008 0c0c", ['"'] = "0003 3033", ['#'] = "302c 706c 0484 0888",
    ['$'] = "63~5131~0104~0536~6769~6b3b~1b09 303d",
    ['%'] = "20~4042~4424~0402~0020 88~a8aa~ac8c~6c6a~6888 901c",
    ['&'] = "9c24~1312~1030~5052~5435~0609~0c3c~7c86", ['\''] = "0003", ['('] = "30~0307~0b3e",
    [')'] = "00~3337~3b0e", ['*'] = "3036 0165 6105", ['+'] = "343a 0767", [','] = "1b~1d0e",
    ['-'] = "0848", ['.'] = "0c0c", ['/'] = "500d", ['0'] = "30~6066~6c3c~0c06~0030",
    ['1'] = "02303c", ['2'] = "02~1030~6063~65380c6c", ['3'] = "01~1030~6063~6525~6569~6c3c~1c0a",
    ['4'] = "5c500979", ['5'] = "601005~1434~6468~6c3c~1c0a",
    ['6'] = "50~0008~0c3c~6c68~6535~0508", ['7'] = "00602c",
    ['8'] = "35~0503~0030~6063~6535~0509~0c3c~6c69~6535", ['9'] = "1c~6c64~6030~0004~0737~6764",
    [':'] = "0505 0c0c", [';'] = "1515 1b~1d0e", ['<'] = "64076a", ['='] = "0565 0969",
    ['>'] = "04670a", ['?'] = "02~1030~6063~6545~3638 3c3c",
    ['@'] = "8488~8a9a~bab6~b060~0007~0d6d8d 86~8464~3437~3959~8987", ['A'] = "0c50ac 2888",
    ['B'] = "0c0040~7073~7545 0545~8589~8c4c0c", ['C'] = "92~7050~0006~0c5c~7c9a",
    ['D'] = "0c0030~9096~9c3c0c", ['E'] = "70000c7c 0666", ['F'] = "70000c 0666",
    ['G'] = "92~7050~0006~0c5c~9c9757", ['H'] = "000c 808c 0686", ['I'] = "0040 202c 0c4c",
    ['J'] = "5059~5c2c~0c0a", ['K'] = "000c 7007 258c", ['L'] = "000c7c", ['M'] = "0c0059a0ac",
    ['N'] = "0c008c80", ['O'] = "50~a0a6~ac5c~0c06~0050", ['P'] = "0c0040~8084~874707",
    ['Q'] = "50~a0a6~ac5c~0c06~0050 69ad", ['R'] = "0c0040~8084~874707 478c",
    ['S'] = "72~6040~0003~0546~8789~8c4c~1c0a", ['T'] = "0080 404c", ['U'] = "0008~0c4c~8c8880",
    ['V'] = "005ca0", ['W'] = "003c629cc0", ['X'] = "008c 800c", ['Y'] = "004680 464c",
    ['Z'] = "00800c8c", ['['] = "30000e3e", ['\\'] = "005d", [']'] = "00303e0e", ['^'] = "053065",
    ['_'] = "0e7e", ['`'] = "0022", ['a'] = "15~2434~64676c 6838~080a~0c2c~5c6a",
    ['b'] = "000c 08~0434~6468~6c3c~0c08", ['c'] = "65~5434~0408~0c3c~5c6b",
    ['d'] = "606c 68~6434~0408~0c3c~6c68", ['e'] = "0868~6434~0408~0c3c~5c6b",
    ['f'] = "50~20232c 0454", ['g'] = "646c~6f3f~1f0e 68~6434~0408~0b3b~6b68",
    ['h'] = "000c 08~0434~64676c", ['i'] = "040c 0000", ['j'] = "242d~2f0f 2020",
    ['k'] = "000c 6409 286c", ['l'] = "000a~0c2c", ['m'] = "040c 07~0434~54575c 57~5484~a4a7ac",
    ['n'] = "040c 08~0434~64676c", ['o'] = "34~6468~6c3c~0c08~0434",
    ['p'] = "040f 08~0434~6468~6c3c~0c08", ['q'] = "646f 68~6434~0408~0c3c~6c68",
    ['r'] = "040c 08~0444", ['s'] = "65~5434~0406~0738~696a~6c3c~1c0b", ['t'] = "212a~2c4c5c 0454",
    ['u'] = "0409~0c3c~6c68 646c", ['v'] = "043c64", ['w'] = "042c558ca4", ['x'] = "046c 640c",
    ['y'] = "043c 643c~2f0f", ['z'] = "04640c6c", ['{'] = "40~202225~2707~27292c~2e4e",
    ['|'] = "000e", ['}'] = "00~202225~2747~27292c~2e0e", ['~'] = "08~2547~6987",
};

// A single letter stands for the strokes of that letter.
static const struct {
    uint16_t code;
    const char *strokes;
} OTHERS[] = {
    {u'µ', "040f 09~0c3c~6c68 646c"},
    {u'¡', "0404 070f"}, {u'°', "20~4042~4424~0402~0020"}, {u'·', "0707"},
    {u'¿', "3434 3738~0a0c~0f3f~5f6d"}, {u'Æ', "c0600c 606ccc 66b6 2868"}, {u'×', "046a 640a"},
    {u'Ø', "50~a0a6~ac5c~0c06~0050 a00c"}, {u'Þ', "000c 0242~8286~894909"},
    {u'ß', "0c03~0030~6063~6535~7679~7c3c"},
    {u'æ', "15~2434~54575a~3c2c~0c0a~0838b8~b484~5458~5c8c~acbb"},
    {u'ð', "68~6535~0508~0c3c~6c68~6220 2361"}, {u'ø', "34~6468~6c3c~0c08~0434 630d"},
    {u'þ', "000f 08~0434~6468~6c3c~0c08"}, {u'Đ', "1c1040~a0a6~ac4c1c 0646"},
    {u'đ', "606c 68~6434~0408~0c3c~6c68 3282"}, {u'ı', "040c"}, {u'Ł', "101c8c 0854"},
    {u'ł', "202c 0844"}, {u'Œ', "d050~0006~0c5cdc 707c 76c6"},
    {u'œ', "58~5434~0408~0c3c~5c58b8~b484~5458~5c8c~acbb"}, {0x300, "2042"}, {0x301, "4022"},
    {0x302, "123052"}, {0x303, "02~1031~5260"}, {0x304, "0161"}, {0x306, "10~1232~5250"},
    {0x307, "3131"}, {0x308, "1111 5151"}, {0x30a, "3041322130"}, {0x30b, "3012 6042"},
    {0x30c, "103250"}, {0x323, "3f3f"}, {0x326, "3e2g"}, {0x327, "3c3d~5e3f2f"},
    {0x328, "5c~3f6f"}, {u'Α', "A"}, {u'Β', "B"}, {u'Γ', "70000c"}, {u'Δ', "0c50ac0c"},
    {u'Ε', "E"}, {u'Ζ', "Z"}, {u'Η', "H"}, {u'Θ', "50~a0a6~ac5c~0c06~0050 3676"}, {u'Ι', "I"},
    {u'Κ', "K"}, {u'Λ', "0c50ac"}, {u'Μ', "M"}, {u'Ν', "N"}, {u'Ξ', "0080 1676 0c8c"}, {u'Ο', "O"},
    {u'Π', "0c00808c"}, {u'Ρ', "P"}, {u'Σ', "8000460c8c"}, {u'Τ', "T"}, {u'Υ', "Y"},
    {u'Φ', "505c 52~a2a6~aa5a~0a06~0252"}, {u'Χ', "X"}, {u'Ψ', "505c 0003~0858~a8a3a0"},
    {u'Ω', "0c3c~0a05~0050~a0a5~aa7cac"}, {u'Є', "92~7050~0006~0c5c~7c9a 0666"}, {u'І', "I"},
    {u'Ј', "J"}, {u'А', "A"}, {u'Б', "70000c4c~8c89~854505"}, {u'В', "B"}, {u'Г', "70000c"},
    {u'Д', "0e0c9c9e 1c~3930808c"}, {u'Е', "E"}, {u'Ж', "505c 00460c a066ac 4666"},
    {u'З', "01~2040~7073~7535~8589~8c4c~1c0a"}, {u'И', "000c808c"}, {u'К', "K"},
    {u'Л', "0c~2c20808c"}, {u'М', "M"}, {u'Н', "H"}, {u'О', "O"}, {u'П', "0c00808c"}, {u'Р', "P"},
    {u'С', "C"}, {u'Т', "T"}, {u'У', "0048 8048~3c1c"}, {u'Ф', "505c 52~a2a6~aa5a~0a06~0252"},
    {u'Х', "X"}, {u'Ц', "000c9c9e 707c"}, {u'Ч', "0004~074777 707c"}, {u'Ш', "000caca0 505c"},
    {u'Щ', "000cccce 505c a0ac"}, {u'Ъ', "00303c6c~aca9~a56535"},
    {u'Ы', "000c3c~7c79~753505 a0ac"}, {u'Ь', "000c4c~8c89~854505"},
    {u'Э', "02~2040~9096~9c4c~2c0a 3696"}, {u'Ю', "000c 0636 70~b0b6~bc7c~3c36~3070"},
    {u'Я', "8c8040~0004~074787 470c"}, {u'а', "a"},
    {u'б', "34~6468~6c3c~0c08~0434 08~013151~6160"}, {u'е', "e"}, {u'р', "p"}, {u'у', "y"},
    {u'ф', "505f 54~a4a8~ac5c~0c08~0454"}, {u'і', "i"}, {u'–', "0878"}, {u'—', "08c8"},
    {u'‘', "10~0103"}, {u'’', "10~1203"}, {u'“', "10~0103 40~3133"}, {u'”', "10~1203 40~4233"},
    {u'…', "0c0c 4c4c 8c8c"}, {u'−', "0767"},
};
// clang-format on

// NULL if the font lacks this code point.
static const char *strokes_of(uint32_t code)
{
    if (code < LENGTH(ASCII))
        return ASCII[code];
    for (size_t i = 0; i < LENGTH(OTHERS); i++) {
        const char *strokes = OTHERS[i].strokes;
        if (OTHERS[i].code == code)
            return strokes[1] ? strokes : ASCII[(size_t)strokes[0]];
    }
    return NULL;
}

enum { CURVE_PIECES = 5, MOST_PARTS = 8 };

// In the units of the strokes.
static const double LETTER_GAP = 3.4;
static const double SPACE_WIDTH = 2.8;

// Sets one line of text. With no canvas it only measures.
typedef struct {
    Canvas *canvas;
    Font font;
    Vector start;
    double advance; // so far, in the units of the strokes
} Typesetter;

// A shape and where it goes: each point is multiplied by `scale`, then moved by `shift`.
typedef struct {
    const char *strokes;
    Vector scale;
    Vector shift;
} FontGlyph;

static Vector glyph_point(const FontGlyph *glyph, const char *pair)
{
    int x = is_digit(pair[0]) ? pair[0] - '0' : pair[0] - 'a' + 10;
    int y = is_digit(pair[1]) ? pair[1] - '0' : pair[1] - 'a' + 10;
    return (Vector){x * glyph->scale.x + glyph->shift.x, y * glyph->scale.y + glyph->shift.y};
}

// The x of its right side, and the y of its top.
static Vector glyph_extent(const FontGlyph *glyph)
{
    Vector extent = {*glyph->strokes ? 0 : SPACE_WIDTH, STROKES_BASELINE};
    for (const char *pair = glyph->strokes; *pair; pair += 2) {
        pair += *pair == ' ' || *pair == '~';
        Vector point = glyph_point(glyph, pair);
        extent = (Vector){MAX(extent.x, point.x), MIN(extent.y, point.y)};
    }
    return extent;
}

static Vector pixel_of(const Typesetter *setter, const FontGlyph *glyph, const char *pair)
{
    Vector point = glyph_point(glyph, pair);
    double unit = setter->font.height / STROKES_BASELINE;
    return vector_plus(setter->start,
                       (Vector){setter->advance + point.x, point.y - STROKES_BASELINE / 2.0}, unit);
}

static void draw_glyph(const Typesetter *setter, const FontGlyph *glyph)
{
    if (!setter->canvas)
        return;
    double radius = MAX(setter->font.height * (setter->font.bold ? 0.085 : 0.055), 0.5);
    Pen pen = {setter->font.colour, radius};
    Span rest = span_of(glyph->strokes);
    for (Span stroke; (stroke = span_next_word(&rest, " ")).size > 0;) {
        Vector at = pixel_of(setter, glyph, stroke.data);
        if (memcmp(stroke.data, stroke.data + 2, 2) == 0) // a dot
            canvas_disc(setter->canvas, at, (Pen){pen.colour, 1.45 * radius});
        for (size_t i = 2; i < stroke.size; i += 2) {
            int pieces = stroke.data[i] == '~' ? CURVE_PIECES : 1;
            Vector from = at;
            Vector control = pieces > 1 ? pixel_of(setter, glyph, stroke.data + i + 1) : at;
            i += pieces > 1 ? 3 : 0;
            Vector to = pixel_of(setter, glyph, stroke.data + i);
            for (int piece = 1; piece <= pieces; piece++) {
                Vector next = vector_on_curve(from, control, to, (double)piece / pieces);
                canvas_line(setter->canvas, at, next, pen);
                at = next;
            }
        }
    }
}

// A small letter with no shape of its own is a small capital.
static FontGlyph glyph_of(int32_t code)
{
    const char *strokes = strokes_of((uint32_t)code);
    if (strokes)
        return (FontGlyph){strokes, {1, 1}};
    double height = 1 - (double)STROKES_SMALL_TOP / STROKES_BASELINE;
    return (FontGlyph){
        strokes_of((uint32_t)utf8proc_toupper(code)), {0.75, height}, {0, STROKES_SMALL_TOP}};
}

// Splits a character into a letter and its accents. Returns 0 unless the font has all of them.
static size_t split_character(Span character, int32_t parts[MOST_PARTS])
{
    ptrdiff_t count = utf8proc_decompose((const uint8_t *)character.data, (ptrdiff_t)character.size,
                                         parts, MOST_PARTS, UTF8PROC_DECOMPOSE);
    if (count <= 0 || count > MOST_PARTS)
        return 0;
    for (ptrdiff_t i = 0; i < count; i++)
        if (!glyph_of(parts[i]).strokes)
            return 0;
    return (size_t)count;
}

static void set_letter(Typesetter *setter, const int32_t *parts, size_t count)
{
    FontGlyph letter = glyph_of(count > 1 && parts[0] == 'i' ? u'ı' : parts[0]);
    Vector extent = glyph_extent(&letter);
    draw_glyph(setter, &letter);
    for (size_t i = 1; i < count; i++) {
        FontGlyph accent = glyph_of(parts[i]);
        accent.shift.x = extent.x / 2 - STROKES_ACCENT_MIDDLE;
        if (glyph_extent(&accent).y < STROKES_SMALL_TOP) {
            accent.shift.y = extent.y - STROKES_SMALL_TOP - 0.5;
            extent.y -= 3;
        }
        draw_glyph(setter, &accent);
    }
    setter->advance += extent.x + LETTER_GAP + 0.5 * setter->font.bold;
}

static void set_character(Typesetter *setter, Span character)
{
    int32_t parts[MOST_PARTS];
    size_t count = split_character(character, parts);
    if (count > 0) {
        set_letter(setter, parts, count);
        return;
    }
    while (character.size > 0) {
        uint32_t code = 0;
        size_t size = utf8_decode(character, &code);
        char spelt[sizeof "\\U0010ffff"];
        (void)snprintf(spelt, sizeof spelt,
                       !size           ? "\\x%02x"
                       : code > 0xffff ? "\\U%08x"
                                       : "\\u%04x",
                       size ? code : (unsigned char)character.data[0]);
        for (const char *letter = spelt; *letter; letter++)
            set_letter(setter, &(int32_t){*letter}, 1);
        character = span_from(character, MAX(size, 1));
    }
}

static double width_so_far(const Typesetter *setter)
{
    return MAX(setter->advance - LETTER_GAP, 0) * setter->font.height / STROKES_BASELINE;
}

double font_width(Font font, Span text)
{
    Typesetter setter = {NULL, font};
    while (text.size > 0)
        set_character(&setter, utf8_next(&text));
    return width_so_far(&setter);
}

void font_draw(Canvas *canvas, Font font, Span text, Vector start)
{
    // A baseline on the middle of a row of pixels keeps small text sharp.
    start.y = floor(start.y + font.height / 2) + 0.5 - font.height / 2;
    Typesetter setter = {canvas, font, start};
    while (text.size > 0)
        set_character(&setter, utf8_next(&text));
}

void font_draw_centred(Canvas *canvas, Font font, const char *text, Vector centre)
{
    centre.x -= font_width(font, span_of(text)) / 2;
    font_draw(canvas, font, span_of(text), centre);
}

Span font_take_line(Font font, Span *rest, double width)
{
    Typesetter setter = {NULL, font};
    Span line = {rest->data, 0};
    size_t last_space = 0;
    for (Span ahead = *rest; ahead.size > 0; line.size = rest->size - ahead.size) {
        if (ahead.data[0] == ' ')
            last_space = line.size;
        set_character(&setter, utf8_next(&ahead));
        if (line.size > 0 && width_so_far(&setter) > width) {
            line.size = last_space ? last_space : line.size;
            break;
        }
    }
    *rest = span_from(*rest, line.size + (last_space == line.size && last_space > 0));
    return line;
}
