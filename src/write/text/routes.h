// The formats of a route, but for JSON: what `doorpath solve` and `doorpath walk` print.
#pragma once

#include "plan/walk.h"
#include "write/text/common.h"

typedef void ResultWriter(Buffer *out, const Result *result, const WriteOptions *options);

// The directions, on one line.
ResultWriter write_steps;

// A line for each leg and for each thing met on the way; it is in words.c.
ResultWriter write_words;

// Each tile of the route, or each waypoint of a smoothed one, a line each.
ResultWriter write_coords;

// The map with the route on it; of a game, each map that the route passes.
//
//     *  walked once     =  walked again     ?  beyond the stop     !  as close as it gets
//
// Where the map uses one of these itself, another stands in.
ResultWriter write_ascii;

// Every row has the same cells. The last three name maps, and are empty outside a game.
ResultWriter write_tsv;
void write_tsv_header(Buffer *out);

// For its other formats, pass a walk's route to write_result() or picture_add_route().
void write_walk_text(Buffer *out, const Map *map, const Walk *walk);
void write_walk_json(Buffer *out, const char *name, const Map *map, const Walk *walk, Span notes,
                     const WriteOptions *options);
