#include "search/jump/trace.h"

#include "search/straighten.h"

// A shorter corridor takes less time to straighten than to skip.
enum { LONG_CORRIDOR = 4 };

Trace trace_begin(const JumpGrid *grid, Tile start, Path *path, bool few_turns)
{
    Point point = map_point(grid->table->map, start);
    return (Trace){grid, path, few_turns, start, point, NO_HEADING, start, path->count};
}

void trace_steps(Trace *trace, size_t first, Point to, bool is_corridor)
{
    const Map *map = trace->grid->table->map;
    Path *path = trace->path;
    trace->at = map_tile(map, to);
    trace->point = to;
    trace->last_step = array_last(path);
    if (!trace->few_turns || !is_corridor || path->count - first < LONG_CORRIDOR)
        return;
    // A corridor's first and last steps may line up with the steps outside it.
    if (first > trace->stretch_first + 1)
        straighten_path(trace->grid->table, trace->stretch_start, &(Path){path->items, first + 1},
                        trace->stretch_first);
    trace->stretch_start = map_step(map, trace->at, opposite(trace->last_step));
    trace->stretch_first = path->count - 1;
}

static bool follow_corridor(Trace *trace, Point to, Direction way)
{
    const MoveTable *table = trace->grid->table;
    size_t first = trace->path->count;
    Tile end = map_tile(table->map, to);
    for (Tile tile = trace->at; array_push(trace->path, (uint8_t)way);) {
        tile = map_step(table->map, tile, way);
        if (tile == end) {
            trace_steps(trace, first, to, true);
            return true;
        }
        way = moves_take(&(Moves){scan_ways_on(table, tile, way)});
    }
    return false;
}

static ALWAYS_INLINE void fill_steps(uint8_t *steps, Direction direction, size_t count)
{
    size_t done = 0;
    do
        memset(steps + done, (int)direction, STEP_BLOCK);
    while ((done += STEP_BLOCK) < count);
}

// Like legs_between(), but with no branch, since a route's turns are hard to guess.
static ALWAYS_INLINE void split_jump(bool four_moves, int dx, int dy, Leg *first, Leg *second)
{
    static const uint8_t DIAGONALS[2][2] = {{NORTHWEST, NORTHEAST}, {SOUTHWEST, SOUTHEAST}};
    Direction across = WEST - 4U * (dx > 0);
    Direction along = NORTH + 4U * (dy > 0);
    int wide = abs(dx);
    int tall = abs(dy);
    *first = four_moves ? (Leg){along, tall} : (Leg){DIAGONALS[dy > 0][dx > 0], MIN(wide, tall)};
    *second = four_moves ? (Leg){across, wide}
                         : (Leg){along + (across - along) * (wide > tall), abs(wide - tall)};
}

bool trace_jump(Trace *trace, Point to, JumpShape shape)
{
    const MoveTable *table = trace->grid->table;
    if (shape.is_corridor)
        return follow_corridor(trace, to, shape.enters);
    Leg first;
    Leg second;
    split_jump(table->rules.four_moves, to.x - trace->point.x, to.y - trace->point.y, &first,
               &second);
    size_t count = (size_t)first.steps + (size_t)second.steps;
    Path *path = trace->path;
    if (!array_reserve(path, count + STEP_BLOCK))
        return false;

    // Most jumps may take their legs in either order, so go on as the route was going.
    unsigned swap =
        -(unsigned)((second.direction == trace->last_step) & (shape.enters != DIAGONALS_FIRST));
    unsigned other_way = (first.direction ^ second.direction) & swap;
    size_t lead = (unsigned)first.steps ^ ((unsigned)(first.steps ^ second.steps) & swap);
    uint8_t *steps = path->items + path->count;
    fill_steps(steps, first.direction ^ other_way, lead);
    fill_steps(steps + lead, second.direction ^ other_way, count - lead);
    path->count += count;
    if (count > 0)
        trace->last_step = steps[count - 1];
    trace->at = map_tile(table->map, to);
    trace->point = to;
    return true;
}

bool trace_end(Trace *trace, Tile goal, JumpShape shape)
{
    if (!trace_jump(trace, map_point(trace->grid->table->map, goal), shape))
        return false;
    if (trace->few_turns)
        straighten_path(trace->grid->table, trace->stretch_start, trace->path,
                        trace->stretch_first);
    return true;
}
