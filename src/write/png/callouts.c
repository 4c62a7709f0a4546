#include "write/png/callouts.h"

#include "write/png/font.h"

// More labels than this would hide the map, and so would any on a picture this narrow.
enum { MOST_LABELS = 48, LEAST_LABELLED_WIDTH = 300 };

typedef struct {
    Vector centre;
    Vector half_size;
} Rectangle;

static double ring_radius(const Picture *picture)
{
    return MIN(0.85 * scene_symbol_size(picture), MAX(0.45 * scene_symbol_size(picture), 30));
}

static bool boxes_overlap(Rectangle a, Rectangle b)
{
    return fabs(a.centre.x - b.centre.x) < a.half_size.x + b.half_size.x &&
           fabs(a.centre.y - b.centre.y) < a.half_size.y + b.half_size.y;
}

static bool is_free(const Picture *picture, Rectangle box, const Rectangle *taken,
                    size_t taken_count)
{
    for (size_t i = 0; i < taken_count; i++)
        if (boxes_overlap(box, taken[i]))
            return false;
    double radius = 0.8 * ring_radius(picture);
    EACH(const Callout, callout, &picture->callouts)
        if (boxes_overlap(box, (Rectangle){scene_centre(picture, callout->at), {radius, radius}}))
            return false;
    return box.centre.y >= box.half_size.y &&
           box.centre.y + box.half_size.y <= picture->canvas.height;
}

// Tries below the ring, then above it, then further out.
static bool place_label(const Picture *picture, Rectangle *box, const Rectangle *taken,
                        size_t taken_count)
{
    double ring_y = box->centre.y;
    box->centre.x =
        CLAMP(box->centre.x, box->half_size.x, picture->canvas.width - box->half_size.x);
    for (int row = 0; row < 4; row++) {
        for (int side = 1; side >= -1; side -= 2) {
            box->centre.y =
                ring_y + side * (ring_radius(picture) + (2.05 * row + 1) * box->half_size.y);
            if (is_free(picture, *box, taken, taken_count))
                return true;
        }
    }
    return false;
}

static void draw_labels(Picture *picture)
{
    Rectangle taken[MOST_LABELS];
    size_t count = 0;
    double height = MAX(0.4 * picture->least_symbol, 8);
    EACH(const Callout, callout, &picture->callouts) {
        if (!callout->label)
            continue;
        Vector reach = {font_width(callout->label, height) / 2, 0};
        Rectangle box = {scene_centre(picture, callout->at),
                         {reach.x + 1.2 * height, 1.1 * height}};
        if (!place_label(picture, &box, taken, count))
            continue;
        taken[count++] = box;
        Vector left = vector_minus(box.centre, reach);
        Vector right = vector_plus(box.centre, reach, 1);
        canvas_line(&picture->canvas, left, right, (Pen){WHITE, 1.1 * height});
        canvas_line(&picture->canvas, left, right, (Pen){ALARM, height});
        font_draw(&picture->canvas, callout->label, box.centre, height, WHITE);
    }
}

void callouts_draw(Picture *picture)
{
    double radius = ring_radius(picture);
    EACH(const Callout, callout, &picture->callouts) {
        Vector centre = scene_centre(picture, callout->at);
        canvas_disc(&picture->canvas, centre, (Pen){WHITE, radius, .hollow = 0.26 * radius});
        canvas_disc(&picture->canvas, centre, (Pen){ALARM, radius, .hollow = 0.15 * radius});
    }
    if (picture->callouts.count <= MOST_LABELS && picture->canvas.width >= LEAST_LABELLED_WIDTH)
        draw_labels(picture);
}
