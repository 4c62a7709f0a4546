// A path's steps by name. A list of queries prints little else, so this runs at the speed of
// memory.
#pragma once

#include "base/buffer.h"
#include "map/direction.h"

// `separator` stands between the names, and has at most three bytes.
void write_directions(Buffer *out, const Path *path, Notation notation, const char *separator);
