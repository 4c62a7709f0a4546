// A ring round each place that a finding names, and a label with a line to it.
#include "write/png/scene.h"
#include "write/raster/font.h"

// More labels than this would hide the map, and so would any on a picture this narrow.
enum { MOST_LABELS = 48, LEAST_LABELLED_WIDTH = 300 };
enum { TRIED_ANGLES = 16, TRIED_DISTANCES = 8, MOST_ICONS_AVOIDED = 2000 };

typedef struct {
    Callout callout;
    Rectangle box;
    Vector line_end; // on the label's middle line
} Label;

typedef struct {
    const Picture *picture;
    Font font;
    Label labels[MOST_LABELS];
    size_t count;
} Labelling;

// A crowd of rings shares the area that a few would get.
static double ring_radius(const Picture *picture)
{
    double size = scene_symbol_size(picture);
    size = MAX(size / sqrt(MAX((double)picture->callouts.count / MOST_LABELS, 1)),
               MAX(picture->scale, 4));
    return MIN(0.85 * size, MAX(0.45 * size, 34));
}

static bool rectangles_overlap(Rectangle a, Rectangle b)
{
    return fabs(a.centre.x - b.centre.x) < a.half_size.x + b.half_size.x &&
           fabs(a.centre.y - b.centre.y) < a.half_size.y + b.half_size.y;
}

// Whether the label, or its line from `ring`, touches the rectangle.
static bool label_touches(const Label *label, Vector ring, Rectangle other)
{
    enum { LINE_POINTS = 8 };
    for (int i = 1; i < LINE_POINTS; i++) {
        Vector point =
            vector_plus(ring, vector_minus(label->line_end, ring), (double)i / LINE_POINTS);
        if (rectangles_overlap((Rectangle){point}, other))
            return true;
    }
    return rectangles_overlap(label->box, other);
}

// How much it would hide, with 1 for an icon. INFINITY if it cannot go there.
static double label_harm(const Labelling *labelling, const Label *label)
{
    const Picture *picture = labelling->picture;
    Rectangle box = label->box;
    if (box.centre.y < box.half_size.y || box.centre.y + box.half_size.y > picture->size.y)
        return INFINITY;
    Vector ring = scene_centre(picture, label->callout.at);
    double radius = ring_radius(picture);
    if (rectangles_overlap(box, (Rectangle){ring, {radius, radius}}))
        return INFINITY;
    double harm = 0;
    for (const Label *other = labelling->labels; other < labelling->labels + labelling->count;
         other++) {
        if (rectangles_overlap(box, other->box))
            return INFINITY;
        harm += label_touches(label, ring, other->box);
        harm += label_touches(other, scene_centre(picture, other->callout.at), box);
    }
    for (size_t i = 0; i < MIN(picture->icon_places.count, MOST_ICONS_AVOIDED); i++)
        harm += rectangles_overlap(box, picture->icon_places.items[i]);
    for (int part = -2; part <= 2; part++) {
        Tile under = scene_tile_at(
            picture, (Vector){box.centre.x + part * 0.4 * box.half_size.x, box.centre.y});
        if (!map_is_wall(picture->map, under))
            harm += map_kind(picture->map, under)->feature == FLOOR ? 0.03 : 0.5;
    }
    return harm;
}

static Label label_towards(const Labelling *labelling, const Callout *callout, Vector way,
                           double gap)
{
    const Picture *picture = labelling->picture;
    double height = labelling->font.height;
    double reach = font_width(labelling->font, span_of(callout->label)) / 2;
    Vector half = {reach + 1.1 * height, 1.2 * height};
    Vector ring = scene_centre(picture, callout->at);
    Vector tip = vector_plus(ring, way, ring_radius(picture) + gap);
    Vector centre = {tip.x + way.x * half.x, tip.y + way.y * half.y};
    centre.x = CLAMP(centre.x, half.x, picture->size.x - half.x);
    return (Label){
        *callout, {centre, half}, {CLAMP(tip.x, centre.x - reach, centre.x + reach), centre.y}};
}

// Tries all round the ring, further and further out.
static void place_label(Labelling *labelling, const Callout *callout)
{
    for (size_t i = 0; i < labelling->count; i++) {
        const Callout *other = &labelling->labels[i].callout;
        if (point_equals(other->at, callout->at) && other->label == callout->label)
            return;
    }
    double least = INFINITY;
    for (int distance = 0; distance < TRIED_DISTANCES && 0.1 * distance < least; distance++) {
        for (int turn = 0; turn < TRIED_ANGLES; turn++) {
            double angle = 2 * M_PI * turn / TRIED_ANGLES;
            Label label = label_towards(labelling, callout, (Vector){sin(angle), cos(angle)},
                                        (2 + 2 * distance) * labelling->font.height);
            double harm = label_harm(labelling, &label) + 0.1 * distance;
            if (harm < least)
                labelling->labels[labelling->count] = label;
            least = MIN(least, harm);
        }
    }
    labelling->count += isfinite(least) != 0;
}

static void draw_label_line(Picture *picture, const Label *label, double height)
{
    Vector ring = scene_centre(picture, label->callout.at);
    Vector from = vector_plus(ring, vector_towards(ring, label->line_end), ring_radius(picture));
    canvas_line(&picture->front, from, label->line_end, (Pen){WHITE, 0.22 * height});
    canvas_line(&picture->front, from, label->line_end,
                (Pen){label->callout.colour, 0.12 * height});
}

static void draw_label(Picture *picture, const Label *label, Font font)
{
    Vector reach = {label->box.half_size.x - 1.3 * font.height, 0};
    Vector left = vector_minus(label->box.centre, reach);
    Vector right = vector_plus(label->box.centre, reach, 1);
    canvas_line(&picture->front, left, right, (Pen){WHITE, 1.1 * font.height});
    canvas_line(&picture->front, left, right, (Pen){label->callout.colour, font.height});
    font_draw_centred(&picture->front, font, label->callout.label, label->box.centre);
}

void callouts_draw(Picture *picture)
{
    double radius = ring_radius(picture);
    Labelling labelling = {picture,
                           {MAX(round(0.47 * picture->least_symbol), 10), WHITE, .bold = true}};
    EACH(const Callout, callout, &picture->callouts)
        picture->failed |=
            !array_push(&picture->icon_places,
                        (Rectangle){scene_centre(picture, callout->at), {radius, radius}});
    size_t tried = 0;
    EACH(const Callout, callout, &picture->callouts)
        if (callout->label && tried++ < MOST_LABELS && picture->size.x >= LEAST_LABELLED_WIDTH)
            place_label(&labelling, callout);

    for (size_t i = 0; i < labelling.count; i++)
        draw_label_line(picture, &labelling.labels[i], labelling.font.height);
    // The first callout is the gravest, so it goes on top.
    for (size_t i = picture->callouts.count; i-- > 0;) {
        const Callout *callout = &picture->callouts.items[i];
        Vector centre = scene_centre(picture, callout->at);
        canvas_disc(&picture->front, centre, (Pen){WHITE, radius, .hollow = 0.26 * radius});
        canvas_disc(&picture->front, centre,
                    (Pen){callout->colour, radius, .hollow = 0.15 * radius});
    }
    for (size_t i = 0; i < labelling.count; i++)
        draw_label(picture, &labelling.labels[i], labelling.font);
}
