// JSON, written in order. Whether a comma is due is told from the byte before.
//
// A `name` makes the value a member of an object; NULL makes it an item of an array.
#pragma once

#include "write/result.h"

// `bracket` is '{' or '['; close it with buffer_char().
void json_open(Buffer *out, const char *name, char bracket);

// NULL text is null.
void json_text(Buffer *out, const char *name, const char *text);
void json_bool(Buffer *out, const char *name, bool value);
void json_count(Buffer *out, const char *name, uint64_t value);
void json_number(Buffer *out, const char *name, double value);
void json_point(Buffer *out, const char *name, Point point);

// [3,4], or in a game [3,4,"town"].
void json_location(Buffer *out, const char *name, const Map *map, Point point);
void json_locations(Buffer *out, const char *name, const Map *map, const Points *points);

void json_directions(Buffer *out, const Path *path, Notation notation);

// The member "notes", from texts that each end in a NUL.
void json_notes(Buffer *out, Span notes);

// The members from "cost" on. "switches" and "links" are there if the map has any.
void json_route(Buffer *out, const Map *map, const Route *route, Notation notation);

// The json format: one object, on one line.
void write_json(Buffer *out, const Result *result, const WriteOptions *options);

// Appends items `first` to `end` of an array of [x,y,cost], without its brackets. In a game each
// ends with its map's name.
void json_field_tiles(Buffer *out, const Map *map, const FieldTiles *tiles, size_t first,
                      size_t end);
