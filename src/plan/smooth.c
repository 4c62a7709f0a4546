#include "plan/smooth.h"

#include "search/goal_set.h"

// A tile of the route.
typedef struct {
    Tile tile;
    bool at_passage; // a step to or from it is not plain
    bool visited;    // for its own sake: a key, a via or the end
    double cost;     // of the ground under the route so far
} RouteTile;

typedef struct {
    double cost;
    double highest;
} SegmentCost;

static bool acts_on_entry(const Map *map, Tile tile)
{
    return map_find(map, tile, SWITCH) || map_find(map, tile, WARP) || map_find(map, tile, PORTAL);
}

// Follows the segment between two tile centres through every tile that it touches. Passing exactly
// through a corner touches all four tiles and edges there, as a diagonal step that cuts none does.
static bool trace_segment(const Map *map, Tile tile, Tile end, SegmentCost *ground)
{
    Point from = map_point(map, tile);
    Point to = map_point(map, end);
    int64_t dx = abs(to.x - from.x);
    int64_t dy = abs(to.y - from.y);
    Direction across = to.x > from.x ? EAST : WEST;
    Direction along = to.y > from.y ? SOUTH : NORTH;
    double length = hypot((double)dx, (double)dy);
    double covered = 0;
    *ground = (SegmentCost){0, map_cost(map, tile)};
    for (int64_t x = 0, y = 0; tile != end;) {
        int64_t lead = (2 * x + 1) * dy - (2 * y + 1) * dx;
        Direction way = lead < 0 ? across : lead > 0 ? along : direction_towards(from, to);
        if (rules_judge(map, (Rules){0}, tile, way) != STEP_LEGAL || !step_is_plain(map, tile, way))
            return false;
        double leaves_at =
            lead < 0 ? ((double)x + 0.5) / (double)dx : ((double)y + 0.5) / (double)dy;
        ground->cost += (leaves_at - covered) * length * map_cost(map, tile);
        covered = leaves_at;
        if (lead <= 0)
            ground->highest = fmax(ground->highest, map_cost(map, map_step(map, tile, across)));
        if (lead >= 0)
            ground->highest = fmax(ground->highest, map_cost(map, map_step(map, tile, along)));
        x += lead <= 0;
        y += lead >= 0;
        tile = map_step(map, tile, way);
        // A new segment must not flip a switch, or fall into a warp or a portal, that the route
        // avoids.
        if (tile != end && acts_on_entry(map, tile))
            return false;
        ground->highest = fmax(ground->highest, map_cost(map, tile));
    }
    ground->cost += (1 - covered) * length * map_cost(map, end);
    return true;
}

static bool can_join(const Map *map, const RouteTile *from, const RouteTile *to)
{
    SegmentCost ground;
    if (!trace_segment(map, from->tile, to->tile, &ground) ||
        clearly_less(to->cost - from->cost + to->cost * 1e-13, ground.cost))
        return false;
    for (const RouteTile *between = from; between <= to; between++)
        if (map_cost(map, between->tile) >= ground.highest)
            return true;
    return false;
}

// Sight along a route comes and goes, so this finds a far tile and not always the farthest.
static size_t farthest_visible(const Map *map, const RouteTile *tiles, size_t from, size_t last)
{
    if (can_join(map, &tiles[from], &tiles[last]))
        return last;
    size_t seen = from + 1;
    for (size_t stride = 1; stride > 0;) {
        if (seen + stride < last && can_join(map, &tiles[from], &tiles[seen + stride])) {
            seen += stride;
            stride *= 2;
        } else {
            stride /= 2;
        }
    }
    return seen;
}

static RouteTile *list_route_tiles(const Route *route, const Map *map)
{
    RouteTile *tiles = memory_zeroed(route->path.count + 1, sizeof *tiles);
    if (!tiles)
        return NULL;
    tiles[0].tile = map_tile(map, route->from);
    for (size_t i = 0; i < route->path.count; i++) {
        Direction way = route->path.items[i];
        Tile tile = tiles[i].tile;
        double ground = step_ground(map, (Rules){.step_cost = COST_MEAN}, tile, way);
        tiles[i + 1].tile = step_target(map, tile, way);
        tiles[i + 1].cost = tiles[i].cost + ground * (is_diagonal(way) ? M_SQRT2 : 1);
        if (!step_is_plain(map, tile, way))
            tiles[i].at_passage = tiles[i + 1].at_passage = true;
    }
    EACH(const RouteEvent, key, &route->keys)
        tiles[key->step].visited = true;
    EACH(const RouteEvent, flip, &route->switches)
        tiles[flip->step].visited = true;
    EACH(const size_t, step, &route->via_steps)
        tiles[*step].visited = true;
    tiles[route->path.count].visited = true;
    return tiles;
}

// Appends the waypoints after `from`, up to a tile that no segment may skip.
static bool pull_taut(Route *route, const Map *map, const RouteTile *tiles, size_t from,
                      size_t fixed)
{
    size_t kept = route->waypoints.count;
    for (size_t at = from; at < fixed;) {
        at = at + 1 == fixed ? fixed : farthest_visible(map, tiles, at, fixed);
        while (route->waypoints.count > kept &&
               can_join(map, &tiles[route->waypoints.items[route->waypoints.count - 2].step],
                        &tiles[at]))
            route->waypoints.count--;
        if (!array_push(&route->waypoints, (Waypoint){map_point(map, tiles[at].tile), at}))
            return false;
    }
    return true;
}

// A door on a straight leg of the route is no turn. A key or a via stays even there.
static void join_straight_legs(Route *route, const RouteTile *tiles)
{
    Waypoint *points = route->waypoints.items;
    size_t kept = 1;
    for (size_t i = 1; i < route->waypoints.count; i++) {
        bool spare = i + 1 < route->waypoints.count && !tiles[points[i].step].visited;
        for (size_t step = points[i - 1].step + 1; spare && step < points[i + 1].step; step++)
            spare = route->path.items[step] == route->path.items[step - 1] &&
                    route->path.items[step] != USE;
        if (!spare)
            points[kept++] = points[i];
    }
    route->waypoints.count = kept;
}

bool smooth_route(Route *route, const Map *map)
{
    RouteTile *tiles = list_route_tiles(route, map);
    route->waypoints.count = 0;
    route->smoothed = true;
    bool ok = tiles && array_push(&route->waypoints, (Waypoint){route->from, 0});
    for (size_t from = 0, at = 1; ok && at <= route->path.count; at++) {
        if (tiles[at].at_passage || tiles[at].visited) {
            ok = pull_taut(route, map, tiles, from, at);
            from = at;
        }
    }
    if (ok)
        join_straight_legs(route, tiles);
    free(tiles);
    return ok;
}
