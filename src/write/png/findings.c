// An audit: areas tinted in the order in which keys open them, and each finding ringed and named.
#include "write/png/lettering.h"
#include "write/png/line.h"

// More labels than this would hide the map, and so would any on a picture this narrow.
enum { MOST_LABELS = 48, LEAST_LABELLED_WIDTH = 300 };

typedef struct {
    Vector centre;
    Vector half_size;
} Box;

static void tint_waves(Picture *picture, const uint8_t *waves)
{
    Colour colours[UINT8_MAX + 1] = {0xcfd0d4};
    for (unsigned wave = 1; wave <= UINT8_MAX; wave++)
        colours[wave] = wave_colour(wave - 1);
    for (Tile tile = 0; tile < picture->map->size; tile++)
        if (!map_is_wall(picture->map, tile))
            scene_tint(picture, tile, colours[waves[tile]], 215);
}

void picture_add_audit(Picture *picture, const Audit *audit)
{
    if (audit->waves)
        tint_waves(picture, audit->waves);
    EACH(const Finding, finding, &audit->findings) {
        Callout callout = {finding->at, finding_kind_name(finding->kind)};
        picture->failed |= !array_push(&picture->callouts, callout);
        EACH(const Point, door, &finding->doors)
            picture->failed |= !array_push(&picture->callouts, (Callout){*door});
        if (finding->path.count > 0)
            draw_steps(picture, &finding->path, (Stretch){finding->from, 0, finding->path.count},
                       (LineStyle){ALARM, .thin = true, .lanes = true});
    }
}

static double ring_radius(const Picture *picture)
{
    return MIN(0.85 * scene_symbol_size(picture), MAX(0.45 * scene_symbol_size(picture), 30));
}

static bool boxes_overlap(Box a, Box b)
{
    return fabs(a.centre.x - b.centre.x) < a.half_size.x + b.half_size.x &&
           fabs(a.centre.y - b.centre.y) < a.half_size.y + b.half_size.y;
}

static bool is_free(const Picture *picture, Box box, const Box *taken, size_t taken_count)
{
    for (size_t i = 0; i < taken_count; i++)
        if (boxes_overlap(box, taken[i]))
            return false;
    double radius = 0.8 * ring_radius(picture);
    EACH(const Callout, callout, &picture->callouts)
        if (boxes_overlap(box, (Box){scene_centre(picture, callout->at), {radius, radius}}))
            return false;
    return box.centre.y >= box.half_size.y &&
           box.centre.y + box.half_size.y <= picture->canvas.height;
}

// Tries below the ring, then above it, then further out.
static bool place_label(const Picture *picture, Box *box, const Box *taken, size_t taken_count)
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
    Box taken[MOST_LABELS];
    size_t count = 0;
    double height = MAX(0.4 * picture->least_symbol, 8);
    EACH(const Callout, callout, &picture->callouts) {
        if (!callout->label)
            continue;
        Vector reach = {lettering_width(callout->label, height) / 2, 0};
        Box box = {scene_centre(picture, callout->at), {reach.x + 1.2 * height, 1.1 * height}};
        if (!place_label(picture, &box, taken, count))
            continue;
        taken[count++] = box;
        Vector left = vector_minus(box.centre, reach);
        Vector right = vector_plus(box.centre, reach, 1);
        canvas_line(&picture->canvas, left, right, (Brush){WHITE, 1.1 * height});
        canvas_line(&picture->canvas, left, right, (Brush){ALARM, height});
        lettering_draw(&picture->canvas, callout->label, box.centre, height, WHITE);
    }
}

void draw_callouts(Picture *picture)
{
    double radius = ring_radius(picture);
    EACH(const Callout, callout, &picture->callouts) {
        Vector centre = scene_centre(picture, callout->at);
        canvas_disc(&picture->canvas, centre, (Brush){WHITE, radius, .hollow = 0.26 * radius});
        canvas_disc(&picture->canvas, centre, (Brush){ALARM, radius, .hollow = 0.15 * radius});
    }
    if (picture->callouts.count <= MOST_LABELS && picture->canvas.width >= LEAST_LABELLED_WIDTH)
        draw_labels(picture);
}
