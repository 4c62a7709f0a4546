// Pictures of a map: create one, add what is to be seen on it, and encode it as a PNG.
//
// A lone map's top left corner is the picture's; a caption lies below it and to its right. A game
// shows the maps that its routes, proofs and findings are in, side by side. What is added also
// words the caption. Running out of memory is remembered until picture_encode().
// The picture_add functions are in the three overlay files.
#pragma once

#include "audit/audit.h"
#include "base/bits.h"
#include "chase/chase.h"
#include "map/atlas.h"
#include "plan/field.h"
#include "plan/walk.h"
#include "write/png/picture_options.h"

typedef struct Picture Picture;

// The map and its source must outlive the picture. NULL when that of a lone map would be past the
// limits, or memory is out.
Picture *picture_create(const Map *map, const MapSource *source, const char *title,
                        const PictureOptions *options, Error *error);
void picture_free(Picture *picture);

// Keeps no pointer to the route. One with NO_ROUTE shows only its ends.
void picture_add_route(Picture *picture, const Route *route);
void picture_add_walk(Picture *picture, const Walk *walk);

// Marks starts and goals that no route may show. Either list may be NULL.
void picture_add_ends(Picture *picture, const Points *starts, const Points *goals);

// Tints the tiles whose bits are set, under the routes, whether those come before or after.
void picture_add_search(Picture *picture, const Word *searched);

// The audit should have its waves, and the chase its trails.
void picture_add_audit(Picture *picture, const Audit *audit);
void picture_add_chase(Picture *picture, const Chase *chase);
void picture_add_field(Picture *picture, const Field *field);

// What the caption says below the title, in place of anything that it said so far.
void picture_set_verdict(Picture *picture, const char *verdict);

// Appends a PNG, of one map of a game if `only` is not NULL. A `source` is kept in the file, for
// encoded_source(). Fails if it is past the limits, or if memory ran out at any point.
bool picture_encode(Picture *picture, const MapPart *only, const char *source, Buffer *out,
                    Error *error);
