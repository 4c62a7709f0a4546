#include "read/editors/model/raster.h"

#include <math.h>

enum { MOST_WORK = 1 << 30, MOST_CROSSINGS = 1 << 24, WORK_OF_A_RUN = 16 };

// Rotation leaves errors of this order, which must not move an edge off a tile's side or centre.
#define SLACK 1e-6

// Where an edge of a polygon crosses the middle of a row, or of a column.
typedef struct {
    int line;
    double along;
} EdgeCrossing;

typedef ARRAY(EdgeCrossing) Crossings;

static int tile_holding(double place)
{
    return (int)floor(place + SLACK);
}

// The first tile whose centre is at or after the place.
static int first_centre(double place)
{
    return (int)ceil(place - 0.5 - SLACK);
}

static Spot between(Spot a, Spot b)
{
    return (Spot){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static double distance(Spot a, Spot b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static bool fail_too_much(const Raster *raster)
{
    return fail(raster->error, ERROR_LIMIT,
                "the objects are past the limit of 2^30 tiles covered in all, or of 2^24 crossed "
                "by one outline; use fewer or smaller ones");
}

static bool visit_run(Raster *raster, int y, int first, int last)
{
    first = MAX(first, raster->clip.low.x);
    last = MIN(last, raster->clip.high.x);
    bool inside = first <= last && y >= raster->clip.low.y && y <= raster->clip.high.y;
    raster->work += WORK_OF_A_RUN + (inside ? (uint64_t)(last - first) : 0);
    if (raster->work > MOST_WORK)
        return fail_too_much(raster);
    return !inside || raster->visit(raster->context, y, first, last);
}

bool raster_box(Raster *raster, Box box)
{
    for (int y = MAX(box.low.y, raster->clip.low.y); y <= MIN(box.high.y, raster->clip.high.y); y++)
        if (!visit_run(raster, y, box.low.x, box.high.x))
            return false;
    return true;
}

// A line that only ends on a tile's side does not cross that tile.
static int last_crossed(double low, double high)
{
    return MAX(tile_holding(low), (int)ceil(high - SLACK) - 1);
}

static bool cover_line(Raster *raster, Spot a, Spot b)
{
    Spot top = a.y <= b.y ? a : b;
    Spot bottom = a.y <= b.y ? b : a;
    int first = tile_holding(top.y);
    int last = last_crossed(top.y, bottom.y);
    double slope = first < last ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
    for (int y = MAX(first, raster->clip.low.y); y <= MIN(last, raster->clip.high.y); y++) {
        double enters = y == first ? top.x : top.x + (y - top.y) * slope;
        double leaves = y == last ? bottom.x : top.x + (y + 1 - top.y) * slope;
        double left = MIN(enters, leaves);
        if (!visit_run(raster, y, tile_holding(left), last_crossed(left, MAX(enters, leaves))))
            return false;
    }
    return true;
}

static bool cover_polyline(Raster *raster, const Outline *outline)
{
    const Spot *corners = outline->corners;
    for (size_t i = outline->count > 1; i < outline->count; i++)
        if (!cover_line(raster, corners[i ? i - 1 : 0], corners[i]))
            return false;
    return true;
}

static int crossing_order(const void *a, const void *b)
{
    const EdgeCrossing *first = a;
    const EdgeCrossing *second = b;
    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    return (first->along > second->along) - (first->along < second->along);
}

static bool find_crossings(Raster *raster, const Outline *outline, bool by_columns, Crossings *out)
{
    int least = by_columns ? raster->clip.low.x : raster->clip.low.y;
    int greatest = by_columns ? raster->clip.high.x : raster->clip.high.y;
    for (size_t i = 0; i < outline->count; i++) {
        Spot a = outline->corners[i];
        Spot b = outline->corners[(i + 1) % outline->count];
        if (by_columns) {
            a = (Spot){a.y, a.x};
            b = (Spot){b.y, b.x};
        }
        int end = MIN(first_centre(MAX(a.y, b.y)), greatest + 1);
        for (int line = MAX(first_centre(MIN(a.y, b.y)), least); line < end; line++) {
            double share = CLAMP((line + 0.5 - a.y) / (b.y - a.y), 0, 1);
            if (out->count == MOST_CROSSINGS)
                return fail_too_much(raster);
            if (!array_push(out, (EdgeCrossing){line, a.x + share * (b.x - a.x)}))
                return false;
        }
    }
    array_sort(out, crossing_order);
    return true;
}

// Fills by the even-odd rule. In a thin shape, a stretch that holds no centre takes the tile at its
// middle; scanning both ways then traces the shape's middle line, however it bends.
static bool scan_polygon(Raster *raster, const Outline *outline, bool thin, bool by_columns)
{
    Crossings crossings = {0};
    bool done = find_crossings(raster, outline, by_columns, &crossings);
    for (size_t i = 0; done && i + 1 < crossings.count; i += 2) {
        const EdgeCrossing *pair = &crossings.items[i];
        int first = first_centre(pair[0].along);
        int last = first_centre(pair[1].along) - 1;
        if (thin && first > last)
            first = last = tile_holding((pair[0].along + pair[1].along) / 2);
        if (!by_columns)
            done = visit_run(raster, pair->line, first, last);
        else if (first == last)
            done = visit_run(raster, first, pair->line, pair->line);
    }
    array_free(&crossings);
    return done;
}

// Judged by the rectangle of the same area and perimeter: it is a narrow strip, or very small.
static bool polygon_is_thin(const Outline *outline)
{
    double twice_area = 0;
    double perimeter = 0;
    Spot origin = outline->corners[0];
    for (size_t i = 0; i < outline->count; i++) {
        Spot a = outline->corners[i];
        Spot b = outline->corners[(i + 1) % outline->count];
        twice_area += (a.x - origin.x) * (b.y - origin.y) - (b.x - origin.x) * (a.y - origin.y);
        perimeter += distance(a, b);
    }
    double area = fabs(twice_area) / 2;
    double mean_side = perimeter / 4;
    double spread = sqrt(MAX(mean_side * mean_side - area, 0));
    double width = mean_side - spread;
    return width < 1 - SLACK && (mean_side + spread > 4 * width || area < 1);
}

static bool cover_polygon(Raster *raster, const Outline *outline)
{
    if (!polygon_is_thin(outline))
        return scan_polygon(raster, outline, false, false);
    uint64_t work = raster->work;
    if (!scan_polygon(raster, outline, true, false) || !scan_polygon(raster, outline, true, true))
        return false;
    Point centre = raster_centre(outline);
    return raster->work > work || visit_run(raster, centre.y, centre.x, centre.x);
}

// The ellipse is the unit circle under the half axes u and v, which need not be at right angles.
static bool cover_ellipse(Raster *raster, const Spot *corners)
{
    Spot centre = between(corners[0], corners[2]);
    Spot u = {(corners[1].x - corners[0].x) / 2, (corners[1].y - corners[0].y) / 2};
    Spot v = {(corners[3].x - corners[0].x) / 2, (corners[3].y - corners[0].y) / 2};
    double reach = hypot(u.y, v.y);
    double lean = (u.x * u.y + v.x * v.y) / (reach * reach);
    double widest = fabs(u.x * v.y - u.y * v.x) / reach;
    int end = MIN(first_centre(centre.y + reach), raster->clip.high.y + 1);
    for (int y = MAX(first_centre(centre.y - reach), raster->clip.low.y); y < end; y++) {
        double down = CLAMP(y + 0.5 - centre.y, -reach, reach);
        double middle = centre.x + lean * down;
        double half = widest * sqrt(MAX(1 - down * down / (reach * reach), 0));
        if (!visit_run(raster, y, first_centre(middle - half), first_centre(middle + half) - 1))
            return false;
    }
    return true;
}

bool raster_outline(Raster *raster, const Outline *outline)
{
    if (outline->type == OUTLINE_POLYLINE)
        return cover_polyline(raster, outline);
    if (outline->type == OUTLINE_POLYGON)
        return cover_polygon(raster, outline);

    const Spot *corner = outline->corners;
    double width = distance(corner[0], corner[1]);
    double height = distance(corner[0], corner[3]);
    if (MIN(width, height) >= 1 - SLACK)
        return outline->type == OUTLINE_BOX ? scan_polygon(raster, outline, false, false)
                                            : cover_ellipse(raster, corner);
    if (width >= height)
        return cover_line(raster, between(corner[0], corner[3]), between(corner[1], corner[2]));
    return cover_line(raster, between(corner[0], corner[1]), between(corner[3], corner[2]));
}

Point raster_centre(const Outline *outline)
{
    Spot low = outline->corners[0];
    Spot high = low;
    for (size_t i = 1; i < outline->count; i++) {
        Spot corner = outline->corners[i];
        low = (Spot){MIN(low.x, corner.x), MIN(low.y, corner.y)};
        high = (Spot){MAX(high.x, corner.x), MAX(high.y, corner.y)};
    }
    Spot centre = between(low, high);
    return (Point){tile_holding(centre.x), tile_holding(centre.y)};
}

Box raster_cells(const CellLayer *layer, Box cells)
{
    double size = layer->cell_size;
    Spot low = {layer->offset.x + cells.low.x * size, layer->offset.y + cells.low.y * size};
    Spot high = {layer->offset.x + (cells.high.x + 1) * size,
                 layer->offset.y + (cells.high.y + 1) * size};
    if (size < 1)
        return (Box){{tile_holding(low.x + size / 2), tile_holding(low.y + size / 2)},
                     {tile_holding(high.x - size / 2), tile_holding(high.y - size / 2)}};
    return (Box){{first_centre(low.x), first_centre(low.y)},
                 {first_centre(high.x) - 1, first_centre(high.y) - 1}};
}
