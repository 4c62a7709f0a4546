// Where routes start and end: the points given, else the markers, else a maze's two openings.
#pragma once

#include "map/route.h"
#include "map/source.h"
#include "plan/hull.h"

typedef struct {
    Points starts;
    Points goals;
    Map *confined; // the map with all outside the maze walled off, or NULL

    // Kept only where a route could go around the outside of a maze.
    HullRow *hull;
    Points gaps;
} Ends;

typedef enum {
    ENDS_GIVEN,    // the points given or marked; either list may come out empty
    ENDS_IF_ANY,   // that, or if there are none and the map is a maze, its two openings
    ENDS_START,    // as ENDS_REQUIRED, but a start needs no goal
    ENDS_REQUIRED, // fails unless the points or the openings give a start and a goal
} EndsNeed;

typedef struct {
    const Points *from; // as typed; the markers stand in for an empty list
    const Points *to;
    EndsNeed need;
    bool inside;             // wall off what is outside the hull of the walls
    const MapSource *source; // may be NULL
    const char *file;        // for notes
} EndsRequest;

// Free the ends even after a failure.
bool ends_find(Ends *ends, const Map *map, const EndsRequest *request, Notes *notes, Error *error);

// Notes a route that runs from one opening of a maze to another around the outside. Threads may
// share the ends.
void ends_note_detour(const Ends *ends, const Map *map, const Route *route, Notes *notes,
                      const char *file);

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
