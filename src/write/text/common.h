// The small pieces of text that several formats share. Names from the map are not escaped here.
#pragma once

#include "map/atlas.h"
#include "write/result.h"
#include "write/text/directions.h"

// 3,4
void write_point(Buffer *out, Point point);

// 3,4, or in a game town:3,4
void write_location(Buffer *out, const Map *map, Point point);

// The same, for a "%s".
static inline LocationText location_text(const Map *map, Point point)
{
    return atlas_text(map->atlas, point);
}

// "the door at 3,4", "the door between 3,4 and 3,5" or "the gate at 3,4"
void write_door(Buffer *out, const Map *map, const DoorPassed *door);

// "the door at 3,4 is locked and needs the gold key", or the like for any door that bars a walker.
void write_barred_door(Buffer *out, const Map *map, const DoorPassed *door);

// "12 steps, cost 14.5"
void write_total(Buffer *out, const Route *route);

// In a straight line, from the route's end to its goal: "2.83 tiles".
void write_distance_left(Buffer *out, const Route *route);

// Why a route is LOCKED, CLOSEST or NO_ROUTE, or that it is approximate, in one line with no
// newline. Nothing for any other route.
void write_fallback_note(Buffer *out, const Map *map, const Route *route);

// "NAME: ", escaped, if every line is to start with it.
void write_line_name(Buffer *out, const char *name, const WriteOptions *options);

// Starts a result of several lines: a blank line after the one before, then the map's name if
// `named`. Returns `has_body`.
bool write_block_start(Buffer *out, const Result *result, bool has_body, bool named);
