#include "read/editors/inspect/doubts.h"

#include "read/editors/inspect/describe.h"
#include "read/editors/inspect/guess.h"
#include "read/editors/paint/regions.h"

#include <math.h>

enum { MOST_LAYERS_LISTED = 8, MOST_LEVELS_SEARCHED = 64, FINER = 4 };

static bool find_wall_in(ThingLegend *legend, const Thing *thing, bool *has_wall)
{
    ThingMeaning found;
    bool done = thing_legend_find(legend, thing, &found);
    *has_wall |= found.is_solid || found.meaning.sides;
    return done;
}

static bool find_wall_in_layer(const Painter *painter, const CellLayer *layer, bool *has_wall)
{
    uint32_t last = 0;
    for (size_t i = layer->chunks.first; i < layer->chunks.end; i++) {
        const Chunk *chunk = &painter->project->chunks.items[i];
        const uint32_t *end = chunk->cells + (size_t)chunk->width * (size_t)chunk->height;
        for (const uint32_t *cell = chunk->cells; cell < end && !*has_wall; cell++) {
            if (!*cell || *cell == last)
                continue;
            Thing thing = thing_of_cell(layer->info, last = *cell);
            if (!find_wall_in(painter->legend, &thing, has_wall))
                return false;
        }
    }
    return true;
}

// One level of a project may well be open ground.
static bool find_wall_elsewhere(const Painter *painter, bool *has_wall)
{
    const Project *project = painter->project;
    bool done = true;
    for (size_t number = 0; number < MIN(project->levels.count, MOST_LEVELS_SEARCHED); number++) {
        const EditorLevel *level = &project->levels.items[number];
        if (level->map == painter->map)
            continue;
        for (size_t i = level->layers.first; done && !*has_wall && i < level->layers.end; i++)
            done = find_wall_in_layer(painter, &project->layers.items[i], has_wall);
        for (size_t i = level->objects.first; done && !*has_wall && i < level->objects.end; i++)
            done = find_wall_in(painter->legend, &project->objects.items[i].thing, has_wall);
    }
    return done;
}

static void write_no_wall(const Painter *painter, Buffer *out)
{
    const LayerInfo *const *layers = painter->scenery_layers.items;
    const char *listed[MOST_LAYERS_LISTED];
    size_t count = 0;
    const char *likeliest = array_last(&painter->scenery_layers)->name;
    buffer_text(out, "no wall was recognised, but the walls might be in the layer");
    for (size_t i = 0; i < painter->scenery_layers.count; i++) {
        if (strcmp(guess_for_layer(layers[i]).text, "wall") == 0)
            likeliest = layers[i]->name;
        size_t same = 0;
        while (same < count && strcmp(listed[same], layers[i]->name) != 0)
            same++;
        if (same == count && count < MOST_LAYERS_LISTED)
            buffer_printf(out, "%s '%.60s'", same ? " or" : "", listed[count++] = layers[i]->name);
    }
    buffer_printf(out,
                  "; say which, as with " SETTING_LEGEND_ENTRY " " SETTING_QUOTED(
                      "layer:%.60s=wall") ", or that there are none, with " SETTING_LEGEND_ENTRY
                                          " other=floor; " SETTING_INSPECT
                                          " lists its layers and names",
                  likeliest);
}

bool doubts_check_ground(const Painter *painter)
{
    Reading *reading = painter->reading;
    Exits *exits = reading->exits;
    if (painter->has_unknown_values || (!painter->has_meaning && !exits->is_joined))
        return describe_failure(painter);
    bool has_wall = exits->has_wall = painter->has_wall;
    if (has_wall || painter->scenery_layers.count == 0 || painter->legend->has_other)
        return true;
    if (!find_wall_elsewhere(painter, &has_wall))
        return false;
    Buffer message = {0};
    if (!has_wall)
        write_no_wall(painter, exits->is_joined ? &exits->doubt : &message);
    return has_wall ||
           (exits->is_joined ? !exits->doubt.failed
                             : reading_fail(reading, place_in(reading, 0, 0), &message));
}

static void note_scenery(const Painter *painter)
{
    Reading *reading = painter->reading;
    size_t tiles = painter->scenery_tiles;
    size_t objects = painter->scenery_objects;
    if (tiles + objects == 0)
        return;
    Buffer what = {0};
    if (tiles)
        buffer_printf(&what, "%zu tile%s%s", tiles, plural(tiles), objects ? " and " : "");
    if (objects) {
        const char *label = thing_label(painter->first_scenery_object);
        buffer_printf(&what, "%zu object%s", objects, plural(objects));
        if (label[0])
            buffer_printf(&what, " (%s%.60s)", objects > 1 ? "such as " : "", label);
    }
    note_at(reading->notes, place_in(reading, 0, 0),
            "%s %s no meaning, and so %s scenery; " SETTING_INSPECT " lists them",
            buffer_string(&what), tiles + objects == 1 ? "has" : "have",
            tiles + objects == 1 ? "is" : "are");
    reading->notes->failed |= what.failed;
    buffer_free(&what);
}

// The ends are points of a map whose tiles are `scale` of this one's.
static bool are_joined(const Map *map, const Points *starts, const Points *goals, Spot scale,
                       bool *joined)
{
    uint32_t count = 0;
    uint32_t *regions = regions_find(map, &count);
    bool *has_start = regions ? memory_zeroed(count + 1, sizeof *has_start) : NULL;
    for (const Points *ends = starts; has_start && ends; ends = ends == starts ? goals : NULL) {
        EACH(const Point, end, ends) {
            Point at = spot_tile((Spot){(end->x + 0.5) * scale.x, (end->y + 0.5) * scale.y});
            uint32_t region = map_contains(map, at) ? regions[map_tile(map, at)] : 0;
            has_start[region] |= region && ends == starts;
            *joined |= ends == goals && has_start[region];
        }
    }
    bool done = has_start != NULL;
    free(has_start);
    free(regions);
    return done;
}

// On the finer grid the walker keeps its size, so that a crack is no way through there either.
static bool are_joined_finely(const Painter *painter, const Points *starts, const Points *goals,
                              int cell, bool *joined)
{
    const Project *project = painter->project;
    Project fine;
    Sketch sketch = {{NULL, &fine, painter->map, painter->legend, TILE_REACH}};
    bool done = project_view(&fine, project, cell) && sketch_paint(&sketch) &&
                reading_build_sides(&sketch.reading) &&
                are_joined(&sketch.map, starts, goals,
                           (Spot){project->tile.x / cell, project->tile.y / cell}, joined);
    sketch_free(&sketch);
    project_free_view(&fine);
    return done;
}

static bool note_coarse_grid(const Painter *painter, const Points *starts, const Points *goals)
{
    enum { MOST_FINE_TILES = 1 << 24 };
    Reading *reading = painter->reading;
    const Map *map = reading->map;
    const ReadOptions *options = reading->options;
    Spot tile = painter->project->tile;
    int cell = (int)ceil(MIN(tile.x, tile.y) / FINER);
    if (!painter->has_loose_wall || !starts->count || !goals->count || options->cell ||
        map_has(map, LINK) || map_has(map, WARP) || map_has(map, PORTAL) ||
        map->width * tile.x / cell * map->height * tile.y / cell > MOST_FINE_TILES)
        return true;
    bool joined = false;
    if (!are_joined(map, starts, goals, (Spot){1, 1}, &joined) || joined)
        return joined;
    if (!are_joined_finely(painter, starts, goals, cell, &joined))
        return false;
    if (joined)
        note_at(
            reading->notes, place_in(reading, 0, 0),
            "the goal is cut off only by the coarseness of the grid, as walls are drawn off it; "
            "try " SETTING_CELL_SIZE " %d",
            cell);
    return true;
}

// Those that were given, or else the map's own.
static bool list_ends(const Locations *given, const Points *own, Points *ends)
{
    size_t count = given && given->count ? given->count : own->count;
    for (size_t i = 0; i < count; i++)
        if (!array_push(ends, given && given->count ? given->items[i].at : own->items[i]))
            return false;
    return true;
}

bool doubts_note_all(const Painter *painter)
{
    note_scenery(painter);
    const Reading *reading = painter->reading;
    Points starts = {0};
    Points goals = {0};
    bool done = list_ends(reading->options->starts, &reading->map->starts, &starts) &&
                list_ends(reading->options->goals, &reading->map->goals, &goals) &&
                note_coarse_grid(painter, &starts, &goals);
    array_free(&starts);
    array_free(&goals);
    return done;
}
