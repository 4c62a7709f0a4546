// Where routes start and end: options, else markers, else a maze's two openings.
#pragma once

#include "map/map.h"

typedef struct {
    Points starts;
    Points goals;
    Map *confined; // the map with all outside the maze walled off, or NULL
} Ends;

// Resolves a point typed in an option, where a negative number counts from the far side.
// `role` is "start", "goal" or "via", for the message.
bool ends_place(const Map *map, Point typed, const char *role, Point *point, Error *error);

// Fails if the point is off the map, or if it is a start on a wall.
bool ends_check(const Map *map, Point point, const char *role, Error *error);

// Takes `from` and `to` as typed, or the markers in place of an empty one. Either list may come
// out empty.
bool ends_given(Ends *ends, const Map *map, const Points *from, const Points *to, Error *error);

// The same, but falls back on the openings, and fails unless there is a start and a goal.
bool ends_required(Ends *ends, const Map *map, const Points *from, const Points *to, Notes *notes,
                   const char *file, Error *error);

// The map to search. Draw the original.
static inline const Map *ends_map(const Ends *ends, const Map *map)
{
    return ends->confined ? ends->confined : map;
}

void ends_free(Ends *ends);
