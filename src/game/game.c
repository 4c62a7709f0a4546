#include "game/game.h"

#include "game/pack.h"
#include "game/portals.h"
#include "map/links.h"

bool game_add(Game *game, const char *path, const char *file, const char *inner)
{
    bool is_new = false;
    if (!array_reserve(&game->atlas.parts, 1) || !map_names_add(&game->names, file, inner, &is_new))
        return false;
    if (!is_new)
        return true;
    MapPart *part = &game->atlas.parts.items[game->atlas.parts.count++];
    *part = (MapPart){.path = span_copy(span_of(path)), .file = span_copy(span_of(file))};
    return part->path && part->file;
}

static bool names_a_map(const void *names, Span text)
{
    NamedMap found;
    Error ambiguous;
    // The map that holds it is not known here, so a path counts from where it starts to go down.
    while (span_starts_with(text, "./") || span_starts_with(text, "../"))
        text = span_from(text, text.data[1] == '/' ? 2 : 3);
    (void)map_names_find(names, text, NO_PART, &found, &ambiguous);
    return found.part != NO_PART;
}

bool game_open(Game *game)
{
    size_t count = game->atlas.parts.count;
    game->maps = memory_zeroed(count, sizeof *game->maps);
    game->exits = memory_zeroed(count, sizeof *game->exits);
    if (!game->maps || !game->exits || !map_names_choose(&game->names, &game->atlas))
        return false;
    for (size_t i = 0; i < count; i++)
        game->exits[i] = (Exits){game->atlas.parts.items[i].name, true, names_a_map, &game->names};
    return true;
}

void game_free_pieces(Game *game)
{
    for (size_t i = 0; game->maps && game->exits && i < game->atlas.parts.count; i++) {
        map_free(&game->maps[i]);
        exits_clear(&game->exits[i]);
    }
    free(game->maps);
    free(game->exits);
    game->maps = NULL;
    game->exits = NULL;
}

// Adds those of a part's markers that are not among the packed tiles `except`.
static bool add_markers(const Map *packed, const MapPart *part, const Points *own,
                        const Tiles *except, Points *markers)
{
    EACH(const Point, marker, own) {
        Point at = part_point(part, *marker);
        if (!tiles_contain(except, map_tile(packed, at)) && !array_push(markers, at))
            return false;
    }
    return true;
}

// Maps that are entered by portals often mark where, and call that a start too. So what a portal
// lands on is no start, unless the game has no other. And `spawn`, which games also say of
// monsters, must be the only one, as it must in a lone map.
static bool choose_ends(const Game *game, Map *packed, const Tiles *landed_on)
{
    static const Tiles NONE;
    const Atlas *atlas = &game->atlas;
    size_t marked = 0;
    for (size_t i = 0; i < atlas->parts.count; i++)
        marked += game->maps[i].starts.count;
    Points spawns = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < atlas->parts.count; i++) {
        const MapPart *part = &atlas->parts.items[i];
        ok = add_markers(packed, part, &game->maps[i].starts, marked > 1 ? landed_on : &NONE,
                         game->exits[i].starts_at_spawn ? &spawns : &packed->starts) &&
             add_markers(packed, part, &game->maps[i].goals, &NONE, &packed->goals);
    }
    if (ok && packed->starts.count == 0 && spawns.count == 1)
        ok = array_push(&packed->starts, spawns.items[0]);
    free(spawns.items);
    return ok;
}

// A map's reader cannot judge these alone.
static bool check_walls(const Game *game, Map *packed, Error *error)
{
    const Atlas *atlas = &game->atlas;
    size_t doubted = SIZE_MAX;
    bool has_wall = false;
    for (size_t i = 0; i < atlas->parts.count; i++) {
        const MapPart *part = &atlas->parts.items[i];
        has_wall |= game->exits[i].has_wall;
        doubted = game->exits[i].doubt.count ? MIN(doubted, i) : doubted;
        EACH(const Point, at, &game->exits[i].opened_walls) {
            Tile tile = map_tile(packed, part_point(part, *at));
            if (!map_find(packed, tile, PORTAL))
                packed->tiles[tile] = KIND_WALL;
        }
    }
    if (doubted < SIZE_MAX && !has_wall)
        return fail_at(error, ERROR_INPUT, (Place){atlas->parts.items[doubted].path}, "%s",
                       buffer_string(&game->exits[doubted].doubt));
    return true;
}

static bool pair_links(Map *packed, Error *error)
{
    Point fault = {0};
    if (map_pair_links(packed, &fault, error))
        return true;
    if (error->code)
        (void)error_finish(error, atlas_place(packed->atlas, fault));
    return false;
}

// Only a lone map gives `left_as_floor`.
static bool join(Game *game, Map *packed, size_t *left_as_floor, Error *error)
{
    Crossings crossings = {&game->atlas, &game->names, game->maps, game->exits,
                           left_as_floor != NULL};
    packed->atlas = &game->atlas;
    bool joined = map_names_add_levels(&game->names, &game->atlas) &&
                  pack_lay_out(packed, &game->atlas, game->maps, error) &&
                  portals_follow(&crossings, packed, error) &&
                  pack_paint(packed, &game->atlas, game->maps, crossings.landings, error) &&
                  choose_ends(game, packed, &crossings.landed_on) &&
                  check_walls(game, packed, error) && pair_links(packed, error);
    if (left_as_floor)
        *left_as_floor = crossings.left_as_floor;
    crossings_free(&crossings);
    game_free_pieces(game);
    return joined;
}

bool game_join(Game *game, Map *map, Error *error)
{
    return join(game, map, NULL, error);
}

bool game_check_starts(const Map *map, Error *error)
{
    EACH(const Point, start, &map->starts)
        if (map_is_wall(map, map_tile(map, *start)))
            return fail_at(
                error, ERROR_INPUT, atlas_place(map->atlas, *start),
                "the start at %s is in a wall; move it or the wall, or give " SETTING_START,
                atlas_text(map->atlas, *start).text);
    return true;
}

bool game_join_alone(Game *game, Map *map, MapSource *source, Exits *exits, Notes *notes,
                     Error *error)
{
    MapPart *part = game->atlas.parts.items;
    game->maps[0] = *map;
    game->exits[0] = *exits;
    part->source = *source;
    *map = (Map){0};
    *exits = (Exits){0};

    size_t count = 0;
    bool joined = join(game, map, &count, error);
    if (joined && count > 0)
        note_at(
            notes, (Place){.file = part->path},
            "%zu portal%s to other maps %s read as floor; give those maps too, with " SETTING_JOIN,
            count, plural(count), count == 1 ? "is" : "are");
    *source = part->source;
    part->source = (MapSource){0};
    atlas_drop_parts(&game->atlas);
    map_names_free(&game->names);
    return joined;
}

bool game_find_box(const Game *game, Span name, Box *box, Error *error)
{
    const Atlas *atlas = &game->atlas;
    NamedMap found = {0};
    if (name.size > 0 && !map_names_find(&game->names, name, NO_PART, &found, error))
        return false;
    if (found.part != NO_PART) {
        *box = named_map_box(atlas, found);
        return true;
    }
    Buffer message = {0};
    map_names_write_missing(atlas, name, &message);
    const char *text = buffer_string(&message);
    if (!message.failed)
        error_set(error, ERROR_INPUT, (Place){0}, "%s", text);
    buffer_free(&message);
    return false;
}

bool game_find_box_alone(const Map *map, const MapSource *source, const char *file,
                         const char *inner, Span name, Box *box, bool *found, Error *error)
{
    MapPart part = {.box.high = {map->width - 1, map->height - 1}, .source = *source};
    Atlas atlas = {.parts = {&part, 1}};
    MapNames names = {0};
    NamedMap named = {NO_PART};
    bool ok = map_names_add(&names, file, inner, &(bool){0}) &&
              map_names_add_levels(&names, &atlas) &&
              map_names_find(&names, name, NO_PART, &named, error);
    *found = named.part != NO_PART;
    if (*found)
        *box = named_map_box(&atlas, named);
    map_names_free(&names);
    return ok;
}

void game_free(Game *game)
{
    game_free_pieces(game);
    map_names_free(&game->names);
    atlas_free(&game->atlas);
}
