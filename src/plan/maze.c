#include "plan/maze.h"

// A stretch of one row that is all wall, or all free.
typedef struct {
    int y;
    int west;
    int east;
    uint32_t piece; // the number of its piece's first run
    uint32_t size;  // of the piece, in tiles
} Run;

// The connected pieces of wall or of floor, in reading order.
typedef ARRAY(Run) Runs;

static uint32_t piece_of(Run *runs, uint32_t run)
{
    while (runs[run].piece != run)
        run = runs[run].piece = runs[runs[run].piece].piece;
    return run;
}

// Joins the last run to those that touch it in the row above, which are at `*above` or later.
static void join_upward(Runs *runs, uint32_t *above, int reach)
{
    Run *all = runs->items;
    uint32_t last = (uint32_t)runs->count - 1;
    Run run = all[last];
    while (all[*above].y < run.y - 1 ||
           (all[*above].y < run.y && all[*above].east + reach < run.west))
        ++*above;
    for (uint32_t i = *above; all[i].y < run.y && all[i].west - reach <= run.east; i++) {
        uint32_t a = piece_of(all, i);
        uint32_t b = piece_of(all, last);
        all[MAX(a, b)].piece = MIN(a, b);
    }
}

// Within the outline. Walls that touch at a corner are one piece, and floors are not.
static bool find_pieces(const Maze *maze, bool of_wall, Runs *runs, uint32_t *largest)
{
    uint32_t above = 0;
    for (int y = 0; y < maze->map->height; y++) {
        const uint8_t *row = maze->map->tiles + map_tile(maze->map, (Point){0, y});
        for (int x = maze->hull[y].west; x <= maze->hull[y].east; x++) {
            int west = x;
            while (x <= maze->hull[y].east && (row[x] == KIND_WALL) == of_wall)
                x++;
            if (x == west)
                continue;
            Run run = {y, west, x - 1, (uint32_t)runs->count};
            if (!array_push(runs, run))
                return false;
            join_upward(runs, &above, of_wall);
        }
    }
    EACH(Run, run, runs) {
        run->piece = runs->items[run->piece].piece;
        runs->items[run->piece].size += (uint32_t)(run->east - run->west + 1);
    }
    *largest = 0;
    EACH(Run, run, runs) {
        run->size = runs->items[run->piece].size;
        *largest = MAX(*largest, run->size);
    }
    return true;
}

// Shrinks one side of the rows to their convex hull, by Andrew's monotone chain. `chain` has room
// for a point a row.
static void wrap_side(const Map *map, const HullRow *walls, HullRow *hull, bool east, Point *chain)
{
    size_t length = 0;
    for (int y = 0; y < map->height; y++) {
        if (walls[y].west > walls[y].east)
            continue;
        Point next = {east ? map->width - walls[y].east : walls[y].west, y};
        for (; length >= 2; length--) {
            Point a = chain[length - 2];
            Point b = chain[length - 1];
            if ((int64_t)(b.x - a.x) * (next.y - a.y) < (int64_t)(next.x - a.x) * (b.y - a.y))
                break;
        }
        chain[length++] = next;
    }
    for (size_t i = 0; i < length; i++) {
        Point a = chain[i];
        Point b = i + 1 < length ? chain[i + 1] : (Point){a.x, a.y + 1};
        for (int y = a.y; y < b.y; y++) {
            int64_t rise = b.y - a.y;
            int x = (int)((a.x * rise + (int64_t)(b.x - a.x) * (y - a.y) + rise - 1) / rise);
            *(east ? &hull[y].east : &hull[y].west) = east ? map->width - x : x;
        }
    }
}

// Around the pieces of at least `least` tiles, or around every wall if there are no `pieces`.
static bool find_hull(Maze *maze, const Runs *pieces, uint32_t least)
{
    const Map *map = maze->map;
    HullRow *walls = memory_alloc((size_t)map->height, sizeof *walls);
    Point *chain = memory_alloc((size_t)map->height, sizeof *chain);
    maze->hull = memory_alloc((size_t)map->height, sizeof *maze->hull);
    bool ok = walls && chain && maze->hull;
    for (int y = 0; ok && y < map->height; y++) {
        const uint8_t *row = map->tiles + map_tile(map, (Point){0, y});
        const uint8_t *first = pieces ? NULL : memchr(row, KIND_WALL, (size_t)map->width);
        const uint8_t *last = first ? memrchr(row, KIND_WALL, (size_t)map->width) : NULL;
        maze->hull[y] = (HullRow){map->width, -1};
        walls[y] = last ? (HullRow){(int)(first - row), (int)(last - row)} : maze->hull[y];
    }
    for (size_t i = 0; ok && pieces && i < pieces->count; i++) {
        Run run = pieces->items[i];
        if (run.size >= least)
            walls[run.y] = (HullRow){MIN(walls[run.y].west, run.west), run.east};
    }
    if (ok) {
        wrap_side(map, walls, maze->hull, false, chain);
        wrap_side(map, walls, maze->hull, true, chain);
    }
    free(walls);
    free(chain);
    return ok;
}

bool maze_holds(const Maze *maze, Point point)
{
    return map_contains(maze->map, point) && (!maze->hull || (point.x >= maze->hull[point.y].west &&
                                                              point.x <= maze->hull[point.y].east));
}

// The part of a row that lies within the outline and not on it.
static HullRow interior(const Maze *maze, int y)
{
    const HullRow *row = &maze->hull[y];
    if (y == 0 || y == maze->map->height - 1)
        return (HullRow){maze->map->width, -1};
    return (HullRow){MAX(row->west + 1, MAX(row[-1].west, row[1].west)),
                     MIN(row->east - 1, MIN(row[-1].east, row[1].east))};
}

static bool list_thin_gaps(Maze *maze)
{
    const Map *map = maze->map;
    for (int y = 0; y < map->height; y++) {
        int stride = y == 0 || y == map->height - 1 ? 1 : MAX(map->width - 1, 1);
        for (int x = 0; x < map->width; x += stride) {
            Tile tile = map_tile(map, (Point){x, y});
            bool open = false;
            for (Direction side = NORTH; side <= NORTHWEST; side += 2)
                open |= !map_contains(map, point_step((Point){x, y}, side)) &&
                        map_edge(map, tile, side)->feature == FLOOR;
            if (open && !map_is_wall(map, tile) && !array_push(&maze->gaps, tile))
                return false;
        }
    }
    return true;
}

// Also gives the length of the outline.
static bool list_gaps(Maze *maze, size_t *length)
{
    for (int y = 0; y < maze->map->height; y++) {
        HullRow inner = interior(maze, y);
        for (int x = maze->hull[y].west; x <= maze->hull[y].east; x++, ++*length) {
            if (x == inner.west && x <= inner.east)
                x = inner.east + 1;
            Tile tile = map_tile(maze->map, (Point){x, y});
            if (!map_is_wall(maze->map, tile) && !array_push(&maze->gaps, tile))
                return false;
        }
    }
    return true;
}

// A notch in the outer wall leads only to a pocket: an area under an eighth of the largest.
static bool drop_notches(Maze *maze)
{
    Runs areas = {0};
    uint32_t largest = 0;
    bool ok = find_pieces(maze, false, &areas, &largest);
    size_t kept = 0;
    const Run *run = areas.items;
    for (size_t i = 0; ok && run && i < maze->gaps.count; i++) {
        Point at = map_point(maze->map, maze->gaps.items[i]);
        while (run->y < at.y || run->east < at.x)
            run++;
        if (run->size > largest / 8)
            maze->gaps.items[kept++] = maze->gaps.items[i];
    }
    maze->gaps.count = kept;
    array_free(&areas);
    return ok;
}

static bool group_gaps(Maze *maze)
{
    clusters_free(&maze->ways);
    return clusters_init(&maze->ways, maze->map, &maze->gaps,
                         maze->hull ? TOUCH_BY_CORNER : TOUCH_BY_SIDE);
}

// Passages take a third of the interior, and the margin has next to no walls and nothing else.
static bool stands_alone(const Maze *maze)
{
    const Map *map = maze->map;
    size_t margin = 0;
    size_t specks = 0;
    for (int y = 0; y < map->height; y++) {
        HullRow inner = interior(maze, y);
        for (int x = 0; x < map->width; x++) {
            if (x == inner.west && x <= inner.east)
                x = inner.east + 1;
            Feature feature = map_kind(map, map_tile(map, (Point){x, y}))->feature;
            if (feature != FLOOR && feature != WALL)
                return false;
            if (!maze_holds(maze, (Point){x, y}))
                ++*(feature == WALL ? &specks : &margin);
        }
    }
    size_t inside = 0;
    size_t walls = 0;
    for (int y = 0; margin > 0 && y < map->height; y++) {
        const uint8_t *row = map->tiles + map_tile(map, (Point){0, y});
        HullRow inner = interior(maze, y);
        for (int x = inner.west; x <= inner.east; x++, inside++)
            walls += row[x] == KIND_WALL;
    }
    return inside > 0 && 3 * walls <= 2 * inside && 4 * specks <= margin && specks <= 1 + walls / 2;
}

static int count_sides_touched(const Maze *maze)
{
    const HullRow *first = maze->hull;
    const HullRow *last = &maze->hull[maze->map->height - 1];
    bool west = false;
    bool east = false;
    for (const HullRow *row = first; row <= last; row++) {
        west |= row->west == 0;
        east |= row->east == maze->map->width - 1;
    }
    return west + east + (first->west <= first->east) + (last->west <= last->east);
}

static bool survey(Maze *maze, const Runs *pieces, uint32_t least)
{
    size_t length = 0;
    if (!find_hull(maze, pieces, least) || !list_gaps(maze, &length) || !group_gaps(maze))
        return false;
    // Two gaps are the openings wherever they lead, since a maze may well have no solution.
    if (maze->ways.count > 2 && !(drop_notches(maze) && group_gaps(maze)))
        return false;
    maze->is_closed = length > 0 && 3 * maze->gaps.count <= length;
    // A few walls can look closed by chance, so a short outline needs the margin on three sides.
    enum { SHORT_OUTLINE = 64 };
    maze->is_alone = maze->is_closed && 4 * maze->gaps.count <= length &&
                     (length > SHORT_OUTLINE || count_sides_touched(maze) <= 1) &&
                     stands_alone(maze);
    return true;
}

// A speck stretches the hull away from the outer wall, which makes a wide gap. So ever larger
// pieces of wall are left out, and the outline with the narrowest gaps wins.
static bool leave_out_specks(Maze *maze)
{
    Runs pieces = {0};
    uint32_t largest = 0;
    bool ok = find_pieces(maze, true, &pieces, &largest);
    for (uint32_t share = 64, left_out = 0; ok && share >= 4; share /= 4) {
        uint32_t before = left_out;
        EACH(const Run, run, &pieces)
            left_out = run->size <= largest / share ? MAX(left_out, run->size) : left_out;
        if (left_out == before)
            continue;
        Maze trial = {maze->map};
        ok = survey(&trial, &pieces, left_out + 1);
        if (ok && trial.is_alone && trial.ways.count > 0 && trial.gaps.count < maze->gaps.count) {
            maze_free(maze);
            *maze = trial;
        } else {
            maze_free(&trial);
        }
    }
    array_free(&pieces);
    return ok;
}

static bool list_middles(Maze *maze)
{
    const Clusters *ways = &maze->ways;
    Points points = {0};
    bool ok = true;
    for (size_t way = 0; ok && way < ways->count; way++) {
        points.count = 0;
        for (size_t i = ways->first[way]; ok && i < ways->first[way + 1]; i++)
            ok = array_push(&points, map_point(maze->map, ways->tiles.items[i]));
        ok = ok && array_push(&maze->openings, points_middle(points.items, points.count));
    }
    array_sort(&maze->openings, point_reading_order);
    array_free(&points);
    return ok;
}

bool maze_may_have_margin(const Map *map)
{
    Tile tile = map_tile(map, (Point){0, 0});
    for (int side = 0; side < 4 && !map->east_edges; side++) {
        int length = side % 2 ? map->height : map->width;
        int walls = map_is_wall(map, tile);
        for (int i = 1; i < length; i++) {
            tile = map_step(map, tile, turned(EAST, 2 * side));
            walls += map_is_wall(map, tile);
        }
        if (walls <= 1 + length / 50)
            return true;
    }
    return false;
}

bool maze_find(Maze *maze, const Map *map)
{
    *maze = (Maze){map, .is_closed = true};
    if (map->east_edges)
        return list_thin_gaps(maze) && group_gaps(maze) && list_middles(maze);
    return survey(maze, NULL, 0) && (!maze_may_have_margin(map) || leave_out_specks(maze)) &&
           list_middles(maze);
}

void maze_free(Maze *maze)
{
    free(maze->hull);
    array_free(&maze->gaps);
    clusters_free(&maze->ways);
    array_free(&maze->openings);
    *maze = (Maze){0};
}

bool maze_confine(const Maze *maze, Map **confined)
{
    const Map *map = maze->map;
    *confined = NULL;
    for (int y = 0; maze->hull && y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            Tile tile = map_tile(map, (Point){x, y});
            if (x == maze->hull[y].west && x <= maze->hull[y].east) {
                x = maze->hull[y].east;
            } else if (!map_is_wall(map, tile)) {
                if (!*confined && !((*confined = memory_alloc(1, sizeof **confined)) &&
                                    map_copy_grid(*confined, map)))
                    return false;
                (*confined)->tiles[tile] = KIND_WALL;
            }
        }
    }
    return true;
}

enum { NO_WAY = -1 };

// The opening that a tile is in or beside: a diagonal step can pass between two of its tiles.
static int64_t way_at(const Maze *maze, Tile tile)
{
    for (Tile near = tile - 1; near <= tile + 1; near++) {
        size_t gap = tiles_find(&maze->gaps, near);
        if (gap < maze->gaps.count)
            return maze->ways.of[gap];
    }
    return NO_WAY;
}

bool maze_is_bypassed(const Maze *maze, const Route *route)
{
    const Map *map = maze->map;
    const Path *path = &route->path;
    Point at = route->from;
    int64_t last_way = NO_WAY;
    bool been_outside = false;
    for (size_t i = 0; i <= path->count; i++) {
        Tile tile = map_tile(map, at);
        bool is_outside = !maze_holds(maze, at);
        bool is_end = i == 0 || i == path->count;
        int64_t way =
            way_at(maze, is_outside && is_end ? tiles_nearest(&maze->gaps, map, tile) : tile);
        been_outside |= is_outside;
        if (way != NO_WAY) {
            if (been_outside && last_way != NO_WAY && way != last_way)
                return true;
            last_way = way;
            been_outside = is_outside;
        }
        if (i < path->count)
            at = route_after_step(route, at, i);
    }
    return false;
}
