#include "map/links.h"

#include "map/atlas.h"

// Returns what is wrong, or NULL.
static const char *add_end(Partners *partners, Feature feature, Tile tile)
{
    if (feature == WARP) {
        partners->has_warp = true;
    } else if (feature == LANDING) {
        if (partners->landing)
            return "is the second of its name, and a warp leads to just one; rename it";
        partners->landing = tile;
    } else if (feature == LINK) {
        if (partners->ends[1])
            return "is the third of its name, and a link has exactly two ends; give each pair a "
                   "name of its own";
        partners->ends[partners->ends[0] != 0] = tile;
    }
    return NULL;
}

static const char *check_end(const Partners *partners, Feature feature)
{
    if (feature == LINK && !partners->ends[1])
        return "has no other end; add a second link of that name";
    if (feature == WARP && !partners->landing)
        return "leads nowhere; add a landing of that name";
    if (feature == LANDING && !partners->has_warp)
        return "has no warp that leads to it; add a warp of that name";
    return NULL;
}

static bool pair_up(Map *map, const Tiles *fixtures, Point *fault, Error *error)
{
    for (int pass = 0; pass < 2; pass++) {
        EACH(const Tile, tile, fixtures) {
            EACH_KIND(kind, map, map_kind(map, *tile)) {
                if (!is_link_end(kind, *tile))
                    continue;
                Partners *partners = &map->partners.items[kind->name];
                const char *problem = pass == 0 ? add_end(partners, kind->feature, *tile)
                                                : check_end(partners, kind->feature);
                if (!problem)
                    continue;
                const char *noun = kind->feature == WARP ? "warp" : "landing";
                *fault = map_point(map, *tile);
                return fail(error, ERROR_INPUT, "the %s '%s' at %s %s",
                            kind->feature == LINK ? "link" : noun, map_name(map, kind->name),
                            atlas_text(map->atlas, *fault).text, problem);
            }
        }
    }
    return true;
}

bool map_pair_links(Map *map, Point *fault, Error *error)
{
    map->partners.count = 0;
    if (!map_has(map, LINK) && !map_has(map, WARP) && !map_has(map, LANDING))
        return true;
    for (int name = 0; name <= map->name_count; name++)
        if (!array_push(&map->partners, (Partners){0}))
            return false;
    Tiles fixtures = {0};
    bool ok = map_list_fixtures(map, &fixtures) && pair_up(map, &fixtures, fault, error);
    free(fixtures.items);
    return ok;
}
