// Pictures of a map: create one, add what is to be seen on it, and encode it as a PNG.
//
// The map's top left corner is the picture's; a caption lies below it and to its right. What is
// added also words the caption. Running out of memory is remembered until picture_encode().
// The picture_add functions are in the three overlay files.
#pragma once

#include "audit/audit.h"
#include "base/bits.h"
#include "chase/chase.h"
#include "map/source.h"
#include "plan/field.h"
#include "plan/walk.h"
#include "write/png/picture_options.h"

typedef struct Picture Picture;

// The map and its source must outlive the picture. NULL when the picture would be past the limits,
// or memory is out.
Picture *picture_create(const Map *map, const MapSource *source, const char *title,
                        const PictureOptions *options, Error *error);
void picture_free(Picture *picture);

// Draws the route at once and keeps no pointer to it. One with NO_ROUTE shows only its ends.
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

// Finishes the picture, so nothing can be added afterwards. False if memory ran out at any point.
bool picture_encode(Picture *picture, Buffer *out);
