// A distance field: the cost from every tile to its nearest goal, or outward from some starts.
//
// Doors judge the walker as it is: it picks up no keys and flips no switch. Links, warps and
// portals are followed. A field is searched once, in time that follows the area found, and can then
// be read in three ways, by any number of threads. False means that memory is out.
#pragma once

#include "search/method.h"

typedef struct {
    const Points *ends; // on the map; those on walls do not count
    bool is_outward;    // the ends are starts, and not goals
    double within;      // a tile this near to an end counts as one
    double range;       // tiles that cost more are left out; INFINITY for none
} FieldRequest;

// One thread's scratch, which holds the last field searched.
typedef struct FieldSearch FieldSearch;
FieldSearch *field_search_new(void);
void field_search_free(FieldSearch *search);

// The index and the walker must stay as they are while the field is read.
bool field_search_run(FieldSearch *search, SearchIndex *index, const Walker *walker,
                      FieldRequest request);

// As a list of the tiles that have a cost, in reading order. `tiles` may hold an earlier one.
typedef struct {
    Point at;
    double cost;
} FieldTile;
typedef ARRAY(FieldTile) FieldTiles;
bool field_list(const FieldSearch *search, FieldTiles *tiles);

// As bands of rows, the last of which may have fewer. A tile with no cost gets INFINITY.
enum { FIELD_BAND_ROWS = 15 };
void field_read_band(const FieldSearch *search, int band, double *costs, size_t stride);

// Or whole, in arrays that are indexed by Tile.
typedef struct {
    double *costs;
    uint8_t *arrows; // the first step to a goal or the last from a start, or FIELD_AT_END
    double greatest; // of the finite costs
    bool is_outward;
    double range;
} Field;
enum { FIELD_AT_END = UINT8_MAX };

// Free the field even after a failure.
bool field_read(const FieldSearch *search, bool with_arrows, Field *field);
void field_free(Field *field);
