// Felzenszwalb and Huttenlocher's method: first the distance up or down each column, and then along
// each row the lowest of the parabolas that those give.
#include "plan/wall_distance.h"

#include "map/atlas.h"

#include <math.h>

enum { NO_SOURCE = 4 * MAX_SIDE };

typedef struct {
    const Map *map;
    uint32_t *squared;
    double radius;
    Box box;   // the tiles to measure
    Box reach; // where the walls that matter lie
    bool thin; // measure from the tiles beside thin walls, and add 1

    int *gaps;     // by tile of `reach`: the rows to the nearest source in its column
    int *lowest;   // the columns whose parabolas make up a row's lower envelope
    double *takes; // where each of those takes over
} Transform;

static bool is_source(const Transform *transform, Tile tile)
{
    const Map *map = transform->map;
    if (!transform->thin || map_is_wall(map, tile))
        return !transform->thin && map_is_wall(map, tile);
    for (Direction side = NORTH; side <= WEST; side += 2)
        if (map_edge_number(map, tile, side) == KIND_WALL &&
            !map_is_wall(map, map_step(map, tile, side)))
            return true;
    return false;
}

static void measure_columns(const Transform *transform)
{
    Box reach = transform->reach;
    size_t width = (size_t)box_width(reach);
    int *gaps = transform->gaps;
    size_t i = 0;
    for (int y = reach.low.y; y <= reach.high.y; y++) {
        Tile row = map_tile(transform->map, (Point){reach.low.x, y});
        for (Tile x = 0; x < width; x++, i++)
            gaps[i] = is_source(transform, row + x) ? 0
                      : i < width                   ? NO_SOURCE
                                                    : gaps[i - width] + 1;
    }
    while (i-- > width)
        gaps[i - width] = MIN(gaps[i - width], gaps[i] + 1);
}

static double parabola(const int *gaps, int column, double x)
{
    return (x - column) * (x - column) + (double)gaps[column] * gaps[column];
}

static void measure_row(const Transform *transform, int y)
{
    Box reach = transform->reach;
    const int *gaps = transform->gaps + (size_t)(y - reach.low.y) * (size_t)box_width(reach);
    int *lowest = transform->lowest;
    double *takes = transform->takes;
    int count = 0;
    for (int column = 0; column < box_width(reach); column++) {
        if (gaps[column] > transform->radius)
            continue;
        double crossing = -INFINITY;
        for (; count > 0; count--) {
            int last = lowest[count - 1];
            crossing =
                (parabola(gaps, column, 0) - parabola(gaps, last, 0)) / (2 * (column - last));
            if (crossing > takes[count - 1])
                break;
        }
        lowest[count] = column;
        takes[count++] = crossing;
    }
    uint32_t *row = transform->squared + map_tile(transform->map, (Point){reach.low.x, y});
    int at = 0;
    for (int x = transform->box.low.x - reach.low.x;
         count > 0 && x <= transform->box.high.x - reach.low.x; x++) {
        while (at + 1 < count && takes[at + 1] <= x)
            at++;
        double squared = parabola(gaps, lowest[at], x);
        squared = transform->thin ? round(pow(sqrt(squared) + 1, 2)) : squared;
        if (squared <= transform->radius * transform->radius && squared < row[x])
            row[x] = (uint32_t)squared;
    }
}

// Measures the part of the box that lies in one map of a game, from the walls of that map.
static bool measure_area(Transform transform, Box area)
{
    transform.box = box_meet(transform.box, area);
    if (box_is_empty(transform.box))
        return true;
    transform.reach = box_meet(box_grown(transform.box, (int)transform.radius + 1), area);
    size_t width = (size_t)box_width(transform.reach);
    transform.gaps = memory_alloc(width * (size_t)box_height(transform.reach), sizeof(int));
    transform.lowest = memory_alloc(width, sizeof(int));
    transform.takes = memory_alloc(width, sizeof(double));
    bool ok = transform.gaps && transform.lowest && transform.takes;
    for (int pass = 0; ok && pass < (transform.map->east_edges ? 2 : 1); pass++) {
        transform.thin = pass == 1;
        measure_columns(&transform);
        for (int y = transform.box.low.y; y <= transform.box.high.y; y++)
            measure_row(&transform, y);
    }
    free(transform.gaps);
    free(transform.lowest);
    free(transform.takes);
    return ok;
}

bool wall_distances_measure(uint32_t *squared, const Map *map, Box box, double radius)
{
    for (int y = box.low.y; y <= box.high.y; y++)
        memset(squared + map_tile(map, (Point){box.low.x, y}), UINT8_MAX,
               (size_t)box_width(box) * sizeof *squared);
    Transform transform = {map, squared, MIN(radius, 2.0 * MAX_SIDE), box};
    if (!atlas_is_game(map->atlas))
        return measure_area(transform, map_box(map));
    EACH(const MapPart, part, &map->atlas->parts)
        if (!measure_area(transform, part->box))
            return false;
    return true;
}
