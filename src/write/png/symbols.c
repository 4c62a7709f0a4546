// The icons in front of the routes: keys, locks, switches, gates, links, portals and markers.
#include "base/number.h"
#include "write/png/scene.h"

#include <stdio.h>

enum {
    MOST_BIG_ENDS = 24,
    MOST_BIG_ICONS = 80,
    LEAST_ICON_SIZE = 7,
    MOST_NAMES_IN_FULL = 12,
    MOST_NAMES_EXPLAINED = 128
};

// What has an icon: something on a tile or an edge, or an object that covers several.
typedef struct {
    const Kind *kind;
    Vector centre;
    bool used;
    int tiles;
    int position; // among the things that share its first tile
    int sharing;
} NamedPlace;
typedef ARRAY(NamedPlace) NamedPlaces;

typedef struct {
    NamedPlaces places;
    Interner objects;
    ARRAY(size_t) object_places;
} PlaceList;

// A crowd of icons shares the area that a few would get.
static double least_size(const Picture *picture, size_t count, size_t few)
{
    return picture->least_symbol / sqrt(MAX((double)count / (double)few, 1));
}

static void draw_icon(Picture *picture, const Icon *icon, Vector centre, double size)
{
    icon_draw(&picture->front, icon, centre, size);
    if (picture->callouts.count > 0)
        picture->failed |=
            !array_push(&picture->icon_places, (Rectangle){centre, {size / 2, size / 2}});
}

static bool has_icon(const Kind *kind)
{
    return kind->name || kind->feature == PORTAL;
}

// An object has one icon, in the middle of its tiles.
static bool add_place(PlaceList *list, NamedPlace place)
{
    const Kind *kind = place.kind;
    Pair object = {(uint64_t)kind->object << 32 | kind->name, kind->feature};
    uint32_t number = kind->object ? interner_add(&list->objects, object) : 0;
    if (!kind->object || number == list->object_places.count)
        return (!kind->object || array_push(&list->object_places, list->places.count)) &&
               array_push(&list->places, place);
    if (number == NOT_INTERNED || list->object_places.items[number] >= list->places.count)
        return false;
    NamedPlace *whole = &list->places.items[list->object_places.items[number]];
    whole->centre =
        vector_plus(whole->centre, vector_minus(place.centre, whole->centre), 1.0 / ++whole->tiles);
    whole->used |= place.used;
    return true;
}

static void add_places(Picture *picture, PlaceList *list, const Kind *first, Vector centre,
                       bool used)
{
    int sharing = 0;
    EACH_KIND(kind, picture->map, first)
        sharing += has_icon(kind);
    int position = 0;
    EACH_KIND(kind, picture->map, first)
        if (has_icon(kind) && !picture->failed)
            picture->failed =
                !add_place(list, (NamedPlace){kind, centre, used, 1, position++, sharing});
}

// Where icons overhang their tiles, a wide door gets just one.
static bool continues_door(const Picture *picture, Tile tile)
{
    const Map *map = picture->map;
    const Kind *kind = map_kind(map, tile);
    return is_door(kind) && !kind->object && !kind->also &&
           picture->least_symbol > 1.25 * picture->scale &&
           (map_kind(map, map_step(map, tile, WEST)) == kind ||
            map_kind(map, map_step(map, tile, NORTH)) == kind);
}

static void list_edge_places(Picture *picture, const Panel *panel, PlaceList *list)
{
    const Map *map = picture->map;
    double half = picture->scale / 2.0;
    for (int y = panel->tiles.low.y - 1; y <= panel->tiles.high.y; y++) {
        for (int x = panel->tiles.low.x - 1; x <= panel->tiles.high.x; x++) {
            Tile tile = map_tile(map, (Point){x, y});
            const Kind *east = map_edge(map, tile, EAST);
            const Kind *south = map_edge(map, tile, SOUTH);
            if (!is_door(east) && !is_door(south))
                continue;
            unsigned markers = scene_markers_at(picture, tile);
            Vector centre = panel_centre(picture, panel, (Point){x, y});
            add_places(picture, list, east, (Vector){centre.x + half, centre.y},
                       markers & MARKER_EAST_USED);
            add_places(picture, list, south, (Vector){centre.x, centre.y + half},
                       markers & MARKER_SOUTH_USED);
        }
    }
}

static NamedPlaces list_named_places(Picture *picture)
{
    const Map *map = picture->map;
    PlaceList list = {0};
    EACH(const Tile, tile, &picture->fixture_tiles) {
        Point at = map_point(map, *tile);
        bool used = scene_markers_at(picture, *tile) & MARKER_USED;
        if (scene_panel(picture, at) && (used || !continues_door(picture, *tile)))
            add_places(picture, &list, map_kind(map, *tile), scene_centre(picture, at), used);
    }
    EACH(const Panel, panel, &picture->panels)
        if (map->east_edges && map->name_count > 0)
            list_edge_places(picture, panel, &list);
    interner_free(&list.objects);
    array_free(&list.object_places);
    return list.places;
}

static Icon named_icon(const Picture *picture, Name name, Feature feature)
{
    static const IconShape SHAPES[] = {
        [KEY] = ICON_KEY,         [SWITCH] = ICON_SWITCH, [LINK] = ICON_LINK, [WARP] = ICON_WARP,
        [LANDING] = ICON_LANDING, [GATE] = ICON_GATE,     [LOCK] = ICON_LOCK};
    const NameStyle *style = &picture->names.by_name[name];
    return (Icon){SHAPES[feature], style->colour, style->label};
}

// Returns what the caption is to say of any icon that looks like this, or NULL if its name is
// enough.
static const char *show_state(Icon *icon, const NamedPlace *place)
{
    const Kind *kind = place->kind;
    if (kind->feature == GATE && kind->open) {
        icon->shape = ICON_OPEN_GATE;
        return "gate that starts open";
    }
    if (kind->feature != LOCK)
        return NULL;
    icon->shape = place->used ? ICON_OPEN_LOCK : ICON_LOCK;
    if (kind->count == NEEDS_ALL) {
        (void)snprintf(icon->badge, sizeof icon->badge, "all");
        return "needs all its keys";
    }
    if (kind->spends) {
        (void)snprintf(icon->badge, sizeof icon->badge, "-%u", MAX(kind->count, 1));
        icon->badge_lit = place->used;
        return place->used ? "keys spent here" : "uses up keys";
    }
    if (kind->count > 1) {
        (void)snprintf(icon->badge, sizeof icon->badge, "×%u", kind->count);
        return "needs that many keys";
    }
    return place->used ? "unlocked on the way" : NULL;
}

static void explain_icon(Picture *picture, Icon icon, const char *text)
{
    Sample sample = {.icons = {icon}};
    (void)snprintf(sample.text, sizeof sample.text, "%s", text);
    scene_explain(picture, sample);
}

// A portal has the number of the map that it leads to. The key names that map if it is not shown.
static void draw_portal(Picture *picture, const Kind *portal, Vector centre, double size)
{
    const Atlas *atlas = picture->map->atlas;
    Point arrival = map_point(picture->map, portal->arrival);
    const MapPart *part = portal->arrival ? atlas_part_at(atlas, arrival) : NULL;
    NumberText number = number_text(part ? (double)(part - atlas->parts.items + 1) : 0);
    Icon icon = {ICON_PORTAL, scene_kind_colour(picture, portal)};
    explain_icon(picture, icon,
                 !portal->arrival ? "broken portal"
                 : part           ? "portal to the map of that number"
                                  : "portal");
    icon.label = part ? number.text : portal->arrival ? NULL : "!";
    draw_icon(picture, &icon, centre, size);
    if (part && !scene_panel(picture, arrival)) {
        Sample sample = {.icons = {{ICON_PORTAL, icon.colour}}};
        (void)snprintf(sample.label, sizeof sample.label, "%.7s", number.text);
        (void)snprintf(sample.text, sizeof sample.text, "to %s", part->name);
        scene_explain(picture, sample);
    }
}

static void draw_named_places(Picture *picture, const NamedPlaces *places)
{
    size_t used_count = 0;
    EACH(const NamedPlace, place, places)
        used_count += place->used;
    // Small tiles get icons that overhang them, and large ones leave room for the route.
    double fitting = MIN(1.25 * picture->scale, MAX(0.55 * picture->scale, 38));
    for (int used = 0; used < 2; used++) {
        double size =
            MAX(fitting, least_size(picture, used ? used_count : places->count, MOST_BIG_ICONS));
        EACH(const NamedPlace, place, places) {
            if (place->used != used || size < LEAST_ICON_SIZE)
                continue;
            // Things that share a tile stand in a slanting row, a little smaller.
            double own_size = place->sharing > 1 ? 0.8 * size : size;
            Vector centre =
                vector_plus(place->centre, (Vector){1, -0.5},
                            (place->position - (place->sharing - 1) / 2.0) * 0.55 * size);
            if (place->kind->feature == PORTAL) {
                draw_portal(picture, place->kind, centre, own_size);
                continue;
            }
            Icon icon = named_icon(picture, place->kind->name, place->kind->feature);
            const char *state = show_state(&icon, place);
            draw_icon(picture, &icon, centre, own_size);
            icon.colour = STONE;
            icon.label = NULL;
            if (state)
                explain_icon(picture, icon, state);
        }
    }
}

// "gold key and lock", with the icon of each that the map has. Among many names, `briefly` gives
// just "gold" and the first icon.
static void explain_name(Picture *picture, Name name, bool briefly)
{
    static const Feature PAIRS[][2] = {{KEY, LOCK}, {SWITCH, GATE}, {LINK, FLOOR}, {WARP, LANDING}};
    static const char *const WORDS[] = {
        [KEY] = "key",   [LOCK] = "lock", [SWITCH] = "switch",  [GATE] = "gate",
        [LINK] = "link", [WARP] = "warp", [LANDING] = "landing"};
    for (size_t i = 0; i < LENGTH(PAIRS); i++) {
        Sample sample = {.tabulated = briefly};
        char *end = stpcpy(sample.text, map_name(picture->map, name));
        size_t count = 0;
        for (size_t j = 0; j < 2 && !(briefly && count > 0); j++) {
            if (!(picture->names.by_name[name].features >> PAIRS[i][j] & 1))
                continue;
            if (!briefly)
                end = stpcpy(stpcpy(end, count ? " and " : " "), WORDS[PAIRS[i][j]]);
            sample.icons[count++] = named_icon(picture, name, PAIRS[i][j]);
        }
        if (count > 0)
            scene_explain(picture, sample);
    }
}

// Where there is no room for all, the names that a route uses are chosen first.
static void explain_names(Picture *picture, const NamedPlaces *places)
{
    const NameStyles *names = &picture->names;
    bool used[MAX_NAMES + 1] = {0};
    bool shown[MAX_NAMES + 1] = {0};
    size_t used_count = 0;
    EACH(const NamedPlace, place, places) {
        shown[place->kind->name] = true;
        if (place->used && place->kind->name && !used[place->kind->name] &&
            used_count < MOST_NAMES_EXPLAINED) {
            used[place->kind->name] = true;
            used_count++;
        }
    }
    size_t room = MOST_NAMES_EXPLAINED - used_count;
    for (size_t i = 0; i < names->count; i++) {
        Name name = names->in_order[i];
        if (!shown[name] || (!used[name] && room == 0))
            continue;
        room -= !used[name];
        explain_name(picture, name, names->count > MOST_NAMES_IN_FULL);
    }
    if (names->count > MOST_NAMES_EXPLAINED) {
        Sample rest = {0};
        (void)snprintf(rest.text, sizeof rest.text, "and %zu more, numbered in order of name",
                       names->count - MOST_NAMES_EXPLAINED);
        scene_explain(picture, rest);
    }
}

static void draw_markers(Picture *picture)
{
    static const struct {
        TileMarker marker;
        Icon icon;
    } ICONS[] = {{MARKER_VIA, {ICON_VIA, DARK}},
                 {MARKER_SPOT, {ICON_SPOT, DARK}},
                 {MARKER_STOP, {ICON_STOP, DARK}},
                 {MARKER_GOAL, {ICON_GOAL, GOAL_RED}},
                 {MARKER_START, {ICON_START, START_GREEN}}};
    size_t end_count = 0;
    EACH(const uint8_t, markers, &picture->markers)
        end_count += (*markers & (MARKER_START | MARKER_GOAL)) != 0;
    double least = MAX(least_size(picture, end_count, MOST_BIG_ENDS), picture->least_symbol / 6);
    // On large tiles an icon need not fill its tile.
    double size = MAX(picture->scale, least);
    size = MIN(size * 1.1, MAX(0.6 * size, MAX(44, least)));
    for (size_t number = 0; number < picture->markers.count; number++) {
        Point at = scene_marked_point(picture, number);
        if (!scene_panel(picture, at))
            continue;
        // An icon that lies on another is smaller, so that both show.
        bool covers = has_icon(map_kind(picture->map, map_tile(picture->map, at)));
        for (size_t i = 0; i < LENGTH(ICONS); i++) {
            if (picture->markers.items[number] & ICONS[i].marker) {
                draw_icon(picture, &ICONS[i].icon, scene_centre(picture, at),
                          covers ? 0.55 * size : size);
                covers = true;
            }
        }
    }
}

void symbols_draw(Picture *picture)
{
    NamedPlaces places = list_named_places(picture);
    draw_named_places(picture, &places);
    if (picture->caption.wanted)
        explain_names(picture, &places);
    array_free(&places);
    draw_markers(picture);
}

void symbols_draw_end_centres(Picture *picture)
{
    for (size_t number = 0; number < picture->markers.count; number++) {
        unsigned markers = picture->markers.items[number];
        Point at = scene_marked_point(picture, number);
        if (!(markers & (MARKER_START | MARKER_GOAL)) || !scene_panel(picture, at))
            continue;
        Vector centre = scene_centre(picture, at);
        Point pixel = {(int)centre.x, (int)centre.y};
        canvas_fill(&picture->front, (Box){pixel, pixel},
                    (Pen){markers & MARKER_START ? START_GREEN : GOAL_RED});
    }
}
