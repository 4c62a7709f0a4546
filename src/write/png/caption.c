// What explains a picture: rulers, the title, the verdict and the key to the symbols.
#include "base/number.h"
#include "write/png/scene.h"
#include "write/raster/font.h"

// In units, each the height of a capital in the caption's text.
static const double MARGIN = 1.2;
static const double LINE_PITCH = 1.75;
static const double KEY_PITCH = 2.6;
static const double COLUMN_PITCH = 4.5;
static const double ICON_SIZE = 2.1;
static const double LEAST_WIDTH = 46;

enum { MOST_PARAGRAPH_LINES = 8, FAINT_TEXT = 0x6b7284, RULE_LINE = 0xdfe2e8 };

// Lays things out from the top down.
typedef struct {
    Canvas *canvas;
    double unit;
    double left;
    double right;
    double y; // below all that is laid out
} Page;

// The text grows with the picture, which will be seen shrunk to fit a screen.
static double text_unit(const Picture *picture)
{
    Point size = picture->size;
    return round(MAX(MIN(MAX(size.x, size.y) / (picture->panels.count > 1 ? 110.0 : 68.0),
                         MIN(size.x, size.y) / 16.0),
                     12));
}

static Font ruler_font(double unit)
{
    return (Font){round(0.8 * unit), FAINT_TEXT};
}

Point caption_first_size(const Picture *picture)
{
    if (!picture->caption.wanted)
        return picture->size;
    double unit = text_unit(picture);
    int last_row = picture->size.y / picture->scale - 1;
    double digits = (double)strlen(number_text(last_row).text);
    double width = picture->size.x + (1.6 + 0.65 * digits) * unit;
    // A very tall picture cannot afford a wide margin.
    double least = MIN(LEAST_WIDTH * unit, MAX((double)MAX_TILES / 4 / picture->size.y, 16 * unit));
    return (Point){(int)MAX(width, least), picture->size.y + (int)(2.2 * unit)};
}

// Makes room for a row of this many units, and returns the y of its middle.
static double take_row(Page *page, double units)
{
    double height = round(units * page->unit);
    page->y += height;
    canvas_extend(page->canvas, (int)(page->y + 0.6 * page->unit));
    return page->y - height / 2;
}

// 1, 2 or 5 times a power of ten, and no less than `least`.
static double round_interval(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

// A tick that points along `way`, and its number beyond it.
static void draw_tick(const Page *page, Vector at, Direction way, double value)
{
    Font font = ruler_font(page->unit);
    Point pixel = {(int)at.x, (int)at.y};
    int length = (int)(0.4 * page->unit);
    int extra = (int)(page->unit / 16);
    Point far = {pixel.x + (way == EAST ? length : extra),
                 pixel.y + (way == EAST ? extra : length)};
    canvas_fill(page->canvas, (Box){pixel, far}, (Pen){FAINT_TEXT, .behind = true});
    NumberText number = number_text(value);
    double width = font_width(font, span_of(number.text));
    Vector start = way == EAST
                       ? (Vector){at.x + 0.8 * page->unit, MAX(at.y, 0.5 * font.height + 1.5)}
                       : (Vector){CLAMP(at.x - width / 2, 2, page->canvas->width - width - 2),
                                  at.y + 1.15 * page->unit};
    font_draw(page->canvas, font, span_of(number.text), start);
}

static void draw_rulers(const Page *page, const Picture *picture, const Panel *panel)
{
    Point last = {panel->tiles.high.x - panel->tiles.low.x,
                  panel->tiles.high.y - panel->tiles.low.y};
    Vector first = panel_centre(picture, panel, panel->tiles.low);
    double digits = (double)strlen(number_text(MAX(last.x, last.y) + 1).text);
    int interval = (int)round_interval(MAX((1.5 + 0.7 * digits) * page->unit / picture->scale, 1));
    for (int x = 0; x <= last.x; x += interval)
        draw_tick(page, (Vector){first.x + x * picture->scale, picture->size.y}, SOUTH, x);
    for (int y = 0; y <= last.y; y += interval)
        draw_tick(page, (Vector){picture->size.x, first.y + y * picture->scale}, EAST, y);
}

// The first line goes on the row at `first`, if that is not NULL.
static void draw_paragraph(Page *page, Font font, Span text, const Vector *first)
{
    double left = first ? first->x : page->left;
    for (int line = 0; text.size > 0; line++) {
        Vector start = first && line == 0
                           ? *first
                           : (Vector){left, take_row(page, LINE_PITCH * font.height / page->unit)};
        if (line == MOST_PARAGRAPH_LINES)
            text = span_of("…");
        font_draw(page->canvas, font, font_take_line(font, &text, page->right - left), start);
        left = first ? left : page->left + 1.5 * page->unit;
    }
}

static void draw_heading(Page *page, const Caption *caption)
{
    Vector start = {page->left, take_row(page, 3)};
    if (caption->verdict[0]) {
        Font font = {page->unit, WHITE, .bold = true};
        double width = font_width(font, span_of(caption->verdict));
        Vector left = {start.x + page->unit, start.y};
        canvas_line(page->canvas, left, (Vector){left.x + width, left.y},
                    (Pen){caption->colour, page->unit});
        font_draw(page->canvas, font, span_of(caption->verdict), left);
        start.x += width + 2.9 * page->unit;
    }
    draw_paragraph(page, (Font){round(1.15 * page->unit), DARK, .bold = true},
                   buffer_span(&caption->title), &start);
    Span rest = buffer_span(&caption->details);
    for (Span paragraph; (paragraph = span_next_word(&rest, "\n")).size > 0;)
        draw_paragraph(page, (Font){page->unit, DARK}, paragraph, NULL);
}

static void draw_heat_scale(Page *page, const Picture *picture)
{
    double greatest = picture->caption.greatest;
    size_t count = picture->caption.shade_count;
    int top = (int)(take_row(page, 3.8) - page->unit);
    int bottom = top + (int)(1.3 * page->unit);
    int left = (int)page->left;
    int width = (int)page->right - left;
    for (int x = 0; x < width; x++)
        canvas_fill(page->canvas, (Box){{left + x, top}, {left + x, bottom - 1}},
                    (Pen){picture->tint_colours[1 + (size_t)x * count / (size_t)width]});
    double label_room =
        font_width(ruler_font(page->unit), span_of(number_text(ceil(greatest)).text)) +
        4 * page->unit;
    double interval = greatest > 0 ? round_interval(greatest * label_room / MAX(width, 1)) : 1;
    for (int i = 0; i * interval <= greatest * (1 + 1e-9); i++)
        draw_tick(page, (Vector){left + (i ? (width - 1) * i * interval / greatest : 0), bottom},
                  SOUTH, i * interval);
}

static void draw_sample(const Page *page, const Sample *sample, Vector centre)
{
    Canvas *canvas = page->canvas;
    double unit = page->unit;
    Pen line = {sample->colour, 0.16 * unit};
    switch (sample->kind) {
    case SAMPLE_ICONS:
        for (int i = 0; i < 2; i++) {
            Icon icon = sample->icons[i];
            icon.label = i == 0 && sample->label[0] ? sample->label : icon.label;
            icon_draw(canvas, &icon, (Vector){centre.x + i * 1.1 * ICON_SIZE * unit, centre.y},
                      ICON_SIZE * unit);
        }
        break;
    case SAMPLE_LINE:
        canvas_box(canvas, centre, (Vector){0.8 * unit, 0}, line);
        break;
    case SAMPLE_DASHES:
    case SAMPLE_DOTS:
        for (int i = -1; i <= 1; i++)
            canvas_box(canvas, (Vector){centre.x + i * 0.8 * unit, centre.y},
                       (Vector){sample->kind == SAMPLE_DASHES ? 0.14 * unit : 0, 0}, line);
        break;
    case SAMPLE_TILE:
    case SAMPLE_DOOR: {
        Vector half = {0.7 * unit, (sample->kind == SAMPLE_TILE ? 0.7 : 0.25) * unit};
        canvas_box(canvas, centre, half, (Pen){colour_mix(sample->colour, DARK, 0.3), 0.08 * unit});
        canvas_box(
            canvas, centre, half,
            (Pen){colour_mix(sample->colour, WHITE, sample->kind == SAMPLE_DOOR ? 0.25 : 0)});
        break;
    }
    case SAMPLE_RING:
        canvas_disc(canvas, centre, (Pen){sample->colour, 0.7 * unit, .hollow = 0.2 * unit});
        break;
    }
}

static void draw_key(Page *page, const Samples *samples)
{
    double unit = page->unit;
    Font font = {round(0.9 * unit), DARK};
    int rule = (int)take_row(page, 1.2);
    canvas_fill(page->canvas,
                (Box){{(int)page->left, rule}, {(int)page->right, rule + (int)(unit / 16)}},
                (Pen){RULE_LINE});
    Vector at = {INFINITY, 0};
    EACH(const Sample, sample, samples) {
        double indent = (sample->icons[1].shape ? 2.1 : 1) * ICON_SIZE * unit +
                        (sample->icons[0].badge[0] ? 1.1 : 0.6) * unit;
        double width = indent + font_width(font, span_of(sample->text));
        double column = COLUMN_PITCH * unit;
        if (sample->tabulated)
            at.x = page->left + ceil((at.x - page->left) / column) * column;
        if (at.x + width > page->right)
            at = (Vector){page->left, take_row(page, KEY_PITCH)};
        draw_sample(page, sample, (Vector){at.x + ICON_SIZE * unit / 2, at.y});
        draw_paragraph(page, font, span_of(sample->text), &(Vector){at.x + indent, at.y});
        at.x += width + (sample->tabulated ? 1 : 1.8) * unit;
    }
}

void caption_draw(Picture *picture)
{
    const Caption *caption = &picture->caption;
    Canvas *canvas = &picture->front;
    double unit = text_unit(picture);
    double margin = MIN(MARGIN * unit, canvas->width / 8.0);
    Page page = {canvas, unit, margin, canvas->width - margin, canvas->height};
    if (caption->wanted) {
        if (picture->panels.count == 1)
            draw_rulers(&page, picture, picture->panels.items);
        draw_heading(&page, caption);
    }
    if (caption->shade_count > 0)
        draw_heat_scale(&page, picture);
    if (caption->wanted && caption->samples.count > 0)
        draw_key(&page, &caption->samples);
}
