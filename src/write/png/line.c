#include "write/png/line.h"

// In tiles.
static const double INNER_LANE = 0.16;
static const double OUTER_LANE = 0.4;
static const double BEND = 0.4;

enum { BEND_PIECES = 6, MOST_ARROWHEADS = 20 };

typedef ARRAY(Vector) Vectors;

// A line being laid out, one straight run after another.
typedef struct {
    Picture *picture;
    Vectors corners;
    Vector at;
    Vector way; // of the last run, one pixel long
    double offset;
} Layout;

static double distance_between(Vector a, Vector b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static Vector way_between(Vector from, Vector to)
{
    return vector_plus((Vector){0}, vector_minus(to, from), 1 / distance_between(from, to));
}

// No two corners in a row are the same, so each piece of a line has a direction.
static void add_corner(Picture *picture, Vectors *corners, Vector corner)
{
    if (corners->count == 0 || distance_between(array_last(corners), corner) > 1e-6)
        picture->failed |= !array_push(corners, corner);
}

// Where the last run ends, moved aside by its offset.
static Vector run_end(const Layout *layout)
{
    return vector_plus(layout->at, vector_right(layout->way), layout->offset);
}

static void add_run(Layout *layout, Point to, double tiles_right)
{
    Picture *picture = layout->picture;
    Vector end = scene_centre(picture, to);
    if (distance_between(layout->at, end) == 0)
        return;
    Vector way = way_between(layout->at, end);
    double offset = tiles_right * picture->scale;
    Vector start = vector_plus(layout->at, vector_right(way), offset);
    double sine = vector_dot(layout->way, vector_right(way));
    if (fabs(sine) > 0.5 && vector_dot(layout->way, way) > -0.5) {
        // Where the two offset runs meet.
        double gap = vector_dot(vector_minus(start, run_end(layout)), vector_right(way));
        start = vector_plus(run_end(layout), layout->way, gap / sine);
    } else if (layout->corners.count > 0) {
        add_corner(picture, &layout->corners, run_end(layout));
    }
    add_corner(picture, &layout->corners, start);
    *layout = (Layout){picture, layout->corners, end, way, offset};
}

// Replaces each corner by a short curve.
static Vectors rounded(Picture *picture, const Vectors *corners)
{
    Vectors curve = {0};
    const Vector *at = corners->items;
    double bend = BEND * picture->scale;
    add_corner(picture, &curve, at[0]);
    for (size_t i = 1; i + 1 < corners->count; i++) {
        double in = MIN(bend, distance_between(at[i], at[i - 1]) / 2);
        double out = MIN(bend, distance_between(at[i], at[i + 1]) / 2);
        for (int piece = 0; piece <= BEND_PIECES; piece++) {
            double t = (double)piece / BEND_PIECES;
            Vector point =
                vector_plus(at[i], way_between(at[i], at[i - 1]), in * (1 - t) * (1 - t));
            add_corner(picture, &curve,
                       vector_plus(point, way_between(at[i], at[i + 1]), out * t * t));
        }
    }
    add_corner(picture, &curve, array_last(corners));
    return curve;
}

static void stroke(Canvas *canvas, const Vectors *line, Brush brush)
{
    for (size_t i = 1; i < line->count; i++)
        canvas_line(canvas, line->items[i - 1], line->items[i], brush);
}

static void stroke_dashed(Canvas *canvas, const Vectors *line, Brush brush)
{
    double dash = 2 * brush.radius;
    double period = 6 * brush.radius;
    double start = 0; // of the current dash, from the start of the current piece
    for (size_t i = 1; i < line->count; i++) {
        Vector from = line->items[i - 1];
        Vector way = way_between(from, line->items[i]);
        double length = distance_between(from, line->items[i]);
        while (start < length) {
            canvas_line(canvas, vector_plus(from, way, MAX(start, 0)),
                        vector_plus(from, way, MIN(start + dash, length)), brush);
            if (start + dash > length)
                break;
            start += period;
        }
        start -= length;
    }
}

static double length_of(const Vectors *line)
{
    double length = 0;
    for (size_t i = 1; i < line->count; i++)
        length += distance_between(line->items[i - 1], line->items[i]);
    return length;
}

static void draw_arrowhead(Canvas *canvas, Vector at, Vector way, Brush brush)
{
    double size = 2.3 * brush.radius;
    Vector back = vector_plus(at, way, -0.8 * size);
    Vector corners[] = {vector_plus(at, way, 1.3 * size),
                        vector_plus(back, vector_right(way), size),
                        vector_plus(back, vector_right(way), -size)};
    canvas_shape(canvas, corners, 3, (Brush){brush.colour, 0.3 * brush.radius});
    canvas_shape(canvas, corners, 3, (Brush){WHITE, 0.8 * brush.radius, .behind = true});
}

static bool is_over_bare_floor(const Picture *picture, Vector place)
{
    Point point = {(int)(place.x / picture->scale), (int)(place.y / picture->scale)};
    if (!map_contains(picture->map, point))
        return false;
    Tile tile = map_tile(picture->map, point);
    return map_kind(picture->map, tile)->feature == FLOOR && !picture->pins[tile];
}

// Spreads them about evenly, but keeps them off bends, doors and symbols.
static void draw_arrowheads(Picture *picture, const Vectors *line, Brush brush, double spacing)
{
    spacing = MAX(spacing, length_of(line) / MOST_ARROWHEADS);
    double margin = 3 * brush.radius;
    double next = MIN(spacing, length_of(line)) / 2; // from the start of the current piece
    for (size_t i = 1; i < line->count; i++) {
        Vector way = way_between(line->items[i - 1], line->items[i]);
        double length = distance_between(line->items[i - 1], line->items[i]);
        while (next < length && length > 2 * margin) {
            next = MAX(next, margin);
            Vector place = vector_plus(line->items[i - 1], way, MIN(next, length - margin));
            bool fits = is_over_bare_floor(picture, place);
            if (fits)
                draw_arrowhead(&picture->canvas, place, way, brush);
            next += fits ? spacing : picture->scale;
        }
        next -= length;
    }
}

static void draw_line(Picture *picture, const Vectors *line, LineStyle style)
{
    Canvas *canvas = &picture->canvas;
    double scale = picture->scale;
    double radius = MAX(MIN(0.095 * scale, 2.5 + 0.025 * scale), 0.07 * picture->least_symbol);
    Brush brush = {style.colour, MAX(radius * (style.thin ? 0.75 : 1), 0.5)};

    // A line that winds more tightly than it is wide would blot itself out. It is drawn a tile
    // wide instead, in a glow that still shows when the picture is shrunk.
    bool winding = 2 * radius > scale && length_of(line) < 5 * radius * (double)(line->count - 1);
    if (winding && !style.dashed) {
        stroke(canvas, line, (Brush){colour_mix(style.colour, DARK, 0.3), scale / 2});
        stroke(canvas, line,
               (Brush){colour_mix(style.colour, WHITE, 0.35), 1.2 * radius, .behind = true});
        return;
    }
    if (style.dashed) {
        stroke_dashed(canvas, line, brush);
    } else {
        stroke(canvas, line, brush);
        draw_arrowheads(picture, line, brush, MAX(3 * scale, 50 * brush.radius));
    }
    stroke(canvas, line, (Brush){WHITE, 1.55 * brush.radius, .behind = true});
}

static void finish_line(Layout *layout, LineStyle style)
{
    Picture *picture = layout->picture;
    add_corner(picture, &layout->corners, run_end(layout));
    Vectors line = layout->corners;
    if (picture->scale >= DETAILED_SCALE && line.count > 2) {
        line = rounded(picture, &layout->corners);
        array_free(&layout->corners);
    }
    if (line.count > 1)
        draw_line(picture, &line, style);
    free(line.items);
    picture->has_lines = true;
}

// Notes every move of the stretch, or with `present` false leaves the tiles clean for the next.
static void note_traffic(Picture *picture, const Path *path, Stretch stretch, bool present)
{
    Tile tile = map_tile(picture->map, stretch.from);
    for (size_t step = stretch.first; step < stretch.last; step++) {
        Traffic *traffic = &picture->traffic[tile];
        *traffic = (Traffic){present ? traffic->walked | move_of(path->items[step]) : 0};
        tile = map_step(picture->map, tile, path->items[step]);
    }
}

// A step keeps to the right if it is also walked the other way, and further out the second time.
static double take_lane(Picture *picture, Point from, Direction way)
{
    Tile tile = map_tile(picture->map, from);
    Traffic *here = &picture->traffic[tile];
    const Traffic *there = &picture->traffic[map_step(picture->map, tile, way)];
    bool again = here->drawn & move_of(way);
    here->drawn |= move_of(way);
    return again ? OUTER_LANE : there->walked & move_of(opposite(way)) ? INNER_LANE : 0;
}

void draw_steps(Picture *picture, const Path *path, Stretch stretch, LineStyle style)
{
    bool lanes = style.lanes && picture->traffic;
    if (lanes)
        note_traffic(picture, path, stretch, true);
    Layout layout = {picture, .at = scene_centre(picture, stretch.from)};
    Point at = stretch.from;
    for (size_t step = stretch.first; step < stretch.last;) {
        Direction way = path->items[step];
        double shift = style.shift;
        for (; step < stretch.last && path->items[step] == way; step++) {
            if (lanes)
                shift = fmax(shift, take_lane(picture, at, way));
            at = point_step(at, way);
        }
        add_run(&layout, at, shift);
    }
    if (lanes)
        note_traffic(picture, path, stretch, false);
    finish_line(&layout, style);
}

void draw_through(Picture *picture, const Points *points, LineStyle style)
{
    Layout layout = {picture, .at = scene_centre(picture, points->items[0])};
    EACH(const Point, point, points)
        add_run(&layout, *point, style.shift);
    finish_line(&layout, style);
}
