// The eight directions, paths, points, and the three ways of naming a step.
#pragma once

#include "base/compiler.h"
#include "base/memory.h"
#include "base/span.h"

#include <stdint.h>

// Clockwise, so that the odd ones are diagonal. USE is the step along a link or a warp.
typedef enum {
    NORTH,
    NORTHEAST,
    EAST,
    SOUTHEAST,
    SOUTH,
    SOUTHWEST,
    WEST,
    NORTHWEST,
    USE
} Direction;
#define NO_HEADING USE
enum { DIRECTION_COUNT = 8 };

// A bit for each direction.
typedef uint8_t Moves;
enum { STRAIGHT_MOVES = 0x55, DIAGONAL_MOVES = 0xaa, ALL_MOVES = 0xff };

typedef struct {
    int x;
    int y;
} Point;
typedef ARRAY(Point) Points;

// Both corners are inside it.
typedef struct {
    Point low;
    Point high;
} Box;

// One Direction a step.
typedef ARRAY(uint8_t) Path;

static inline Moves move_of(Direction direction)
{
    return (Moves)(1U << direction);
}

// Removes the first direction from the set and returns it.
static inline Direction moves_take(Moves *moves)
{
    Direction direction = (Direction)__builtin_ctz(*moves);
    *moves &= (Moves)(*moves - 1);
    return direction;
}

static inline bool is_diagonal(Direction direction)
{
    return direction & 1;
}

static inline Direction turned(Direction direction, int eighths_clockwise)
{
    return (Direction)((unsigned)((int)direction + eighths_clockwise) & 7);
}

static inline Moves moves_turned(Moves moves, int eighths_clockwise)
{
    return (Moves)(moves * 0x101U << (eighths_clockwise & 7) >> DIRECTION_COUNT);
}

static inline Direction opposite(Direction direction)
{
    return turned(direction, 4);
}

static inline Point direction_delta(Direction direction)
{
    static const Point DELTAS[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                   {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    return DELTAS[direction];
}

// By the signs alone; NORTH from a point to itself.
static inline Direction direction_towards(Point from, Point to)
{
    static const Direction BY_SIGN[3][3] = {
        {NORTHWEST, NORTH, NORTHEAST}, {WEST, NORTH, EAST}, {SOUTHWEST, SOUTH, SOUTHEAST}};
    return BY_SIGN[1 + (to.y > from.y) - (to.y < from.y)][1 + (to.x > from.x) - (to.x < from.x)];
}

static inline Point point_along(Point point, Direction direction, int steps)
{
    Point delta = direction_delta(direction);
    return (Point){point.x + delta.x * steps, point.y + delta.y * steps};
}

static inline Point point_step(Point point, Direction direction)
{
    return point_along(point, direction, 1);
}

static inline bool point_equals(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int64_t squared_distance(Point a, Point b)
{
    int64_t dx = a.x - b.x;
    int64_t dy = a.y - b.y;
    return dx * dx + dy * dy;
}

static inline int box_width(Box box)
{
    return box.high.x - box.low.x + 1;
}

static inline int box_height(Box box)
{
    return box.high.y - box.low.y + 1;
}

static inline bool box_is_empty(Box box)
{
    return box_width(box) <= 0 || box_height(box) <= 0;
}

static inline bool box_holds(Box box, Point point)
{
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
           point.y <= box.high.y;
}

static inline Box box_grown(Box box, int by)
{
    return (Box){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

// What two boxes share, which may be empty.
static inline Box box_meet(Box a, Box b)
{
    return (Box){{MAX(a.low.x, b.low.x), MAX(a.low.y, b.low.y)},
                 {MIN(a.high.x, b.high.x), MIN(a.high.y, b.high.y)}};
}

// For qsort: by y, then x.
int point_reading_order(const void *a, const void *b);

// The point nearest to the points' centre; the first in reading order among equals.
Point points_middle(const Point *points, size_t count);

static inline bool path_add(Path *path, Direction direction, size_t steps)
{
    // Most legs are short, and a fill of fixed size is a single store.
    enum { SHORT_LEG = 16 };
    if (!array_reserve(path, steps + SHORT_LEG))
        return false;
    memset(path->items + path->count, (int)direction, SHORT_LEG);
    if (steps > SHORT_LEG)
        memset(path->items + path->count, (int)direction, steps);
    path->count += steps;
    return true;
}

// How many steps in a row, from `first` on, are the same as that one.
static inline size_t path_run_length(const Path *path, size_t first)
{
    size_t end = first + 1;
    while (end < path->count && path->items[end] == path->items[first])
        end++;
    return end - first;
}

// Reverses the order of the steps from `first` on.
void path_reverse_from(Path *path, size_t first);

typedef enum { STYLE_COMPASS, STYLE_SCREEN, STYLE_RELATIVE } DirectionStyle;

// Names the steps of one walk in turn, since a relative name depends on the step before.
typedef struct {
    DirectionStyle style;
    Direction facing;
} Notation;

const char *notation_name(Notation *notation, Direction step);

// Takes compass and screen names, or with STYLE_RELATIVE compass and relative ones, in any case.
bool notation_parse(Notation *notation, Span word, Direction *step);

// "N", and "north".
const char *direction_name(Direction direction);
const char *direction_long_name(Direction direction);
bool direction_parse(Span word, Direction *direction);
