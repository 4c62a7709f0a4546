// A walker that moves along a row of tiles sweeps a band. Each edge of a shape is cut to the bands
// that it enters, and the pieces in one band are joined wherever they meet or the shape's inside
// lies between them. A stretch so joined either reaches some centres or lies between two. Columns
// are the same with x and y exchanged.
#include "read/editors/model/shape.h"

#include <math.h>

enum { MOST_WORK = 1 << 30, MOST_STRETCHES = 1 << 24, WORK_OF_A_STRETCH = 16, FAR = 1 << 28 };

// Rotation leaves errors of this order, which must not turn touching into overlapping.
#define SLACK 1e-6

struct EdgeStretch {
    int line;
    bool crosses; // the middle of the band, and so leads into the shape or out of it
    double low;
    double high;
};

typedef struct {
    Cover *cover;
    double reach;
    bool by_columns;
    Box clip; // with x along the bands
} BandScan;

static const Spot SQUARE_CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
const Outline UNIT_SQUARE = {SQUARE_CORNERS, LENGTH(SQUARE_CORNERS), true};

Spot transform_apply(Transform transform, Spot spot)
{
    return (Spot){transform.origin.x + spot.x * transform.across.x + spot.y * transform.down.x,
                  transform.origin.y + spot.x * transform.across.y + spot.y * transform.down.y};
}

Transform transform_then(Transform first, Transform second)
{
    Transform unshifted = {second.across, second.down};
    return (Transform){transform_apply(unshifted, first.across),
                       transform_apply(unshifted, first.down),
                       transform_apply(second, first.origin)};
}

Bounds outline_bounds(Outline outline, Transform transform)
{
    Bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < outline.count; i++) {
        Spot at = transform_apply(transform, outline.corners[i]);
        bounds = (Bounds){{MIN(bounds.low.x, at.x), MIN(bounds.low.y, at.y)},
                          {MAX(bounds.high.x, at.x), MAX(bounds.high.y, at.y)}};
    }
    return bounds;
}

static int tile_holding(double place)
{
    return (int)floor(CLAMP(place + SLACK, -FAR, FAR));
}

Point spot_tile(Spot spot)
{
    return (Point){tile_holding(spot.x), tile_holding(spot.y)};
}

// The first and the last tile from whose centre a stretch is within reach.
static int first_reaching(double low, double reach)
{
    return tile_holding(low - reach + 0.5);
}

static int last_reaching(double high, double reach)
{
    return -first_reaching(-high, reach) - 1;
}

static bool add_work(Cover *cover, uint64_t work)
{
    cover->work += work;
    return (cover->work <= MOST_WORK && cover->stretches.count < MOST_STRETCHES) ||
           fail(cover->error, ERROR_LIMIT,
                "the objects are past the limit of 2^30 tiles covered in all, or of 2^24 crossed "
                "by one outline; use fewer or smaller ones");
}

static bool cut_edge(const BandScan *scan, Spot a, Spot b, bool is_closed)
{
    Spot top = a.y <= b.y ? a : b;
    Spot bottom = a.y <= b.y ? b : a;
    double slope = bottom.y - top.y > SLACK ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
    int last = MIN(last_reaching(bottom.y, scan->reach), scan->clip.high.y);
    for (int line = MAX(first_reaching(top.y, scan->reach), scan->clip.low.y); line <= last;
         line++) {
        double middle = line + 0.5;
        double enters = top.x + MAX(middle - scan->reach - top.y, 0) * slope;
        double leaves = bottom.x - MAX(bottom.y - middle - scan->reach, 0) * slope;
        EdgeStretch stretch = {line, is_closed && top.y <= middle && middle < bottom.y,
                               MIN(enters, leaves), MAX(enters, leaves)};
        if (!add_work(scan->cover, WORK_OF_A_STRETCH) ||
            !array_push(&scan->cover->stretches, stretch))
            return false;
    }
    return add_work(scan->cover, 1);
}

static bool add_side(const BandScan *scan, int line, int along, bool is_far_side)
{
    TileSide side = scan->by_columns ? (TileSide){{line, along}, is_far_side ? SOUTH : NORTH}
                                     : (TileSide){{along, line}, is_far_side ? EAST : WEST};
    return along < scan->clip.low.x || along > scan->clip.high.x ||
           array_push(&scan->cover->sides, side);
}

static bool add_stretch(const BandScan *scan, EdgeStretch stretch)
{
    int first = first_reaching(stretch.low, scan->reach);
    int last = last_reaching(stretch.high, scan->reach);
    if (first > last) {
        bool is_before = stretch.low < first - SLACK;
        bool is_after = stretch.high > first + SLACK;
        return ((!is_before && is_after) || add_side(scan, stretch.line, last, true)) &&
               ((is_before && !is_after) || add_side(scan, stretch.line, first, false));
    }
    first = MAX(first, scan->clip.low.x);
    int count = MIN(last, scan->clip.high.x) - first + 1;
    return scan->by_columns || count <= 0 ||
           (add_work(scan->cover, (uint64_t)count) &&
            array_push(&scan->cover->runs, (TileRun){{first, stretch.line}, count}));
}

static int stretch_order(const void *a, const void *b)
{
    const EdgeStretch *first = a;
    const EdgeStretch *second = b;
    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    return (first->low > second->low) - (first->low < second->low);
}

static bool scan_bands(const BandScan *scan, Outline outline, Transform transform)
{
    Cover *cover = scan->cover;
    cover->stretches.count = 0;
    for (size_t i = !outline.is_closed; i < outline.count; i++)
        if (!cut_edge(scan,
                      transform_apply(transform, outline.corners[(i ? i : outline.count) - 1]),
                      transform_apply(transform, outline.corners[i]), outline.is_closed))
            return false;
    array_sort(&cover->stretches, stretch_order);

    const EdgeStretch *all = cover->stretches.items;
    for (size_t i = 0; i < cover->stretches.count;) {
        EdgeStretch joined = all[i++];
        for (; i < cover->stretches.count && all[i].line == joined.line &&
               (joined.crosses || all[i].low <= joined.high + SLACK);
             i++) {
            joined.high = MAX(joined.high, all[i].high);
            joined.crosses ^= all[i].crosses;
        }
        if (!add_stretch(scan, joined))
            return false;
    }
    return true;
}

// A diagonal step sweeps the spots whose x - y, or x + y, is near that of the corner it crosses.
static void find_post(Cover *cover, Outline outline, Transform transform, Bounds bounds, Box clip)
{
    Spot middle = {(bounds.low.x + bounds.high.x) / 2, (bounds.low.y + bounds.high.y) / 2};
    Spot corner = {round(middle.x), round(middle.y)};
    Transform to_diagonals = {{1, 1}, {-1, 1}, {corner.y - corner.x, -corner.x - corner.y}};
    Bounds off = outline_bounds(outline, transform_then(transform, to_diagonals));
    double near = 2 * WALKER_REACH - SLACK;
    Point tile = spot_tile(middle);
    cover->post =
        (TileSide){tile, direction_towards((Point){0}, (Point){corner.x > tile.x ? 1 : -1,
                                                               corner.y > tile.y ? 1 : -1})};
    cover->is_post =
        box_holds(clip, tile) &&
        MAX(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) < 1 &&
        ((off.low.x < near && off.high.x > -near) || (off.low.y < near && off.high.y > -near));
}

bool cover_find(Cover *cover, Outline outline, Transform transform, double reach, Box clip)
{
    static const Transform EXCHANGE = {{0, 1}, {1, 0}};
    cover->runs.count = cover->sides.count = 0;
    cover->is_post = false;
    Bounds bounds = outline_bounds(outline, transform);
    if (bounds.high.x - bounds.low.x < SLACK && bounds.high.y - bounds.low.y < SLACK)
        return true;
    Box exchanged = {{clip.low.y, clip.low.x}, {clip.high.y, clip.high.x}};
    if (!scan_bands(&(BandScan){cover, reach, false, clip}, outline, transform) ||
        !scan_bands(&(BandScan){cover, reach, true, exchanged}, outline,
                    transform_then(transform, EXCHANGE)))
        return false;
    if (cover->runs.count == 0 && cover->sides.count == 0)
        find_post(cover, outline, transform, bounds, clip);
    return true;
}

void cover_free(Cover *cover)
{
    array_free(&cover->runs);
    array_free(&cover->sides);
    array_free(&cover->stretches);
}
