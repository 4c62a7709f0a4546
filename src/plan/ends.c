#include "plan/ends.h"

#include "plan/openings.h"

enum { MOST_OPENINGS_LISTED = 12 };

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

bool ends_given(Ends *ends, const Map *map, const Points *from, const Points *to, Error *error)
{
    *ends = (Ends){0};
    return place_all(map, from, &map->starts, "start", &ends->starts, error) &&
           place_all(map, to, &map->goals, "goal", &ends->goals, error);
}

static void release_confinement(Ends *ends)
{
    if (ends->confined)
        map_free(ends->confined);
    free(ends->confined);
    ends->confined = NULL;
}

static bool fail_listing(const Points *openings, Error *error)
{
    if (openings->count == 0)
        return fail(error, ERROR_INPUT,
                    "there is no start or goal, and no opening in an outer wall; mark them "
                    "(S and G, or green and red), or give " SETTING_START " X,Y " SETTING_GOAL
                    " X,Y");
    Buffer list = {0};
    for (size_t i = 0; i < MIN(openings->count, MOST_OPENINGS_LISTED); i++)
        buffer_printf(&list, " %s %d,%d", i ? SETTING_GOAL : SETTING_START, openings->items[i].x,
                      openings->items[i].y);
    if (openings->count > MOST_OPENINGS_LISTED)
        buffer_text(&list, " ...");
    const char *options = buffer_string(&list);
    if (!list.failed)
        error_set(error, ERROR_INPUT, (Place){0},
                  "there is no start or goal, and the maze has %zu opening%s, not two; %s:%s",
                  openings->count, plural(openings->count),
                  openings->count == 1 ? "add a " SETTING_GOAL " X,Y to"
                                       : "pick one " SETTING_START " and one " SETTING_GOAL,
                  options);
    buffer_free(&list);
    return false;
}

static bool find_openings(Ends *ends, const Map *map, const HullRow *hull, Points *openings)
{
    if (hull && !openings_confine(map, hull, &ends->confined))
        return false;
    return openings_find(ends_map(ends, map), hull, openings);
}

static bool use_openings(Ends *ends, const Map *map, const HullRow *hull, Error *error)
{
    Points openings = {0};
    bool ok = find_openings(ends, map, hull, &openings);
    if (ok && openings.count != 2)
        ok = fail_listing(&openings, error);
    if (ok)
        ok = array_push(&ends->starts, openings.items[0]) &&
             array_push(&ends->goals, openings.items[1]);
    free(openings.items);
    return ok;
}

static bool confine_if_openings(Ends *ends, const Map *map, const HullRow *hull)
{
    Point start = ends->starts.items[0];
    Point goal = ends->goals.items[0];
    if (!hull_borders(hull, map, start) || !hull_borders(hull, map, goal))
        return true;
    Points openings = {0};
    bool ok = openings_confine(map, hull, &ends->confined) &&
              (!ends->confined || openings_find(ends->confined, hull, &openings));
    int matches = 0;
    EACH(const Point, opening, &openings)
        matches += point_equals(*opening, start) || point_equals(*opening, goal);
    if (matches != 2)
        release_confinement(ends);
    free(openings.items);
    return ok;
}

bool ends_required(Ends *ends, const Map *map, const Points *from, const Points *to, Notes *notes,
                   const char *file, Error *error)
{
    if (!ends_given(ends, map, from, to, error))
        return false;
    if (ends->starts.count == 0 && ends->goals.count > 0)
        return fail(error, ERROR_INPUT,
                    "there is no start; mark one (S, or green), or give " SETTING_START " X,Y");
    if (ends->goals.count == 0 && ends->starts.count > 0)
        return fail(error, ERROR_INPUT,
                    "there is no goal; mark one (G, or red), or give " SETTING_GOAL " X,Y");
    if (map->starts.count || map->goals.count || from->count > 1 || to->count > 1)
        return true;
    if (map->east_edges)
        return from->count || use_openings(ends, map, NULL, error);

    HullRow *hull = hull_of_walls(map);
    bool ok = hull && (from->count ? confine_if_openings(ends, map, hull)
                                   : use_openings(ends, map, hull, error));
    free(hull);
    if (ok && from->count && ends->confined)
        note_at(notes, (Place){.file = file},
                "both ends are openings of the maze, so the route stays inside its outer wall");
    return ok;
}

void ends_free(Ends *ends)
{
    release_confinement(ends);
    array_free(&ends->starts);
    array_free(&ends->goals);
}
