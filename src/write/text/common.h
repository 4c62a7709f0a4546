// The small pieces of text that several formats share.
#pragma once

#include "write/result.h"

// 3,4
void write_point(Buffer *out, Point point);

// The steps' names, with `separator` between them.
void write_directions(Buffer *out, const Path *path, Notation notation, const char *separator);

// "the door at 3,4", or "the door between 3,4 and 3,5"
void write_door(Buffer *out, const DoorPassed *door);

// "12 steps, cost 14.5"
void write_total(Buffer *out, const Route *route);

// In a straight line, from the route's end to its goal: "2.83 tiles".
void write_distance_left(Buffer *out, const Route *route);

// Why a route is LOCKED, CLOSEST or NO_ROUTE, in one line with no newline and not yet escaped.
// Nothing for REACHED.
void write_fallback_note(Buffer *out, const Map *map, const Route *route);

// Starts a result of several lines: a blank line after the one before, then the map's name if
// `named`. Returns `has_body`.
bool write_block_start(Buffer *out, const Result *result, bool has_body, bool named);
