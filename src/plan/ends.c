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

static void release_confinement(Ends *ends)
{
    if (ends->confined)
        map_free(ends->confined);
    free(ends->confined);
    ends->confined = NULL;
}

// The work of one ends_find().
typedef struct {
    Ends *ends;
    const Map *map;
    const EndsRequest *request;
    Notes *notes;
    Error *error;
    HullRow *hull; // NULL for a thin-wall maze, which has no outside
    Points openings;
} EndsFinder;

static bool confine(EndsFinder *finder)
{
    return !finder->hull || finder->ends->confined ||
           openings_confine(finder->map, finder->hull, &finder->ends->confined);
}

static bool find_openings(EndsFinder *finder)
{
    return confine(finder) &&
           openings_find(ends_map(finder->ends, finder->map), finder->hull, &finder->openings);
}

static bool find_openings_if_maze(EndsFinder *finder)
{
    if (!openings_find_gaps(finder->map, finder->hull, &finder->openings))
        return false;
    bool is_maze = finder->openings.count > 0;
    finder->openings.count = 0;
    return !is_maze || find_openings(finder);
}

static size_t nearest_of(const Points *points, Point to)
{
    size_t nearest = 0;
    for (size_t i = 1; i < points->count; i++)
        if (squared_distance(points->items[i], to) < squared_distance(points->items[nearest], to))
            nearest = i;
    return nearest;
}

static void list_openings(Buffer *out, const Points *openings, const char *first,
                          const char *others)
{
    for (size_t i = 0; i < MIN(openings->count, MOST_OPENINGS_LISTED); i++)
        buffer_printf(out, " %s %d,%d", i ? others : first, openings->items[i].x,
                      openings->items[i].y);
    if (openings->count > MOST_OPENINGS_LISTED)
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

static bool fail_without_ends(const EndsFinder *finder)
{
    const MapSource *source = finder->request->source;
    size_t count = finder->openings.count;
    Buffer message = {0};
    buffer_text(&message, "there is no start or goal, and ");
    if (count == 0)
        buffer_text(&message, "no opening in an outer wall; ");
    else
        buffer_printf(&message, "the maze has %zu opening%s, not two; ", count, plural(count));
    if (source && source->may_be_inverted) {
        buffer_text(&message, "its walls and its floor may be the wrong way around");
    } else if (source && source->better_threshold) {
        buffer_printf(&message,
                      "its walls may be too light to count, so try " SETTING_WALL_THRESHOLD " %d",
                      source->better_threshold);
    } else if (count == 0) {
        buffer_text(&message, "mark them (S and G, or green and red), or give " SETTING_START
                              " X,Y " SETTING_GOAL " X,Y");
    } else {
        buffer_text(&message, count == 1 ? "add a " SETTING_GOAL " X,Y to:"
                                         : "pick one " SETTING_START " and one " SETTING_GOAL ":");
        list_openings(&message, &finder->openings, SETTING_START, SETTING_GOAL);
    }
    return fail_with(&message, finder->error);
}

// Offers the maze's openings for the missing end, but for one that the other end stands in.
static bool fail_with_one_end(EndsFinder *finder)
{
    const Ends *ends = finder->ends;
    bool has_start = ends->starts.count > 0;
    const char *setting = has_start ? SETTING_GOAL : SETTING_START;
    Points *gaps = &finder->openings;
    if (!find_openings_if_maze(finder))
        return false;
    const Points *known_ends = has_start ? &ends->starts : &ends->goals;
    Point known = known_ends->items[0];
    size_t nearest = nearest_of(gaps, known);
    if (gaps->count > 0 && (point_equals(gaps->items[nearest], known) ||
                            (finder->hull && !hull_surrounds(finder->hull, finder->map, known))))
        gaps->items[nearest] = gaps->items[--gaps->count];
    array_sort(gaps, point_reading_order);

    Buffer message = {0};
    buffer_text(&message, has_start ? "there is no goal; mark one (G, or red), or "
                                    : "there is no start; mark one (S, or green), or ");
    if (known_ends->count == 2) {
        buffer_text(&message, "join the two that are marked alike:");
        list_openings(&message, known_ends, SETTING_START, SETTING_GOAL);
    } else if (gaps->count == 0 || gaps->count > MOST_OPENINGS_LISTED) {
        buffer_printf(&message, "give %s X,Y", setting);
    } else {
        buffer_printf(&message, "use the opening%s in the outer wall:", plural(gaps->count));
        list_openings(&message, gaps, setting, setting);
        if (ends->confined && !finder->request->inside)
            buffer_text(&message, " " SETTING_INSIDE);
    }
    return fail_with(&message, finder->error);
}

static bool use_openings(EndsFinder *finder)
{
    return array_push(&finder->ends->starts, finder->openings.items[0]) &&
           array_push(&finder->ends->goals, finder->openings.items[1]);
}

static bool require_openings(EndsFinder *finder)
{
    if (!find_openings(finder))
        return false;
    return finder->openings.count == 2 ? use_openings(finder) : fail_without_ends(finder);
}

// A gap of one tile in a straight wall at the edge of the map is no accident of the map's shape.
static bool is_doorway(const Map *map, Point gap)
{
    Tile tile = map_tile(map, gap);
    Direction along = gap.y == 0 || gap.y == map->height - 1 ? EAST : SOUTH;
    return (along == EAST || gap.x == 0 || gap.x == map->width - 1) &&
           map_is_wall(map, map_step(map, tile, along)) &&
           map_is_wall(map, map_step(map, tile, opposite(along)));
}

// Two doorways count even if nothing joins them, since that is what a check is for.
static bool try_openings(EndsFinder *finder)
{
    const Map *map = finder->map;
    Points *openings = &finder->openings;
    if (!openings_find_gaps(map, finder->hull, openings))
        return false;
    if (openings->count != 2 || !is_doorway(map, openings->items[0]) ||
        !is_doorway(map, openings->items[1])) {
        openings->count = 0;
        if (!find_openings_if_maze(finder))
            return false;
    }
    if (openings->count != 2) {
        release_confinement(finder->ends);
        return true;
    }
    note_at(finder->notes, (Place){.file = finder->request->file},
            "no start or goal is marked, so the maze's openings %d,%d and %d,%d are its ends",
            openings->items[0].x, openings->items[0].y, openings->items[1].x, openings->items[1].y);
    return confine(finder) && use_openings(finder);
}

// Two ends picked from a list of openings are meant to be joined through the maze.
static bool confine_if_openings(EndsFinder *finder)
{
    Ends *ends = finder->ends;
    Point start = ends->starts.items[0];
    Point goal = ends->goals.items[0];
    if (!hull_borders(finder->hull, finder->map, start) ||
        !hull_borders(finder->hull, finder->map, goal))
        return true;
    if (!confine(finder) || (ends->confined && !find_openings(finder)))
        return false;
    int matches = 0;
    EACH(const Point, opening, &finder->openings)
        matches += point_equals(*opening, start) || point_equals(*opening, goal);
    if (matches == 2)
        note_at(finder->notes, (Place){.file = finder->request->file},
                "both ends are openings of the maze, so the route stays inside its outer wall");
    else
        release_confinement(ends);
    return true;
}

// An end in the margin keeps the rectangle between itself and the nearest way in.
static bool keep_way_in(EndsFinder *finder, Point end)
{
    const Map *map = finder->map;
    if (hull_holds(finder->hull, map, end))
        return true;
    if (finder->openings.count == 0 && !find_openings(finder))
        return false;
    if (finder->openings.count == 0)
        return fail(finder->error, ERROR_INPUT,
                    "%d,%d is outside the walls, which have no opening; leave out " SETTING_INSIDE,
                    end.x, end.y);
    Point way_in = finder->openings.items[nearest_of(&finder->openings, end)];
    for (int y = MIN(end.y, way_in.y); y <= MAX(end.y, way_in.y); y++) {
        Tile first = map_tile(map, (Point){MIN(end.x, way_in.x), y});
        memcpy(finder->ends->confined->tiles + first, map->tiles + first,
               (size_t)abs(end.x - way_in.x) + 1);
    }
    return true;
}

static bool keep_inside(EndsFinder *finder)
{
    Ends *ends = finder->ends;
    if (!confine(finder))
        return false;
    const Points *lists[] = {&ends->starts, &ends->goals};
    for (size_t i = 0; ends->confined && i < LENGTH(lists); i++)
        EACH(const Point, end, lists[i])
            if (!keep_way_in(finder, *end))
                return false;
    return true;
}

static bool watch_for_detours(EndsFinder *finder)
{
    Ends *ends = finder->ends;
    if (!openings_find_gaps(finder->map, finder->hull, &ends->gaps))
        return false;
    if (ends->gaps.count >= 2) {
        ends->hull = finder->hull;
        finder->hull = NULL;
    }
    return true;
}

static bool settle_ends(EndsFinder *finder)
{
    const EndsRequest *request = finder->request;
    const Map *map = finder->map;
    const Ends *ends = finder->ends;
    bool required = request->need >= ENDS_START;
    if (ends->starts.count == 0 && ends->goals.count == 0 && request->need != ENDS_GIVEN)
        return required ? require_openings(finder) : try_openings(finder);
    if (!required)
        return true;
    if (ends->starts.count == 0 || ends->goals.count == 0)
        return (request->need == ENDS_START && ends->starts.count > 0) || fail_with_one_end(finder);
    if (!finder->hull || request->inside)
        return true;
    bool picked = !map->starts.count && !map->goals.count && request->from->count == 1 &&
                  request->to->count == 1;
    if (picked && !confine_if_openings(finder))
        return false;
    return ends->confined || watch_for_detours(finder);
}

bool ends_find(Ends *ends, const Map *map, const EndsRequest *request, Notes *notes, Error *error)
{
    *ends = (Ends){0};
    if (!place_all(map, request->from, &map->starts, "start", &ends->starts, error))
        return false;
    if (!place_all(map, request->to, &map->goals, "goal", &ends->goals, error))
        return false;
    bool has_ends = ends->starts.count > 0 || ends->goals.count > 0;
    if (!request->inside &&
        (request->need == ENDS_GIVEN || (request->need == ENDS_IF_ANY && has_ends)))
        return true;

    EndsFinder finder = {ends,  map,   request,
                         notes, error, map->east_edges ? NULL : hull_of_walls(map)};
    bool found = (map->east_edges || finder.hull) && settle_ends(&finder);
    if (found && request->inside)
        found = keep_inside(&finder);
    free(finder.hull);
    free(finder.openings.items);
    return found;
}

// The gap that an end lies at, or NULL.
static const Point *gap_at(const Ends *ends, const Map *map, Point end)
{
    const Point *gap = &ends->gaps.items[nearest_of(&ends->gaps, end)];
    int64_t reach = MAX(3, MAX(map->width, map->height) / 8);
    bool near = squared_distance(*gap, end) <= reach * reach;
    return near ? gap : NULL;
}

void ends_note_detour(const Ends *ends, const Map *map, const Route *route, Notes *notes,
                      const char *file)
{
    if (!ends->hull || (route->status != REACHED && route->status != LOCKED))
        return;
    const Point *way_in = gap_at(ends, map, route->from);
    const Point *way_out = gap_at(ends, map, route->to);
    if (!way_in || !way_out || way_in == way_out)
        return;
    // Getting between an end in the margin and its gap is no detour.
    int spare = abs(route->from.x - way_in->x) + abs(route->from.y - way_in->y) +
                abs(route->to.x - way_out->x) + abs(route->to.y - way_out->y);
    Point at = route->from;
    EACH(const uint8_t, step, &route->path) {
        at = *step == USE ? map_point(map, map_partner(map, map_tile(map, at)))
                          : point_step(at, (Direction)*step);
        spare -= !hull_holds(ends->hull, map, at);
    }
    if (spare < 0)
        note_at(notes, (Place){.file = file},
                "the ends are at openings of the maze, but the route goes around the outside; to "
                "keep it within the walls, use " SETTING_INSIDE);
}

void ends_free(Ends *ends)
{
    release_confinement(ends);
    free(ends->starts.items);
    free(ends->goals.items);
    free(ends->gaps.items);
    free(ends->hull);
    *ends = (Ends){0};
}
