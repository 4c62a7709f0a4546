// The colour and the short label by which a picture shows each of a map's names.
//
// They depend on the map alone, so a key looks the same in every command's picture.
#pragma once

#include "map/map.h"
#include "write/raster/colour.h"

typedef struct {
    Colour colour;     // a name with a colour or a metal in it looks it
    char label[8];     // the name itself if it is a letter or a short number, else a number
    unsigned features; // a bit for each Feature that has this name
} NameStyle;

typedef struct {
    NameStyle *by_name;
    Name *in_order; // keys, then switches, then links; each sorted by name
    size_t count;
} NameStyles;

// Free the styles even after a failure.
bool name_styles_init(NameStyles *styles, const Map *map);
void name_styles_free(NameStyles *styles);
