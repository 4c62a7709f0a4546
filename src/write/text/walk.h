// What `doorpath walk` prints. For the other formats, pass the walk's route to write_result() or
// picture_add_route().
#pragma once

#include "plan/walk.h"
#include "write/format.h"

void write_walk_text(Buffer *out, const Walk *walk);
void write_walk_json(Buffer *out, const char *name, const Map *map, const Walk *walk, Span notes,
                     const WriteOptions *options);
