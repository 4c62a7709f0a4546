// The lines that change a map: `set X,Y [X,Y] MEANING`, `edge X,Y N|E|S|W MEANING` and `reset`.
#pragma once

#include "map/change.h"

// Whether the line starts with one of those three words, in any case.
bool change_line_resembles(Span line);

// Checks all that can be checked without the map. `place` names the line.
bool change_line_parse(Span line, Place place, MapChange *change, Error *error);

// The X or Y of a place, which may be off any map.
bool change_line_parse_coordinate(Span text, int *coordinate);
