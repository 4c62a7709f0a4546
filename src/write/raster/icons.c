#include "write/raster/icons.h"

#include "base/compiler.h"
#include "write/raster/font.h"

enum { LEGIBLE_SIZE = 14, MOST_CORNERS = 10 };

// An icon is drawn in its own coordinates, in which it is about 1 across.
typedef struct {
    Canvas *canvas;
    Vector centre;
    double size;
    double rim; // while not 0, shapes are drawn in white and this much fatter
} IconFrame;

static void put_shape(const IconFrame *frame, const Vector *corners, size_t count, Pen pen)
{
    Vector placed[MOST_CORNERS];
    for (size_t i = 0; i < count; i++)
        placed[i] = vector_plus(frame->centre, corners[i], frame->size);
    if (frame->rim > 0)
        pen = (Pen){WHITE, pen.radius + pen.hollow / 2 + frame->rim};
    pen.radius *= frame->size;
    pen.hollow *= frame->size;
    canvas_shape(frame->canvas, placed, count, pen);
}

static void put_disc(const IconFrame *frame, Vector centre, Pen pen)
{
    put_shape(frame, &centre, 1, pen);
}

static void put_line(const IconFrame *frame, Vector from, Vector to, Pen pen)
{
    put_shape(frame, (Vector[]){from, to}, 2, pen);
}

static void put_box(const IconFrame *frame, Vector low, Vector high, Pen pen)
{
    put_shape(frame, (Vector[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, pen);
}

// Corners round a circle, the first at `turn` of a full turn from the top. Every second one is at
// the `inner` radius.
static void put_wheel(const IconFrame *frame, size_t count, double turn, double outer, double inner,
                      Pen pen)
{
    Vector corners[MOST_CORNERS];
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * (turn + (double)i / (double)count);
        corners[i] =
            vector_plus((Vector){0}, (Vector){sin(angle), -cos(angle)}, i % 2 ? inner : outer);
    }
    put_shape(frame, corners, count, pen);
}

static void put_key(const IconFrame *frame, Colour colour)
{
    Pen metal = {colour, 0.07};
    put_line(frame, (Vector){0, 0}, (Vector){0.48, 0}, metal);
    put_line(frame, (Vector){0.48, 0}, (Vector){0.48, 0.19}, metal);
    put_line(frame, (Vector){0.29, 0}, (Vector){0.29, 0.15}, metal);
    put_disc(frame, (Vector){-0.2, 0}, (Pen){colour, 0.31});
}

// An open padlock's shackle has swung out to the side.
static void put_padlock(const IconFrame *frame, Colour colour, bool open)
{
    static const Vector SHACKLE[] = {{-0.17, -0.1}, {-0.17, -0.31}, {-0.13, -0.4}, {-0.05, -0.45},
                                     {0.05, -0.45}, {0.13, -0.4},   {0.17, -0.31}, {0.17, -0.14}};
    Vector shift = open ? (Vector){-0.34, -0.03} : (Vector){0};
    for (size_t i = 1; i < LENGTH(SHACKLE); i++)
        put_line(frame, vector_plus(SHACKLE[i - 1], shift, 1), vector_plus(SHACKLE[i], shift, 1),
                 (Pen){DARK, 0.05});
    put_box(frame, (Vector){-0.24, -0.05}, (Vector){0.24, 0.31}, (Pen){colour, 0.08});
}

static void put_lever(const IconFrame *frame, Colour colour)
{
    put_line(frame, (Vector){0, 0}, (Vector){0.24, -0.33}, (Pen){DARK, 0.05});
    put_disc(frame, (Vector){0.26, -0.36}, (Pen){colour, 0.13});
    put_shape(frame, (Vector[]){{-0.2, -0.02}, {0.2, -0.02}, {0.38, 0.34}, {-0.38, 0.34}}, 4,
              (Pen){colour, 0.06});
}

// The bars hang from the beam that has the label, and an open gate's are raised.
static void put_portcullis(const IconFrame *frame, Colour colour, bool open)
{
    put_box(frame, (Vector){-0.36, -0.2}, (Vector){0.36, 0.4}, (Pen){WHITE});
    for (int bar = -2; bar <= 2; bar++) {
        bool post = abs(bar) == 2;
        put_line(frame, (Vector){0.18 * bar, -0.2},
                 (Vector){0.18 * bar, open && !post ? 0.06 : 0.42},
                 (Pen){post ? colour : DARK, post ? 0.055 : 0.035});
    }
    if (!open)
        put_line(frame, (Vector){-0.28, 0.21}, (Vector){0.28, 0.21}, (Pen){DARK, 0.03});
    put_box(frame, (Vector){-0.36, -0.42}, (Vector){0.36, -0.06}, (Pen){colour, 0.055});
}

static void put_stairs(const IconFrame *frame, Colour colour)
{
    static const Vector STAIRS[] = {{-0.42, 0.4},  {-0.42, 0.14}, {-0.16, 0.14}, {-0.16, -0.13},
                                    {0.12, -0.13}, {0.12, -0.4},  {0.4, -0.4},   {0.4, 0.4}};
    put_shape(frame, STAIRS, LENGTH(STAIRS), (Pen){colour, 0.03});
}

static void put_chevrons(const IconFrame *frame, Colour colour, Direction way)
{
    Point delta = direction_delta(way);
    Vector ahead = {delta.x, delta.y};
    for (int i = 0; i < 2; i++) {
        Vector tip = vector_plus((Vector){0}, ahead, 0.32 * i);
        Vector back = vector_plus(tip, ahead, -0.3);
        for (int side = -1; side <= 1; side += 2)
            put_line(frame, tip, vector_plus(back, vector_right(ahead), side * 0.36),
                     (Pen){colour, 0.055});
    }
}

// Returns where the label goes.
static Vector put_body(const IconFrame *frame, const Icon *icon)
{
    Vector middle = {0, 0};
    Colour colour = icon->colour;
    switch (icon->shape) {
    case ICON_NONE:
        break;
    case ICON_VIA:
        put_wheel(frame, 4, 0, 0.26, 0.26, (Pen){colour, 0.03});
        break;
    case ICON_SPOT:
        put_disc(frame, middle, (Pen){colour, 0.4, .hollow = 0.09});
        put_disc(frame, middle, (Pen){colour, 0.17});
        break;
    case ICON_STOP:
        put_wheel(frame, 8, 1.0 / 16, 0.38, 0.38, (Pen){colour});
        put_line(frame, (Vector){-0.17, 0}, (Vector){0.17, 0}, (Pen){WHITE, 0.06});
        break;
    case ICON_GOAL:
        put_wheel(frame, 10, 0, 0.46, 0.21, (Pen){colour, 0.04});
        break;
    case ICON_START:
        put_disc(frame, middle, (Pen){colour, 0.33});
        break;
    case ICON_KEY:
        put_key(frame, colour);
        return (Vector){-0.2, 0};
    case ICON_LOCK:
    case ICON_OPEN_LOCK:
        put_padlock(frame, colour, icon->shape == ICON_OPEN_LOCK);
        return (Vector){0, 0.13};
    case ICON_SWITCH:
        put_lever(frame, colour);
        return (Vector){0, 0.16};
    case ICON_GATE:
    case ICON_OPEN_GATE:
        put_portcullis(frame, colour, icon->shape == ICON_OPEN_GATE);
        return (Vector){0, -0.24};
    case ICON_LINK:
        put_stairs(frame, colour);
        return (Vector){0.15, 0.15};
    case ICON_WARP:
        put_shape(frame, (Vector[]){{-0.42, -0.33}, {0.42, -0.33}, {0, 0.42}}, 3,
                  (Pen){colour, 0.06});
        return (Vector){0, -0.09};
    case ICON_LANDING:
        put_disc(frame, middle, (Pen){colour, 0.41, .hollow = 0.06});
        put_disc(frame, middle, (Pen){colour, 0.3});
        break;
    case ICON_PORTAL: // an arch
        put_disc(frame, (Vector){0, -0.08}, (Pen){colour, 0.36});
        put_box(frame, (Vector){-0.33, -0.08}, (Vector){0.33, 0.4}, (Pen){colour, 0.03});
        return (Vector){0, 0.05};
    case ICON_ONEWAY:
        put_chevrons(frame, colour, icon->way);
        break;
    }
    return middle;
}

static void put_label(const IconFrame *frame, const char *label, Vector place)
{
    Font font = {0.32 * frame->size, WHITE, .bold = true};
    font.height *= MIN(0.48 * frame->size / font_width(font, span_of(label)), 1);
    if (font.height >= 4)
        font_draw_centred(frame->canvas, font, label,
                          vector_plus(frame->centre, place, frame->size));
}

static void put_badge(const IconFrame *frame, const Icon *icon)
{
    Font font = {MAX(0.26 * frame->size, 6), icon->badge_lit ? WHITE : DARK, .bold = true};
    double length = MAX(font_width(font, span_of(icon->badge)) - font.height, 0);
    Vector left = vector_plus(frame->centre, (Vector){0.36, -0.36}, frame->size);
    Vector right = {left.x + length, left.y};
    canvas_line(frame->canvas, left, right,
                (Pen){icon->badge_lit ? WHITE : DARK, 1.05 * font.height});
    canvas_line(frame->canvas, left, right,
                (Pen){icon->badge_lit ? DARK : WHITE, 0.92 * font.height});
    font_draw_centred(frame->canvas, font, icon->badge, (Vector){left.x + length / 2, left.y});
}

void icon_draw(Canvas *canvas, const Icon *icon, Vector centre, double size)
{
    IconFrame frame = {canvas, centre, size, .rim = icon->shape <= ICON_START ? 0.07 : 0.055};
    if (icon->shape != ICON_ONEWAY)
        (void)put_body(&frame, icon);
    frame.rim = 0;
    Vector label_place = put_body(&frame, icon);
    if (icon->label && size >= LEGIBLE_SIZE)
        put_label(&frame, icon->label, label_place);
    if (icon->badge[0] && size >= LEGIBLE_SIZE)
        put_badge(&frame, icon);
}
