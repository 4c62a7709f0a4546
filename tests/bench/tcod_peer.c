// tcod-peer MAP QUERIES: prints the cost of libtcod's route for each query, under our default
// rules.
#include "read/read.h"
#include "read/stream/file.h"

#include "base/number.h"
#include "map/move_table.h"

#include <libtcod/path.h>
#include <stdio.h>

static float ground_cost(int from_x, int from_y, int to_x, int to_y, void *context)
{
    const MoveTable *table = context;
    Point from = {from_x, from_y};
    Point to = {to_x, to_y};
    bool legal = move_table_allows(table, map_tile(table->map, from), direction_towards(from, to));
    return legal ? (float)map_cost(table->map, map_tile(table->map, to)) : 0;
}

static double route_cost(TCOD_path_t path, const Map *map, Point at, Point goal)
{
    if (!TCOD_path_compute(path, at.x, at.y, goal.x, goal.y))
        return INFINITY;
    double cost = 0;
    for (int i = 0; i < TCOD_path_size(path); i++) {
        Point next;
        TCOD_path_get(path, i, &next.x, &next.y);
        cost += step_cost(map, (Rules){0}, map_tile(map, at), direction_towards(at, next));
        at = next;
    }
    return cost;
}

static bool next_point(Span *rest, Point *point)
{
    long long x = 0;
    long long y = 0;
    bool ok = number_parse_whole(span_next_word(rest, " \n"), &x) &&
              number_parse_whole(span_next_word(rest, " \n"), &y);
    *point = (Point){(int)x, (int)y};
    return ok;
}

int main(int argc, char **argv)
{
    static Map map;
    MoveTable table;
    Buffer text = {0};
    Buffer queries = {0};
    Error error = {0};
    if (argc != 3 || !file_read(argv[1], &text, &error) || !file_read(argv[2], &queries, &error) ||
        !map_read(&map, &(MapSource){0}, &(MapFile){buffer_span(&text), argv[1]},
                  &DEFAULT_READ_OPTIONS, &(Notes){0}, &error) ||
        !move_table_build(&table, &map, (Rules){0})) {
        (void)fprintf(stderr, "usage: tcod-peer MAP QUERIES\n%s\n", error.text);
        return 2;
    }
    TCOD_path_t path =
        TCOD_path_new_using_function(map.width, map.height, ground_cost, &table, (float)M_SQRT2);
    puts("cost");
    Span rest = buffer_span(&queries);
    for (Point from, to; next_point(&rest, &from) && next_point(&rest, &to);)
        printf("%.10g\n", route_cost(path, &map, from, to));
    return 0;
}
