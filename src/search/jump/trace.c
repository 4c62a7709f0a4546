#include "search/jump/trace.h"

#include "search/straighten.h"

// A shorter corridor takes less time to straighten than to skip.
enum { LONG_CORRIDOR = 4 };

Trace trace_begin(const JumpGrid *grid, Tile start, Path *path, bool few_turns)
{
    Point point = map_point(grid->table->map, start);
    return (Trace){grid, path, few_turns, start, point, NO_HEADING, start, path->count};
}

void trace_steps(Trace *trace, size_t first, Tile to, bool is_corridor)
{
    const Map *map = trace->grid->table->map;
    Path *path = trace->path;
    trace->at = to;
    trace->point = map_point(map, to);
    trace->last_step = array_last(path);
    if (!trace->few_turns || !is_corridor || path->count - first < LONG_CORRIDOR)
        return;
    // A corridor's first and last steps may line up with the steps outside it.
    if (first > trace->stretch_first + 1)
        straighten(trace->grid->table, trace->stretch_start, &(Path){path->items, first + 1},
                   trace->stretch_first);
    trace->stretch_start = map_step(map, to, opposite(trace->last_step));
    trace->stretch_first = path->count - 1;
}

static bool follow_corridor(Trace *trace, Tile to, Direction way)
{
    const MoveTable *table = trace->grid->table;
    size_t first = trace->path->count;
    for (Tile tile = trace->at; array_push(trace->path, (uint8_t)way);) {
        tile = map_step(table->map, tile, way);
        if (tile == to) {
            trace_steps(trace, first, to, true);
            return true;
        }
        way = moves_take(&(Moves){scan_ways_on(table, tile, way)});
    }
    return false;
}

bool trace_jump(Trace *trace, Tile to, JumpShape shape)
{
    if (shape.is_corridor)
        return follow_corridor(trace, to, shape.enters);
    const MoveTable *table = trace->grid->table;
    Point point = map_point(table->map, to);
    Leg legs[2];
    legs_between(table->rules, trace->point, point, legs);

    // Nothing stands between the two ways of ordering a jump's legs, so take the one that goes on
    // as the route was going.
    bool goes_on = (legs[1].direction == trace->last_step) & (shape.enters != DIAGONALS_FIRST);
    bool swap = goes_on | (legs[0].steps == 0);
    swap &= legs[1].steps > 0;
    Leg first = legs[swap];
    Leg second = legs[!swap];
    Direction last = second.steps ? second.direction : first.direction;
    trace->last_step = first.steps ? (uint8_t)last : trace->last_step;
    trace->at = to;
    trace->point = point;
    return path_add(trace->path, first.direction, (size_t)first.steps) &&
           path_add(trace->path, second.direction, (size_t)second.steps);
}

bool trace_end(Trace *trace, Tile goal, JumpShape shape)
{
    if (!trace_jump(trace, goal, shape))
        return false;
    if (trace->few_turns)
        straighten(trace->grid->table, trace->stretch_start, trace->path, trace->stretch_first);
    return true;
}
