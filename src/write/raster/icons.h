// The symbols in pictures. Each has its own shape, so that none is told by colour alone.
#pragma once

#include "write/raster/canvas.h"

typedef enum {
    ICON_NONE,
    ICON_VIA,
    ICON_SPOT,
    ICON_STOP,
    ICON_GOAL,
    ICON_START,
    ICON_KEY,
    ICON_LOCK,
    ICON_OPEN_LOCK,
    ICON_SWITCH,
    ICON_GATE,
    ICON_OPEN_GATE,
    ICON_LINK,
    ICON_WARP,
    ICON_LANDING,
    ICON_PORTAL,
    ICON_ONEWAY,
} IconShape;

typedef struct {
    IconShape shape;
    Colour colour;
    const char *label; // on its body; may be NULL
    char badge[16];    // at its corner; may be empty
    bool badge_lit;
    Direction way; // of ICON_ONEWAY
} Icon;

// `size` is in pixels across. A white rim sets the icon off from what is behind it.
void icon_draw(Canvas *canvas, const Icon *icon, Vector centre, double size);
