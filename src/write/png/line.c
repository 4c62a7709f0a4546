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
} LineBuilder;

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
static Vector run_end(const LineBuilder *builder)
{
    return vector_plus(builder->at, vector_right(builder->way), builder->offset);
}

static void add_run(LineBuilder *builder, Point to, double tiles_right)
{
    Picture *picture = builder->picture;
    Vector end = scene_centre(picture, to);
    if (distance_between(builder->at, end) == 0)
        return;
    Vector way = way_between(builder->at, end);
    double offset = tiles_right * picture->scale;
    Vector start = vector_plus(builder->at, vector_right(way), offset);
    double sine = vector_dot(builder->way, vector_right(way));
    if (fabs(sine) > 0.5 && vector_dot(builder->way, way) > -0.5) {
        // Where the two offset runs meet.
        double gap = vector_dot(vector_minus(start, run_end(builder)), vector_right(way));
        start = vector_plus(run_end(builder), builder->way, gap / sine);
    } else if (builder->corners.count > 0) {
        add_corner(picture, &builder->corners, run_end(builder));
    }
    add_corner(picture, &builder->corners, start);
    *builder = (LineBuilder){picture, builder->corners, end, way, offset};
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

static void stroke(Canvas *canvas, const Vectors *line, Pen pen)
{
    for (size_t i = 1; i < line->count; i++)
        canvas_line(canvas, line->items[i - 1], line->items[i], pen);
}

static void stroke_dashed(Canvas *canvas, const Vectors *line, Pen pen)
{
    double dash = 2 * pen.radius;
    double period = 6 * pen.radius;
    double start = 0; // of the current dash, from the start of the current piece
    for (size_t i = 1; i < line->count; i++) {
        Vector from = line->items[i - 1];
        Vector way = way_between(from, line->items[i]);
        double length = distance_between(from, line->items[i]);
        while (start < length) {
            canvas_line(canvas, vector_plus(from, way, MAX(start, 0)),
                        vector_plus(from, way, MIN(start + dash, length)), pen);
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

static void draw_arrowhead(Canvas *canvas, Vector at, Vector way, Pen pen)
{
    double size = 2.3 * pen.radius;
    Vector back = vector_plus(at, way, -0.8 * size);
    Vector corners[] = {vector_plus(at, way, 1.3 * size),
                        vector_plus(back, vector_right(way), size),
                        vector_plus(back, vector_right(way), -size)};
    canvas_shape(canvas, corners, 3, (Pen){pen.colour, 0.3 * pen.radius});
    canvas_shape(canvas, corners, 3, (Pen){WHITE, 0.8 * pen.radius, .behind = true});
}

static bool is_over_plain_floor(const Picture *picture, Vector place)
{
    Point point = {(int)(place.x / picture->scale), (int)(place.y / picture->scale)};
    if (!map_contains(picture->map, point))
        return false;
    Tile tile = map_tile(picture->map, point);
    return map_kind(picture->map, tile)->feature == FLOOR && !picture->markers[tile];
}

// Spreads them about evenly, but keeps them off bends, doors and symbols.
static void draw_arrowheads(Picture *picture, const Vectors *line, Pen pen, double spacing)
{
    spacing = MAX(spacing, length_of(line) / MOST_ARROWHEADS);
    double margin = 3 * pen.radius;
    double next = MIN(spacing, length_of(line)) / 2; // from the start of the current piece
    for (size_t i = 1; i < line->count; i++) {
        Vector way = way_between(line->items[i - 1], line->items[i]);
        double length = distance_between(line->items[i - 1], line->items[i]);
        while (next < length && length > 2 * margin) {
            next = MAX(next, margin);
            Vector place = vector_plus(line->items[i - 1], way, MIN(next, length - margin));
            bool fits = is_over_plain_floor(picture, place);
            if (fits)
                draw_arrowhead(&picture->canvas, place, way, pen);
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
    Pen pen = {style.colour, MAX(radius * (style.thin ? 0.75 : 1), 0.5)};

    // A line that winds more tightly than it is wide would blot itself out. It is drawn a tile
    // wide instead, in a glow that still shows when the picture is shrunk.
    bool winding = 2 * radius > scale && length_of(line) < 5 * radius * (double)(line->count - 1);
    if (winding && !style.dashed) {
        stroke(canvas, line, (Pen){colour_mix(style.colour, DARK, 0.3), scale / 2});
        stroke(canvas, line,
               (Pen){colour_mix(style.colour, WHITE, 0.35), 1.2 * radius, .behind = true});
        return;
    }
    if (style.dashed) {
        stroke_dashed(canvas, line, pen);
    } else {
        stroke(canvas, line, pen);
        draw_arrowheads(picture, line, pen, MAX(3 * scale, 50 * pen.radius));
    }
    stroke(canvas, line, (Pen){WHITE, 1.55 * pen.radius, .behind = true});
}

static void finish_line(LineBuilder *builder, LineStyle style)
{
    Picture *picture = builder->picture;
    add_corner(picture, &builder->corners, run_end(builder));
    Vectors line = builder->corners;
    if (picture->scale >= DETAILED_SCALE && line.count > 2) {
        line = rounded(picture, &builder->corners);
        array_free(&builder->corners);
    }
    if (line.count > 1)
        draw_line(picture, &line, style);
    free(line.items);
    picture->has_lines = true;
}

// Notes every move of the part, or with `present` false leaves the tiles clean for the next.
static void note_lane_use(Picture *picture, const Path *path, PathPart part, bool present)
{
    Tile tile = map_tile(picture->map, part.from);
    for (size_t step = part.first; step < part.last; step++) {
        LaneUse *use = &picture->lanes[tile];
        *use = (LaneUse){present ? use->walked | move_of(path->items[step]) : 0};
        tile = map_step(picture->map, tile, path->items[step]);
    }
}

// A step keeps to the right if it is also walked the other way, and further out the second time.
static double take_lane(Picture *picture, Point from, Direction way)
{
    Tile tile = map_tile(picture->map, from);
    LaneUse *here = &picture->lanes[tile];
    const LaneUse *there = &picture->lanes[map_step(picture->map, tile, way)];
    bool again = here->drawn & move_of(way);
    here->drawn |= move_of(way);
    return again ? OUTER_LANE : there->walked & move_of(opposite(way)) ? INNER_LANE : 0;
}

void line_draw_steps(Picture *picture, const Path *path, PathPart part, LineStyle style)
{
    bool has_lanes = style.lanes && picture->lanes;
    if (has_lanes)
        note_lane_use(picture, path, part, true);
    LineBuilder builder = {picture, .at = scene_centre(picture, part.from)};
    Point at = part.from;
    for (size_t step = part.first; step < part.last;) {
        Direction way = path->items[step];
        double shift = style.shift;
        for (; step < part.last && path->items[step] == way; step++) {
            if (has_lanes)
                shift = fmax(shift, take_lane(picture, at, way));
            at = point_step(at, way);
        }
        add_run(&builder, at, shift);
    }
    if (has_lanes)
        note_lane_use(picture, path, part, false);
    finish_line(&builder, style);
}

void line_draw_through(Picture *picture, const Points *points, LineStyle style)
{
    LineBuilder builder = {picture, .at = scene_centre(picture, points->items[0])};
    EACH(const Point, point, points)
        add_run(&builder, *point, style.shift);
    finish_line(&builder, style);
}
