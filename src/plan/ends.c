#include "plan/ends.h"

#include <stdio.h>

enum { MOST_OPENINGS_LISTED = 12 };

#define BOTH_ENDS SETTING_START " X,Y " SETTING_GOAL " X,Y"

static bool fail_off_map(const Map *map, Point point, const char *role, Error *error)
{
    return fail(error, ERROR_INPUT,
                "the %s %d,%d is off the map, which is %d by %d; give X,Y from 0,0 to %d,%d", role,
                point.x, point.y, map->width, map->height, map->width - 1, map->height - 1);
}

bool ends_check(const Map *map, Point point, const char *role, Error *error)
{
    if (!map_contains(map, point))
        return fail_off_map(map, point, role, error);
    if (map_is_wall(map, map_tile(map, point)) && strcmp(role, "start") == 0)
        return fail(error, ERROR_INPUT,
                    "the start %d,%d is on a wall of this %d by %d map; start on a free tile (X "
                    "comes first, and 0,0 is the top left)",
                    point.x, point.y, map->width, map->height);
    return true;
}

bool ends_place(const Map *map, Point typed, const char *role, Point *point, Error *error)
{
    *point = (Point){typed.x < 0 ? typed.x + map->width : typed.x,
                     typed.y < 0 ? typed.y + map->height : typed.y};
    return map_contains(map, *point) ? ends_check(map, *point, role, error)
                                     : fail_off_map(map, typed, role, error);
}

static bool place_all(const Map *map, const Points *typed, const Points *markers, const char *role,
                      Points *placed, Error *error)
{
    EACH(const Point, point, typed->count ? typed : markers) {
        Point at;
        if (!ends_place(map, *point, role, &at, error) || !array_push(placed, at))
            return false;
    }
    return true;
}

static void list_points(Buffer *out, const Points *points, const char *first, const char *others)
{
    for (size_t i = 0; i < MIN(points->count, MOST_OPENINGS_LISTED); i++)
        buffer_printf(out, " %s %d,%d", i ? others : first, points->items[i].x, points->items[i].y);
    if (points->count > MOST_OPENINGS_LISTED)
        buffer_text(out, " ...");
}

static bool fail_with(Buffer *message, Error *error)
{
    const char *text = buffer_string(message);
    if (!message->failed)
        error_set(error, ERROR_INPUT, (Place){0}, "%s", text);
    buffer_free(message);
    return false;
}

static size_t nearest_of(const Points *points, Point to)
{
    size_t nearest = 0;
    for (size_t i = 1; i < points->count; i++)
        if (squared_distance(points->items[i], to) < squared_distance(points->items[nearest], to))
            nearest = i;
    return nearest;
}

static bool fail_without_ends(const Maze *maze, const MapSource *source, Error *error)
{
    size_t count = maze->openings.count;
    if (source->taken_as_is)
        return fail(error, ERROR_INPUT,
                    "there is no start or goal; name them in a legend, or give " BOTH_ENDS);
    if (source->may_name_ends)
        return fail(error, ERROR_INPUT,
                    "no start or goal is marked, and the skipped lines of numbers may be their "
                    "places; give " BOTH_ENDS " (X comes first, and 0,0 is the top left)");
    if (count == 0 || count == 2)
        return fail(error, ERROR_INPUT,
                    "there is no start or goal, and no opening in an outer wall; mark them (S and "
                    "G, or green and red), or give " BOTH_ENDS);
    Buffer message = {0};
    buffer_printf(&message,
                  "there is no start or goal, and the maze has %zu opening%s, not two; %s", count,
                  plural(count),
                  count == 1 ? "add a " SETTING_GOAL " X,Y to:"
                             : "pick one " SETTING_START " and one " SETTING_GOAL ":");
    list_points(&message, &maze->openings, SETTING_START, SETTING_GOAL);
    buffer_text(&message, " " SETTING_INSIDE);
    return fail_with(&message, error);
}

// Offers the maze's openings for the missing end, but for one that the other end stands in.
static bool fail_with_one_end(Ends *ends, Error *error)
{
    bool has_start = ends->starts.count > 0;
    const char *setting = has_start ? SETTING_GOAL : SETTING_START;
    const Points *known = has_start ? &ends->starts : &ends->goals;
    Maze *maze = &ends->maze;
    Points *openings = &maze->openings;
    if (!maze->is_closed)
        openings->count = 0;
    Point other = known->items[0];
    if (openings->count > 0 &&
        (!maze_holds(maze, other) || tiles_contain(&maze->gaps, map_tile(maze->map, other)))) {
        size_t nearest = nearest_of(openings, other);
        openings->items[nearest] = openings->items[--openings->count];
        array_sort(openings, point_reading_order);
    }

    Buffer message = {0};
    buffer_text(&message, has_start ? "there is no goal; mark one (G, or red), or "
                                    : "there is no start; mark one (S, or green), or ");
    if (known->count == 2) {
        buffer_text(&message, "join the two that are marked alike:");
        list_points(&message, known, SETTING_START, SETTING_GOAL);
    } else if (openings->count == 0 || openings->count > MOST_OPENINGS_LISTED) {
        buffer_printf(&message, "give %s X,Y", setting);
    } else {
        buffer_printf(&message, "use the opening%s in the outer wall:", plural(openings->count));
        list_points(&message, openings, setting, setting);
        buffer_text(&message, " " SETTING_INSIDE);
    }
    return fail_with(&message, error);
}

// An end in the margin keeps the rectangle between itself and the front of the nearest opening.
static bool keep_way_in(Ends *ends, Point end, Error *error)
{
    const Maze *maze = &ends->maze;
    const Map *map = maze->map;
    if (maze_holds(maze, end))
        return true;
    if (maze->openings.count == 0)
        return fail(error, ERROR_INPUT,
                    "%d,%d is outside the walls, which have no opening; leave out " SETTING_INSIDE,
                    end.x, end.y);
    Point opening = maze->openings.items[nearest_of(&maze->openings, end)];
    Point front = opening;
    for (Direction side = NORTH; side <= NORTHWEST; side += 2)
        if (map_contains(map, point_step(opening, side)) &&
            !maze_holds(maze, point_step(opening, side)))
            front = point_step(opening, side);
    for (int y = MIN(end.y, front.y); y <= MAX(end.y, front.y); y++) {
        Tile first = map_tile(map, (Point){MIN(end.x, front.x), y});
        memcpy(ends->confined->tiles + first, map->tiles + first, (size_t)abs(end.x - front.x) + 1);
    }
    return true;
}

static bool keep_inside(Ends *ends, Error *error)
{
    if (!maze_confine(&ends->maze, &ends->confined))
        return false;
    const Points *lists[] = {&ends->starts, &ends->goals};
    for (size_t i = 0; ends->confined && i < LENGTH(lists); i++)
        EACH(const Point, end, lists[i])
            if (!keep_way_in(ends, *end, error))
                return false;
    return true;
}

static bool take_openings(Ends *ends, const EndsRequest *request, Notes *notes)
{
    const Point *two = ends->maze.openings.items;
    if (request->need == ENDS_IF_ANY)
        note_at(notes, (Place){.file = request->file},
                "no start or goal is marked, so the maze's openings %d,%d and %d,%d are its ends",
                two[0].x, two[0].y, two[1].x, two[1].y);
    return array_push(&ends->starts, two[0]) && array_push(&ends->goals, two[1]);
}

static bool settle_ends(Ends *ends, const Map *map, const EndsRequest *request, Notes *notes,
                        Error *error)
{
    if (!place_all(map, request->from, &map->starts, "start", &ends->starts, error) ||
        !place_all(map, request->to, &map->goals, "goal", &ends->goals, error))
        return false;
    const MapSource *source = request->source;
    bool has_none = ends->starts.count == 0 && ends->goals.count == 0;
    bool has_all = ends->starts.count > 0 && (ends->goals.count > 0 || request->need == ENDS_START);
    bool may_be_maze = !source->taken_as_is && request->need != ENDS_GIVEN;
    bool may_be_bypassed = !source->taken_as_is && (request->need != ENDS_GIVEN || has_all) &&
                           request->margin == MARGIN_UNSAID && maze_may_have_margin(map);
    bool inside = request->margin == MARGIN_WALLED;
    if ((inside || may_be_bypassed || (may_be_maze && !has_all)) && !maze_find(&ends->maze, map))
        return false;

    if (has_none && may_be_maze && !source->may_name_ends && ends->maze.is_closed &&
        ends->maze.openings.count == 2) {
        if (!take_openings(ends, request, notes))
            return false;
        inside = request->margin != MARGIN_OPEN;
    } else if (request->need >= ENDS_START && !has_all) {
        return has_none ? fail_without_ends(&ends->maze, source, error)
                        : fail_with_one_end(ends, error);
    }
    ends->may_be_bypassed =
        may_be_bypassed && !inside && ends->maze.is_alone && ends->maze.openings.count >= 2;
    return !inside || keep_inside(ends, error);
}

bool ends_find(Ends *ends, const Map *map, const EndsRequest *request, Notes *notes, Error *error)
{
    *ends = (Ends){0};
    if (settle_ends(ends, map, request, notes, error))
        return true;
    const char *advice = request->source->other_reading;
    size_t length = error->code == ERROR_INPUT && advice[0] ? strlen(error->text) : 0;
    if (length > 0)
        (void)snprintf(error->text + length, sizeof error->text - length, "; or %s", advice);
    return false;
}

bool ends_check_route(const Ends *ends, const Route *route, Error *error)
{
    return !ends->may_be_bypassed || !maze_is_bypassed(&ends->maze, route) ||
           fail(error, ERROR_INPUT,
                "the cheapest route goes around the outside of the maze; give " SETTING_INSIDE
                " to keep it within the walls, or " SETTING_OUTSIDE " to allow that");
}

void ends_free(Ends *ends)
{
    if (ends->confined)
        map_free(ends->confined);
    free(ends->confined);
    array_free(&ends->starts);
    array_free(&ends->goals);
    maze_free(&ends->maze);
    *ends = (Ends){0};
}
