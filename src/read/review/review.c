#include "read/review/review.h"

#include "read/review/advice.h"
#include "read/review/guess.h"

// What one ring of tiles holds, at some depth from the edge of the map.
typedef struct {
    size_t tiles;
    size_t walls;
    size_t doors;
    size_t gaps; // runs of other tiles that follow a wall
} Ring;

static Ring survey_ring(const Map *map, int depth)
{
    Ring ring = {0};
    int lengths[] = {map->width - 1 - 2 * depth, map->height - 1 - 2 * depth};
    if (lengths[0] < 2 || lengths[1] < 2)
        return ring;
    Tile tile = map_tile(map, (Point){depth, depth});
    for (int side = 0; side < 4; side++) {
        for (int i = 0; i < lengths[side % 2]; i++, ring.tiles++) {
            bool after_wall = map_is_wall(map, tile);
            tile = map_step(map, tile, turned(EAST, 2 * side));
            ring.walls += map_is_wall(map, tile);
            ring.doors += map_kind(map, tile)->feature == DOOR;
            ring.gaps += after_wall && !map_is_wall(map, tile);
        }
    }
    return ring;
}

bool doubts_need_census(const Reading *reading)
{
    unsigned named = 0;
    unsigned built_in = 0;
    EACH(const TileSpec, spec, &reading->symbols.specs)
        if (spec->interned && spec->marker)
            *(spec->entry->scope == SCOPE_BUILT_IN ? &built_in : &named) |= 1U << spec->marker;
    if (named & built_in)
        return true;
    if (reading->clues.starts_with_one && reading->clues.has_other_floor)
        return true;
    Ring border = map_has(reading->map, DOOR) ? survey_ring(reading->map, 0) : (Ring){0};
    return 2 * border.doors > border.tiles;
}

static void note_with_options(Reading *reading, const Census *census, Place place, Buffer *text)
{
    advice_write_options(census, text);
    note_at(reading->notes, place, "%s", buffer_string(text));
    reading->notes->failed |= text->failed;
    buffer_free(text);
}

// Notes one symbol, and offers a meaning for it alone.
static void note_symbol(Reading *reading, CensusItem *item, const char *doubt, const char *meaning)
{
    Buffer text = {0};
    buffer_printf(&text, "'%s' %s, use", item->text, doubt);
    item->guess = meaning;
    note_with_options(reading, &(Census){.items = {item, 1}},
                      place_in(reading, item->line, item->column), &text);
}

static void doubt_symbols(Reading *reading, Census *census)
{
    CensusItem *outer = guess_outer_wall(census);
    if (outer)
        note_symbol(reading, outer,
                    outer->meaning.kind.feature == DOOR
                        ? "fills the border but is read as a door; if it is the wall"
                        : "fills the border but is read as floor of cost 1; if it is the wall",
                    "wall");
    bool named[] = {[START_MARKER] = false, [GOAL_MARKER] = false};
    EACH(const CensusItem, item, &census->items)
        named[item->meaning.marker] |= item->source == BY_NAME;
    EACH(CensusItem, item, &census->items) {
        Marker marker = item->meaning.marker;
        if (marker && named[marker] && item->source == BY_DEFAULT)
            note_symbol(reading, item,
                        marker == START_MARKER ? "is still a start, as well as the one that the "
                                                 "legend names; if it should not be"
                                               : "is still a goal, as well as the one that the "
                                                 "legend names; if it should not be",
                        "floor");
    }
}

bool review(Reading *reading, Census *census)
{
    census_sort(census);
    doubt_symbols(reading, census);
    return true;
}
