#include "game/portals.h"

#include "base/number.h"
#include "game/pack.h"
#include "map/clusters.h"

#include <math.h>

typedef struct {
    Crossings *crossings;
    const Map *packed;
    Error *error;

    // The portal in hand.
    const Exit *exit;
    NamedMap target;
    Points spot; // what it lands on, in the target's part
    Buffer fault;
} Follower;

// "X,Y" or "X,Y px". Editors write whole numbers as 3.0.
static bool parse_coordinates(Span place, Scale *at, bool *in_pixels)
{
    *in_pixels = span_ends_with_any_case(place, "px");
    place.size -= *in_pixels ? strlen("px") : 0;
    Span x = span_next_word(&place, ",");
    return number_parse(span_trim(x), '.', &at->x) &&
           number_parse(span_trim(span_from(place, 1)), '.', &at->y);
}

// From the editor's tiles or pixels to the map's tiles, along one axis.
static int to_tile(double place, bool in_pixels, double tile_pixels, int first, double scale)
{
    double tiles = in_pixels ? place / (tile_pixels != 0 ? tile_pixels : 1) : floor(place) + 0.5;
    return (int)fmax(-MAX_SIDE, fmin(MAX_SIDE, floor((tiles - first) * (scale != 0 ? scale : 1))));
}

static const char *target_name(const Follower *follower)
{
    NamedMap target = follower->target;
    return target.level ? target.level : follower->crossings->atlas->parts.items[target.part].name;
}

static bool find_by_coordinates(Follower *follower, Scale place, bool in_pixels)
{
    const Atlas *atlas = follower->crossings->atlas;
    const Exits *far = &follower->crossings->exits[follower->target.part];
    Point first = follower->target.level ? (Point){0} : far->first_tile;
    Point at = {to_tile(place.x, in_pixels, far->tile_pixels.x, first.x, far->editor_tile.x),
                to_tile(place.y, in_pixels, far->tile_pixels.y, first.y, far->editor_tile.y)};
    Box box = named_map_box(atlas, follower->target);
    Point size = {box.high.x - box.low.x + 1, box.high.y - box.low.y + 1};
    Point corner = follower->target.level ? follower->target.box.low : (Point){0};
    if (at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y)
        return array_push(&follower->spot, (Point){corner.x + at.x, corner.y + at.y});
    buffer_printf(&follower->fault,
                  "%.60s is off the map %s, which is %d by %d tiles; correct the place",
                  follower->exit->place, target_name(follower), size.x, size.y);
    return true;
}

static bool find_by_name(Follower *follower)
{
    const Exits *far = &follower->crossings->exits[follower->target.part];
    const char *place = follower->exit->place;
    Point first;
    const char *nearest = NULL;
    bool ok = true;
    if (far->finder.find)
        ok = far->finder.find(far->finder.context, place, follower->target.level, &follower->spot,
                              &nearest, follower->error);
    else if (exits_find_symbol(far, span_of(place), &first))
        ok = array_push(&follower->spot, first);
    if (!ok || follower->spot.count > 0)
        return ok;
    buffer_printf(&follower->fault, "the map %s has no '%.150s' to land on; ",
                  target_name(follower), place);
    if (nearest)
        buffer_printf(&follower->fault, "did you mean '%.60s'?", nearest);
    else
        buffer_text(&follower->fault, "add it there, or correct the place");
    return true;
}

// On the first free tile of the spot.
static bool land(Follower *follower, Tile *landing)
{
    const Crossings *crossings = follower->crossings;
    const MapPart *part = &crossings->atlas->parts.items[follower->target.part];
    const Map *far = &crossings->maps[follower->target.part];
    EACH(const Point, at, &follower->spot) {
        Tile tile = map_tile(follower->packed, part_point(part, *at));
        if (!*landing && !map_is_wall(far, map_tile(far, *at)))
            *landing = tile;
        if (!array_push(&follower->crossings->landed_on, tile))
            return false;
    }
    if (!*landing && follower->spot.count > 0)
        buffer_printf(&follower->fault,
                      "it lands in a wall at %s:%d,%d; move the landing, or the wall", part->name,
                      follower->spot.items->x, follower->spot.items->y);
    return true;
}

// Sets the landing, or else the fault.
static bool follow(Follower *follower, uint32_t part, Tile *landing)
{
    const Crossings *crossings = follower->crossings;
    Span map = span_of(follower->exit->map);
    follower->spot.count = follower->fault.count = 0;
    *landing = 0;
    if (!map_names_find(crossings->names, map, part, &follower->target, follower->error))
        return false;
    if (follower->target.part == NO_PART) {
        if (follower->crossings->is_alone)
            *landing = PORTAL_IS_FLOOR;
        else
            map_names_write_missing(crossings->atlas, map, &follower->fault);
        return true;
    }
    Scale place;
    bool in_pixels;
    return (parse_coordinates(span_of(follower->exit->place), &place, &in_pixels)
                ? find_by_coordinates(follower, place, in_pixels)
                : find_by_name(follower)) &&
           land(follower, landing);
}

static bool list_portal(Follower *follower, uint32_t number, const Tile *tiles, size_t count,
                        Tile landing)
{
    Atlas *atlas = follower->crossings->atlas;
    const MapPart *part = &atlas->parts.items[number];
    const Map *map = &follower->crossings->maps[number];
    if (landing == PORTAL_IS_FLOOR) {
        follower->crossings->left_as_floor++;
        return true;
    }
    if (!array_push(&atlas->portals, (MapPortal){0}))
        return false;
    MapPortal *portal = &array_last(&atlas->portals);
    for (size_t i = 0; i < count; i++)
        if (!array_push(&portal->tiles, part_point(part, map_point(map, tiles[i]))))
            return false;
    bool has_own_place = follower->exit->is_object || count == 0;
    portal->at = has_own_place ? part_point(part, follower->exit->at) : portal->tiles.items[0];
    portal->to = map_point(follower->packed, landing);
    bool has_target = follower->target.part != NO_PART;
    portal->target = span_copy(
        span_of(has_target ? atlas->parts.items[follower->target.part].name : follower->exit->map));
    portal->fault = landing ? NULL : span_copy(buffer_span(&follower->fault));
    return portal->target && (landing || portal->fault) && !follower->fault.failed;
}

static bool list_portals(Follower *follower, uint32_t part, const Tiles *tiles, Tile landing)
{
    if (follower->exit->is_object || (tiles->count == 0 && follower->exit->under))
        return list_portal(follower, part, tiles->items, tiles->count, landing);
    Clusters patches;
    bool ok = clusters_init(&patches, &follower->crossings->maps[part], tiles, TOUCH_BY_CORNER);
    for (size_t i = 0; ok && i < patches.count; i++)
        ok = list_portal(follower, part, patches.tiles.items + patches.first[i],
                         patches.first[i + 1] - patches.first[i], landing);
    clusters_free(&patches);
    return ok;
}

// A portal that has no tile left is broken, unless the one over it does its job.
static void check_hidden(Follower *follower, uint32_t part, Tile *landing)
{
    const Crossings *crossings = follower->crossings;
    const Tiles *earlier = &crossings->landings[part];
    size_t upper = follower->exit->under - 1;
    if (!*landing || *landing == PORTAL_IS_FLOOR || upper >= earlier->count ||
        earlier->items[upper] == *landing)
        return;
    const Exit *other = &crossings->exits[part].list.items[upper];
    buffer_printf(&follower->fault,
                  "a tile leads to only one place, and this one has portals both to %.60s at %.60s "
                  "and to %.60s at %.60s; move one of them",
                  follower->exit->map, follower->exit->place, other->map, other->place);
    *landing = 0;
}

// Gives each of a map's exits the set of tiles that carry it.
static bool find_tiles(const Map *map, Tiles *by_exit)
{
    Tiles fixtures = {0};
    bool ok = map_list_fixtures(map, &fixtures);
    EACH(const Tile, tile, &fixtures) {
        const Kind *portal = map_find(map, *tile, PORTAL);
        ok = ok && (!portal || array_push(&by_exit[portal->object - 1], *tile));
    }
    free(fixtures.items);
    return ok;
}

static bool follow_part(Follower *follower, uint32_t part)
{
    const Crossings *crossings = follower->crossings;
    const Exits *exits = &crossings->exits[part];
    if (exits->list.count == 0)
        return true;
    Tiles *tiles = memory_zeroed(exits->list.count, sizeof *tiles);
    bool ok = tiles && find_tiles(&crossings->maps[part], tiles);
    for (size_t i = 0; ok && i < exits->list.count; i++) {
        follower->exit = &exits->list.items[i];
        Tile landing;
        ok = follow(follower, part, &landing);
        if (ok && tiles[i].count == 0)
            check_hidden(follower, part, &landing);
        ok = ok && array_push(&follower->crossings->landings[part], landing) &&
             list_portals(follower, part, &tiles[i], landing);
        if (!ok && follower->error->code) {
            Point at = part_point(&crossings->atlas->parts.items[part], exits->list.items[i].at);
            (void)error_finish(follower->error, atlas_place(crossings->atlas, at));
        }
    }
    for (size_t i = 0; tiles && i < exits->list.count; i++)
        free(tiles[i].items);
    free(tiles);
    return ok;
}

bool portals_follow(Crossings *crossings, const Map *packed, Error *error)
{
    Follower follower = {crossings, packed, error};
    crossings->landings = memory_zeroed(crossings->atlas->parts.count, sizeof(Tiles));
    bool ok = crossings->landings != NULL;
    for (uint32_t part = 0; ok && part < crossings->atlas->parts.count; part++)
        ok = follow_part(&follower, part);
    tiles_make_set(&crossings->landed_on);
    free(follower.spot.items);
    buffer_free(&follower.fault);
    return ok;
}

void crossings_free(Crossings *crossings)
{
    for (size_t i = 0; crossings->landings && i < crossings->atlas->parts.count; i++)
        free(crossings->landings[i].items);
    free(crossings->landings);
    free(crossings->landed_on.items);
}
