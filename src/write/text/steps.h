// The two formats that list a path and nothing else.
#pragma once

#include "write/result.h"

// The directions, on one line.
void write_steps(Buffer *out, const Result *result, const WriteOptions *options);

// Each tile of the route, or each waypoint of a smoothed one, a line each.
void write_coords(Buffer *out, const Result *result, const WriteOptions *options);
