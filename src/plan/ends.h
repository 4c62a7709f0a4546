// Where routes start and end: the points given, else the markers, else a maze's two openings.
//
// Ends that are marked or given never change the map, unless the margin is to be walled.
#pragma once

#include "map/source.h"
#include "plan/maze.h"

typedef struct {
    Points starts;
    Points goals;
    Map *confined; // the map with all outside the maze walled off, or NULL
    Maze maze;     // zeroed if nothing called for it
    bool may_be_bypassed;
} Ends;

typedef enum {
    ENDS_GIVEN,    // the points given or marked; either list may come out empty
    ENDS_IF_ANY,   // that, or if there are none and the map is a maze, its two openings
    ENDS_START,    // as ENDS_REQUIRED, but a start needs no goal
    ENDS_REQUIRED, // fails unless the points or the openings give a start and a goal
} EndsNeed;

// What becomes of the ground around a maze.
typedef enum {
    MARGIN_UNSAID, // walled off if the openings are the ends; else a route around it is refused
    MARGIN_WALLED,
    MARGIN_OPEN,
} Margin;

typedef struct {
    const Points *from; // as typed; the markers stand in for an empty list
    const Points *to;
    EndsNeed need;
    Margin margin;
    const MapSource *source;
    const char *file; // for notes
} EndsRequest;

// The map must outlive the ends. Free them even after a failure.
bool ends_find(Ends *ends, const Map *map, const EndsRequest *request, Notes *notes, Error *error);

// Refuses a route that goes around the outside of a maze, unless the request allowed that. Threads
// may share the ends.
bool ends_check_route(const Ends *ends, const Route *route, Error *error);

// Resolves a point typed in an option, where a negative number counts from the far side.
// `role` is "start", "goal" or "via", for the message.
bool ends_place(const Map *map, Point typed, const char *role, Point *point, Error *error);

// Fails if the point is off the map, or if it is a start on a wall.
bool ends_check(const Map *map, Point point, const char *role, Error *error);

// The map to search. Draw the original.
static inline const Map *ends_map(const Ends *ends, const Map *map)
{
    return ends->confined ? ends->confined : map;
}

void ends_free(Ends *ends);
