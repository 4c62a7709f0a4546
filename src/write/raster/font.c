#include "write/raster/font.h"

#include "base/utf8.h"
#include "write/raster/strokes.h"

#include <stdio.h>
#include <utf8proc.h>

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
