// Lines over the map: routes, trails, the ways that prove a finding, and jumps along links.
#pragma once

#include "write/png/scene.h"

typedef struct {
    Colour colour;
    bool dashed;
    bool thin;
    bool faint;   // a jump that nobody made: under the routes, and with no rim
    bool lanes;   // where it doubles back, the way back runs beside the way there
    double shift; // tiles to the right of the tiles' centres
} LineStyle;

// The steps of a path from `first`, which starts at `from`, up to `last`.
typedef struct {
    Point from;
    size_t first;
    size_t last;
} PathPart;

// Whether a line with so many straight runs turns more tightly than it is wide, and so would blot
// itself out. line_draw_steps() draws such a line in another way.
bool line_is_winding(const Picture *picture, size_t steps, size_t runs);

// Returns where it ends. USE is drawn as a jump.
Point line_draw_steps(Picture *picture, const Path *path, PathPart part, LineStyle style);

// Straight lines from each point to the next.
void line_draw_through(Picture *picture, const Points *points, LineStyle style);

// A dotted arc, the same whichever end it starts from.
void line_draw_jump(Picture *picture, Point from, Point to, LineStyle style);
