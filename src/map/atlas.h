// The atlas of a game: where each of its maps lies in the one Map that they are packed into, and
// the portals between them.
//
// Searches know only the packed Map and its Points. Whatever a user writes or reads is a Location,
// such as town:3,4, and this module turns each into the other. Every function takes NULL for the
// atlas of a lone map, whose Locations are its Points.
#pragma once

#include "base/error.h"
#include "map/source.h"

typedef struct {
    char *name;
    char *path; // as it is given in results: FILE, or FILE#NAME for one of a project's maps
    char *file; // FILE alone
    size_t mirrored_from; // where in the path the name of a file about this map begins
    Box box;              // in the packed map. There is wall all round it
    MapSource source;     // in the part's own coordinates
} MapPart;

// One object, or one patch of touching tiles, that leads somewhere else.
typedef struct {
    Points tiles; // none if other things cover it whole
    Point at;     // the one that stands for it in messages
    Point to;     // where it lands, unless it is broken
    char *target; // the map that it names
    char *fault;  // why it is broken, and the remedy; NULL if it is not
} MapPortal;

typedef struct Atlas {
    ARRAY(MapPart) parts; // in the order given; none for a lone map with portals into itself
    ARRAY(MapPortal) portals;
    const MapPart **by_corner; // the parts in the reading order of their corners
} Atlas;

// Call it once all parts have their names and boxes. The boxes lie in rows, each with one top.
bool atlas_index(Atlas *atlas);

// Keeps only the portals.
void atlas_drop_parts(Atlas *atlas);
void atlas_free(Atlas *atlas);

static inline bool atlas_is_game(const Atlas *atlas)
{
    return atlas && atlas->parts.count > 0;
}

// NULL between the parts, and on a lone map.
const MapPart *atlas_part_at(const Atlas *atlas, Point point);

// From a part's own coordinates to those of the packed map, and back.
static inline Point part_point(const MapPart *part, Point own)
{
    return (Point){own.x + part->box.low.x, own.y + part->box.low.y};
}

static inline Point part_own_point(const MapPart *part, Point point)
{
    return (Point){point.x - part->box.low.x, point.y - part->box.low.y};
}

// Where a point of a part stands in its file.
Place atlas_place(const Atlas *atlas, Point point);

// A tile as users write it: 3,4 on a lone map, town:3,4 in a game, and 1.5m,-2m on a robot's map.
typedef struct {
    Span map; // empty if none is named
    Point at;
    bool in_metres; // in place of `at`
    Metres metres;
} Location;
typedef ARRAY(Location) Locations;

// Takes the whole text or nothing. The numbers may be negative. It points into the text.
bool location_parse(Span text, Location *location);

// A number with an m after it.
bool metres_parse(Span text, double *metres);

// The name, if any, ends in a NUL and belongs to the atlas.
Location atlas_location(const Atlas *atlas, Point point);

typedef struct {
    char text[160];
} LocationText;

// For a "%s".
LocationText atlas_text(const Atlas *atlas, Point point);
