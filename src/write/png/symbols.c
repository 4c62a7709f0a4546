#include "write/png/symbols.h"

#include <stdio.h>

enum {
    MOST_BIG_ENDS = 24,
    MOST_BIG_ICONS = 80,
    LEAST_ICON_SIZE = 7,
    MOST_NAMES_IN_FULL = 12,
    MOST_NAMES_EXPLAINED = 128
};

// A tile or an edge that has a name.
typedef struct {
    const Kind *kind;
    Vector centre;
    bool used;
} NamedPlace;
typedef ARRAY(NamedPlace) NamedPlaces;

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

static void add_place(Picture *picture, NamedPlaces *places, NamedPlace place)
{
    if (place.kind->name)
        picture->failed |= !array_push(places, place);
}

// Where icons overhang their tiles, a wide door gets just one.
static bool continues_door(const Picture *picture, Tile tile)
{
    const Map *map = picture->map;
    const Kind *kind = map_kind(map, tile);
    return is_door(kind) && picture->least_symbol > 1.25 * picture->scale &&
           (map_kind(map, map_step(map, tile, WEST)) == kind ||
            map_kind(map, map_step(map, tile, NORTH)) == kind);
}

static void list_named_places(Picture *picture, NamedPlaces *places)
{
    const Map *map = picture->map;
    EACH(const Tile, tile, &picture->fixture_tiles) {
        bool used = scene_markers_at(picture, *tile) & MARKER_USED;
        if (used || !continues_door(picture, *tile))
            add_place(picture, places,
                      (NamedPlace){map_kind(map, *tile),
                                   scene_centre(picture, map_point(map, *tile)), used});
    }
    double half = picture->scale / 2.0;
    for (Tile tile = 0; map->east_edges && map->name_count > 0 && tile < map->size; tile++) {
        const Kind *east = map_edge(map, tile, EAST);
        const Kind *south = map_edge(map, tile, SOUTH);
        if (!east->name && !south->name)
            continue;
        unsigned markers = scene_markers_at(picture, tile);
        Vector centre = scene_centre(picture, map_point(map, tile));
        add_place(picture, places,
                  (NamedPlace){east, {centre.x + half, centre.y}, markers & MARKER_EAST_USED});
        add_place(picture, places,
                  (NamedPlace){south, {centre.x, centre.y + half}, markers & MARKER_SOUTH_USED});
    }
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
            Icon icon = named_icon(picture, place->kind->name, place->kind->feature);
            const char *state = show_state(&icon, place);
            draw_icon(picture, &icon, place->centre, size);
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
    size_t used_count = 0;
    EACH(const NamedPlace, place, places) {
        if (place->used && !used[place->kind->name] && used_count < MOST_NAMES_EXPLAINED) {
            used[place->kind->name] = true;
            used_count++;
        }
    }
    size_t room = MOST_NAMES_EXPLAINED - used_count;
    for (size_t i = 0; i < names->count; i++) {
        Name name = names->in_order[i];
        if (!used[name] && room == 0)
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

static Point marked_point(const Picture *picture, size_t number)
{
    return map_point(picture->map,
                     (Tile)interner_pair(&picture->marked_tiles, (uint32_t)number).wide);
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
        Point at = marked_point(picture, number);
        // An icon that lies on another is smaller, so that both show.
        bool covers = map_kind(picture->map, map_tile(picture->map, at))->name != NO_NAME;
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
    NamedPlaces places = {0};
    list_named_places(picture, &places);
    draw_named_places(picture, &places);
    if (picture->caption.wanted)
        explain_names(picture, &places);
    array_free(&places);
    draw_markers(picture);
}

void symbols_draw_end_centres(Picture *picture)
{
    int scale = picture->scale;
    for (size_t number = 0; number < picture->markers.count; number++) {
        unsigned markers = picture->markers.items[number];
        Point at = marked_point(picture, number);
        Point pixel = {at.x * scale + scale / 2, at.y * scale + scale / 2};
        if (markers & (MARKER_START | MARKER_GOAL))
            canvas_fill(&picture->front, (Box){pixel, pixel},
                        (Pen){markers & MARKER_START ? START_GREEN : GOAL_RED});
    }
}
