#include "write/png/line.h"

// In tiles.
static const double INNER_LANE = 0.16;
static const double OUTER_LANE = 0.4;
static const double BEND = 0.4;

enum { BEND_PIECES = 6, MOST_ARROWHEADS = 20, ARC_PIECES = 32 };

typedef ARRAY(Vector) Vectors;

// A line being laid out, one straight run after another.
typedef struct {
    Picture *picture;
    Vectors corners;
    Vector at;
    Vector way; // of the last run, one pixel long
    double offset;
} LineBuilder;

// No two corners in a row are the same, so each piece of a line has a direction.
static void add_corner(Picture *picture, Vectors *corners, Vector corner)
{
    if (corners->count == 0 || vector_distance(array_last(corners), corner) > 1e-6)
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
    if (vector_distance(builder->at, end) == 0)
        return;
    Vector way = vector_towards(builder->at, end);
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
        double in = MIN(bend, vector_distance(at[i], at[i - 1]) / 2);
        double out = MIN(bend, vector_distance(at[i], at[i + 1]) / 2);
        Vector from = vector_plus(at[i], vector_towards(at[i], at[i - 1]), in);
        Vector to = vector_plus(at[i], vector_towards(at[i], at[i + 1]), out);
        for (int piece = 0; piece <= BEND_PIECES; piece++)
            add_corner(picture, &curve,
                       vector_on_curve(from, at[i], to, (double)piece / BEND_PIECES));
    }
    add_corner(picture, &curve, array_last(corners));
    return curve;
}

static void stroke(Canvas *canvas, const Vectors *line, Pen pen)
{
    for (size_t i = 1; i < line->count; i++)
        canvas_line(canvas, line->items[i - 1], line->items[i], pen);
}

static void stroke_dashed(Canvas *canvas, const Vectors *line, Pen pen, double dash, double period)
{
    double start = 0; // of the current dash, from the start of the current piece
    for (size_t i = 1; i < line->count; i++) {
        Vector from = line->items[i - 1];
        Vector way = vector_towards(from, line->items[i]);
        double length = vector_distance(from, line->items[i]);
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
        length += vector_distance(line->items[i - 1], line->items[i]);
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
    return map_kind(picture->map, tile)->feature == FLOOR && !scene_markers_at(picture, tile);
}

// Spreads them about evenly, but keeps them off bends, doors and symbols.
static void draw_arrowheads(Picture *picture, const Vectors *line, Pen pen, double spacing)
{
    spacing = MAX(spacing, length_of(line) / MOST_ARROWHEADS);
    double margin = 3 * pen.radius;
    double next = MIN(spacing, length_of(line)) / 2; // from the start of the current piece
    for (size_t i = 1; i < line->count; i++) {
        Vector way = vector_towards(line->items[i - 1], line->items[i]);
        double length = vector_distance(line->items[i - 1], line->items[i]);
        while (next < length && length > 2 * margin) {
            next = MAX(next, margin);
            Vector place = vector_plus(line->items[i - 1], way, MIN(next, length - margin));
            bool fits = is_over_plain_floor(picture, place);
            if (fits)
                draw_arrowhead(&picture->front, place, way, pen);
            next += fits ? spacing : picture->scale;
        }
        next -= length;
    }
}

static Pen line_pen(const Picture *picture, LineStyle style)
{
    double scale = picture->scale;
    double radius = MAX(MIN(0.095 * scale, 2.5 + 0.025 * scale), 0.07 * picture->least_symbol);
    return (Pen){style.colour, MAX(radius * (style.faint ? 0.6 : style.thin ? 0.75 : 1), 0.5)};
}

static void draw_line(Picture *picture, const Vectors *line, LineStyle style)
{
    Canvas *canvas = &picture->front;
    Pen pen = line_pen(picture, style);
    if (style.dashed) {
        stroke_dashed(canvas, line, pen, 2 * pen.radius, 6 * pen.radius);
    } else {
        stroke(canvas, line, pen);
        draw_arrowheads(picture, line, pen, MAX(3 * picture->scale, 50 * pen.radius));
    }
    stroke(canvas, line, (Pen){WHITE, 1.55 * pen.radius, .behind = true});
}

void line_draw_jump(Picture *picture, Point from, Point to, LineStyle style)
{
    bool in_order = point_reading_order(&from, &to) < 0;
    Vector first = scene_centre(picture, in_order ? from : to);
    Vector last = scene_centre(picture, in_order ? to : from);
    Vector span = vector_minus(last, first);
    Vector middle = vector_plus(first, span, 0.5);
    // It bows towards the middle of the map, so that it stays in the picture.
    Vector inward = vector_minus((Vector){picture->size.x / 2.0, picture->size.y / 2.0}, middle);
    double bow = MIN(0.3, 0.6 * MIN(picture->size.x, picture->size.y) /
                              MAX(vector_distance(first, last), 1));
    Vector control = vector_plus(middle, vector_right(span),
                                 vector_dot(inward, vector_right(span)) > 0 ? bow : -bow);
    Vectors arc = {0};
    for (int piece = 0; piece <= ARC_PIECES; piece++)
        add_corner(picture, &arc,
                   vector_on_curve(first, control, last, (double)piece / ARC_PIECES));
    Canvas *canvas = style.faint ? &picture->fixtures : &picture->front;
    Pen pen = line_pen(picture, style);
    double period = (style.faint ? 5.5 : 4) * pen.radius;
    stroke_dashed(canvas, &arc, pen, 0, period);
    if (!style.faint)
        stroke_dashed(canvas, &arc, (Pen){WHITE, 1.55 * pen.radius, .behind = true}, 0, period);
    array_free(&arc);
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

// Returns where it ends. The part has no USE.
static Point draw_walked(Picture *picture, const Path *path, PathPart part, LineStyle style)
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
    return at;
}

bool line_is_winding(const Picture *picture, size_t steps, size_t runs)
{
    double radius = line_pen(picture, (LineStyle){0}).radius;
    return 2 * radius > picture->scale &&
           (double)steps * picture->scale < 5 * radius * (double)runs;
}

static size_t count_runs(const Path *path, PathPart part)
{
    size_t runs = 1;
    for (size_t step = part.first + 1; step < part.last; step++)
        runs += path->items[step] != path->items[step - 1];
    return runs;
}

static void fill_disc(Canvas *canvas, Point centre, int radius, Pen pen)
{
    for (int y = -radius; y <= radius; y++) {
        int half = (int)sqrt(radius * (radius + 1) - y * y);
        canvas_fill(canvas, (Box){{centre.x - half, centre.y + y}, {centre.x + half, centre.y + y}},
                    pen);
    }
}

// A tile wide, in a glow that still shows when the picture is shrunk. Returns where it ends.
static Point draw_winding(Picture *picture, const Path *path, PathPart part, LineStyle style)
{
    int scale = picture->scale;
    int radius = (int)(1.2 * line_pen(picture, style).radius);
    Pen core = {colour_mix(style.colour, DARK, 0.3)};
    Pen glow = {colour_mix(style.colour, WHITE, style.dashed ? 0.65 : 0.35), .behind = true};
    Point at = part.from;
    Point last_glow = {-MAX_SIDE, -MAX_SIDE};
    for (size_t step = part.first;; at = point_step(at, path->items[step++])) {
        Point corner = {at.x * scale, at.y * scale};
        canvas_fill(&picture->front, (Box){corner, {corner.x + scale - 1, corner.y + scale - 1}},
                    core);
        if (2 * squared_distance(corner, last_glow) >= (int64_t)radius * radius) {
            fill_disc(&picture->front, (Point){corner.x + scale / 2, corner.y + scale / 2}, radius,
                      glow);
            last_glow = corner;
        }
        if (step == part.last)
            return at;
    }
}

Point line_draw_steps(Picture *picture, const Path *path, PathPart part, LineStyle style)
{
    const Map *map = picture->map;
    picture->has_lines = true;
    while (part.first < part.last) {
        const uint8_t *use = memchr(path->items + part.first, USE, part.last - part.first);
        PathPart walked = {part.from, part.first, use ? (size_t)(use - path->items) : part.last};
        bool winding =
            line_is_winding(picture, walked.last - walked.first, count_runs(path, walked));
        Point end = winding ? draw_winding(picture, path, walked, style)
                            : draw_walked(picture, path, walked, style);
        if (!use)
            return end;
        part.from = map_point(map, map_partner(map, map_tile(map, end)));
        part.first = walked.last + 1;
        line_draw_jump(picture, end, part.from, style);
    }
    return part.from;
}

void line_draw_through(Picture *picture, const Points *points, LineStyle style)
{
    LineBuilder builder = {picture, .at = scene_centre(picture, points->items[0])};
    EACH(const Point, point, points)
        add_run(&builder, *point, style.shift);
    finish_line(&builder, style);
    picture->has_lines = true;
}
