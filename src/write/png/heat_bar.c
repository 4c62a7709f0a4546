#include "write/png/heat_bar.h"

#include "base/number.h"
#include "write/png/font.h"

// Adds rows of paper below the map.
static bool extend_canvas(Canvas *canvas, int rows)
{
    size_t old_count = (size_t)canvas->width * (size_t)canvas->height;
    size_t count = old_count + (size_t)canvas->width * (size_t)rows;
    Colour *pixels = realloc(canvas->pixels, count * sizeof *pixels);
    if (!pixels)
        return memory_fail();
    for (size_t i = old_count; i < count; i++)
        pixels[i] = 0xff000000 | PAPER;
    *canvas = (Canvas){pixels, canvas->width, canvas->height + rows};
    return true;
}

// 1, 2 or 5 times a power of ten, and no less than `least`.
static double round_interval(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

// The bar spans `width` from `corner`, its bottom left. `unit` is the height of the figures.
static void draw_ticks(Canvas *canvas, Vector corner, double width, double unit, double greatest)
{
    double label_room = font_width(number_text(ceil(greatest)).text, unit) + 6 * unit;
    double interval = greatest > 0 ? round_interval(greatest * label_room / width) : 1;
    for (int i = 0; i * interval <= greatest * (1 + 1e-9); i++) {
        double x = corner.x + (i ? width * i * interval / greatest : 0);
        canvas_line(canvas, (Vector){x, corner.y}, (Vector){x, corner.y + 0.4 * unit},
                    (Pen){DARK, 0.06 * unit});
        font_draw(canvas, number_text(i * interval).text, (Vector){x, corner.y + 1.4 * unit}, unit,
                  DARK);
    }
}

void heat_bar_draw(Picture *picture, const Colour *shades, double greatest)
{
    Canvas *canvas = &picture->canvas;
    int unit = (int)CLAMP(0.45 * picture->least_symbol, 8, MAX(canvas->width / 40, 8));
    int top = canvas->height + unit;
    int bottom = top + 3 * unit / 2;
    if (!extend_canvas(canvas, 11 * unit / 2)) {
        picture->failed = true;
        return;
    }
    int margin = MIN(3 * unit, canvas->width / 8);
    int width = canvas->width - 2 * margin;
    for (int y = top; y < bottom; y++) {
        Colour *row = canvas->pixels + (size_t)y * (size_t)canvas->width + margin;
        for (int x = 0; x < width; x++)
            row[x] = 0xff000000 | shades[x * SHADES / width];
    }
    draw_ticks(canvas, (Vector){margin, bottom}, width, unit, greatest);
}
