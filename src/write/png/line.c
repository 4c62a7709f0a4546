// Lines over the map: noting them, and drawing them with bends, lanes and arrowheads.
#include "write/png/scene.h"

// In tiles.
static const double INNER_LANE = 0.16;
static const double OUTER_LANE = 0.4;
static const double BEND = 0.4;

enum { BEND_PIECES = 6, MOST_ARROWHEADS = 20, ARC_PIECES = 32, WALKER_OPACITY = 70 };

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

static Point walker_size(const Picture *picture)
{
    return (Point){MAX(picture->options.walker.x, 1), MAX(picture->options.walker.y, 1)};
}

static bool is_large(const Picture *picture)
{
    return picture->options.walker.x > 1 || picture->options.walker.y > 1;
}

// The middle of a walker whose top left is on the tile.
static Vector walker_centre(const Picture *picture, Point at)
{
    Point size = walker_size(picture);
    return vector_plus(scene_centre(picture, at), (Vector){size.x - 1, size.y - 1},
                       picture->scale / 2.0);
}

static void add_run(LineBuilder *builder, Point to, double tiles_right)
{
    Picture *picture = builder->picture;
    Vector end = walker_centre(picture, to);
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
    Tile tile = scene_tile_at(picture, place);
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
    if (!scene_panel(picture, from) || !scene_panel(picture, to))
        return;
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

// Notes every move of the line, or with `present` false leaves the tiles clean for the next.
static void note_lane_use(Picture *picture, const Line *line, bool present)
{
    Tile tile = map_tile(picture->map, line->from);
    EACH(const uint8_t, step, &line->steps) {
        LaneUse *use = &picture->lanes[tile];
        *use = (LaneUse){present ? use->walked | move_of(*step) : 0};
        tile = map_step(picture->map, tile, *step);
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

static void draw_walked(Picture *picture, const Line *line)
{
    const Path *path = &line->steps;
    bool has_lanes = line->style.lanes && picture->scale >= DETAILED_SCALE && picture->lanes;
    if (has_lanes)
        note_lane_use(picture, line, true);
    LineBuilder builder = {picture, .at = walker_centre(picture, line->from)};
    Point at = line->from;
    for (size_t step = 0; step < path->count;) {
        Direction way = path->items[step];
        double shift = line->style.shift;
        for (; step < path->count && path->items[step] == way; step++) {
            if (has_lanes)
                shift = fmax(shift, take_lane(picture, at, way));
            at = point_step(at, way);
        }
        add_run(&builder, at, shift);
    }
    if (has_lanes)
        note_lane_use(picture, line, false);
    finish_line(&builder, line->style);
}

static void draw_smoothed(Picture *picture, const Line *line)
{
    LineBuilder builder = {picture, .at = walker_centre(picture, line->from)};
    EACH(const Point, corner, &line->smoothed)
        add_run(&builder, *corner, line->style.shift);
    finish_line(&builder, line->style);
}

// Whether a line with so many straight runs turns more tightly than it is wide, and so would blot
// itself out.
static bool is_winding(const Picture *picture, size_t steps, size_t runs)
{
    double radius = line_pen(picture, (LineStyle){0}).radius;
    return 2 * radius > picture->scale &&
           (double)steps * picture->scale < 5 * radius * (double)runs;
}

static size_t count_runs(const Path *path)
{
    size_t runs = 1;
    for (size_t step = 1; step < path->count; step++)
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

// A tile wide, in a glow that still shows when the picture is shrunk.
static void draw_winding(Picture *picture, const Line *line)
{
    LineStyle style = line->style;
    int scale = picture->scale;
    int radius = (int)(1.2 * line_pen(picture, style).radius);
    Pen core = {colour_mix(style.colour, DARK, 0.3)};
    Pen glow = {colour_mix(style.colour, WHITE, style.dashed ? 0.65 : 0.35), .behind = true};
    Vector first = walker_centre(picture, line->from);
    Point at = {0, 0};
    Point last_glow = {-MAX_SIDE, -MAX_SIDE};
    for (size_t step = 0;; at = point_step(at, line->steps.items[step++])) {
        Point corner = {(int)(first.x - scale / 2.0) + at.x * scale,
                        (int)(first.y - scale / 2.0) + at.y * scale};
        canvas_fill(&picture->front, (Box){corner, {corner.x + scale - 1, corner.y + scale - 1}},
                    core);
        if (2 * squared_distance(corner, last_glow) >= (int64_t)radius * radius) {
            fill_disc(&picture->front, (Point){corner.x + scale / 2, corner.y + scale / 2}, radius,
                      glow);
            last_glow = corner;
        }
        if (step == line->steps.count)
            return;
    }
}

static void tint_tiles(Picture *picture, Point low, Point size)
{
    const Map *map = picture->map;
    uint8_t *tints = scene_tints(picture);
    for (int y = low.y; tints && y < MIN(low.y + size.y, map->height); y++)
        for (int x = low.x; x < MIN(low.x + size.x, map->width); x++)
            tints[map_tile(map, (Point){x, y})] = WALKER_TINT;
}

// A large walker tints all that it passes over, and is outlined where it starts and stops.
static void draw_walker(Picture *picture, const Line *line)
{
    Point size = walker_size(picture);
    Point at = line->from;
    tint_tiles(picture, at, size);
    EACH(const uint8_t, step, &line->steps) {
        Point delta = direction_delta(*step);
        at = point_step(at, *step);
        tint_tiles(picture, (Point){at.x + (delta.x > 0 ? size.x - 1 : 0), at.y},
                   (Point){1, size.y});
        tint_tiles(picture, (Point){at.x, at.y + (delta.y > 0 ? size.y - 1 : 0)},
                   (Point){size.x, 1});
    }
    picture->tint_colours[WALKER_TINT] = colour_with_opacity(route_colour(0), WALKER_OPACITY);
    scene_explain(picture,
                  (Sample){SAMPLE_TILE, colour_mix(PAPER, route_colour(0), WALKER_OPACITY / 255.0),
                           .text = "covered by the walker"});
    double width = MAX(line_pen(picture, line->style).radius, 1);
    Vector half = {MAX(size.x * picture->scale / 2.0 - width, 0),
                   MAX(size.y * picture->scale / 2.0 - width, 0)};
    Pen outline = {line->style.colour, width / 2, .hollow = width};
    canvas_box(&picture->fixtures, walker_centre(picture, line->from), half, outline);
    canvas_box(&picture->fixtures, walker_centre(picture, line->to), half, outline);
}

static void draw_steps(Picture *picture, const Line *line)
{
    size_t steps = line->steps.count;
    if (is_large(picture) && !line->style.dashed)
        draw_walker(picture, line);
    if (line->smoothed.count > 0 && !is_winding(picture, steps, line->smoothed.count))
        draw_smoothed(picture, line);
    else if (is_winding(picture, steps, count_runs(&line->steps)))
        draw_winding(picture, line);
    else
        draw_walked(picture, line);
}

void lines_draw(Picture *picture)
{
    if (picture->scale >= DETAILED_SCALE && !picture->lanes) {
        picture->lanes = memory_zeroed(picture->map->size, sizeof(LaneUse));
        picture->failed |= !picture->lanes;
    }
    EACH(const Line, line, &picture->lines) {
        if (!scene_panel(picture, line->from))
            continue;
        if (line->shape == LINE_STEPS)
            draw_steps(picture, line);
        else if (line->shape == LINE_JUMP)
            line_draw_jump(picture, line->from, line->to, line->style);
        else
            icon_draw(&picture->front, &(Icon){ICON_START, line->style.colour},
                      walker_centre(picture, line->from),
                      MIN(0.8 * scene_symbol_size(picture), MAX(picture->least_symbol, 36)));
    }
}

void line_add(Picture *picture, Line line)
{
    if (array_push(&picture->lines, line))
        return;
    picture->failed = true;
    free(line.steps.items);
    free(line.smoothed.items);
}

// Takes the steps up to the next USE off the part.
static Line take_leg(Picture *picture, const Path *path, PathPart *part, LineStyle style)
{
    Line line = {LINE_STEPS, style, part->from, part->from};
    size_t first = part->first;
    for (; part->first < part->last && path->items[part->first] != USE; part->first++)
        line.to = point_step(line.to, path->items[part->first]);
    line.steps.items =
        part->first > first ? memory_copy(path->items + first, part->first - first, 1) : NULL;
    line.steps.count = line.steps.items ? part->first - first : 0;
    picture->failed |= line.steps.count != part->first - first;
    if (part->route && part->route->smoothed) {
        EACH(const Waypoint, waypoint, &part->route->waypoints)
            if (waypoint->step > first && waypoint->step < part->first)
                picture->failed |= !array_push(&line.smoothed, waypoint->at);
        picture->failed |= !array_push(&line.smoothed, line.to);
    }
    part->from = line.to;
    return line;
}

Point line_add_steps(Picture *picture, const Path *path, PathPart part, LineStyle style)
{
    const Map *map = part.walked;
    for (; part.first < part.last; part.first++) {
        line_add(picture, take_leg(picture, path, &part, style));
        if (part.first == part.last)
            break;
        Point partner = part.route ? route_after_step(part.route, part.from, part.first)
                                   : map_point(map, map_partner(map, map_tile(map, part.from)));
        line_add(picture, (Line){LINE_JUMP, style, part.from, partner});
        part.from = partner;
    }
    return part.from;
}
