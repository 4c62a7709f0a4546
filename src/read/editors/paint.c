#include "read/editors/paint.h"

#include "read/editors/legend/references.h"
#include "read/editors/model/raster.h"

// No tile ever has this kind, so it marks those that are still to be painted.
enum { UNPAINTED = KIND_BARE_EDGE };

enum { CACHED_CELLS = 4096, MOST_LOST_OBJECTS_NOTED = 5 };

// What the cells of one id in one layer paint, if that is no more than a byte.
typedef struct {
    uint32_t id;
    uint8_t kind; // UNPAINTED for scenery
    uint8_t is_scenery;
} CellShortcut;

typedef struct {
    Reading *reading;
    const Project *project;
    ThingLegend *legend;
    PaintSummary *summary;
    ObjectRoles roles;
    Raster raster;
    Point shift;             // from the places in the level in hand to those in the map
    CellShortcut *shortcuts; // by id modulo CACHED_CELLS
    size_t lost_objects;

    // The thing in hand.
    const Thing *thing;
    TileSpec spec;
    size_t painted;
    bool touches_door;
} Painter;

// Walls, doors and terrain fill their outline. Anything else stands on one tile.
static bool fills_area(const Meaning *meaning)
{
    Feature feature = meaning->kind.feature;
    return feature == FLOOR ? !meaning->marker : feature >= ONEWAY;
}

static bool is_ground(const TileSpec *spec)
{
    return !spec->marker && (spec->kind.feature == FLOOR || spec->kind.feature == WALL);
}

static void choose_thing(Painter *painter, const Thing *thing, const Meaning *meaning)
{
    painter->thing = thing;
    painter->spec =
        (TileSpec){.kind = meaning->kind, .marker = meaning->marker, .name = meaning->name};
    painter->painted = 0;
}

static uint8_t *row_at(const Painter *painter, int x, int y)
{
    const Map *map = painter->reading->map;
    return &map->tiles[map_tile(map, (Point){x + painter->shift.x, y + painter->shift.y})];
}

static bool paint_tile(Painter *painter, Point at)
{
    Reading *reading = painter->reading;
    const Thing *thing = painter->thing;
    painter->painted++;
    if (!reading_paint(reading, &painter->spec, at))
        return false;
    return !thing || is_ground(&painter->spec) ||
           origins_add_tile(
               &reading->source->origins, at,
               (Origin){thing->layer->level, thing->layer->name, thing->id, thing->line});
}

static bool paint_run(void *context, int y, int first, int last)
{
    Painter *painter = context;
    uint8_t *tiles = row_at(painter, first, y);
    size_t count = (size_t)(last - first) + 1;
    size_t x = 0;
    for (; x < count && !(painter->spec.interned && is_ground(&painter->spec) &&
                          shortcut_of(&painter->spec) != NO_SHORTCUT);
         x++) {
        Point at = {first + (int)x + painter->shift.x, y + painter->shift.y};
        if (tiles[x] == UNPAINTED && !paint_tile(painter, at))
            return false;
    }
    uint8_t kind = (uint8_t)painter->spec.number;
    for (size_t rest = x; rest < count; rest++)
        tiles[rest] = tiles[rest] == UNPAINTED ? kind : tiles[rest];
    return true;
}

static bool find_touching_door(void *context, int y, int first, int last)
{
    Painter *painter = context;
    const Map *map = painter->reading->map;
    Tile start = (Tile)(row_at(painter, first, y) - map->tiles);
    for (Tile tile = start; tile <= start + (Tile)(last - first); tile++)
        for (Direction side = NORTH; side <= NORTHWEST; side += 2)
            painter->touches_door |= is_door(map_kind(map, map_step(map, tile, side)));
    return true;
}

// Doors need kinds of their own only where they touch; that keeps the map's kinds few.
static bool tell_door_apart(Painter *painter, const EditorObject *object)
{
    painter->touches_door = false;
    painter->raster.visit = find_touching_door;
    bool scanned = raster_outline(&painter->raster, &object->outline);
    painter->raster.visit = paint_run;
    size_t index = (size_t)(object - painter->project->objects.items);
    painter->spec.kind.object = (uint32_t)index + 1;
    return scanned;
}

static bool paint_object(Painter *painter, const EditorObject *object)
{
    const ObjectRole *role = references_role(&painter->roles, object);
    PaintSummary *summary = painter->summary;
    summary->has_meaning |= role->has_meaning;
    if (!role->has_meaning) {
        summary->scenery_objects++;
        summary->first_scenery_object = &object->thing;
    }
    if (!role->has_meaning || role->meaning.ignored)
        return true;

    choose_thing(painter, &object->thing, &role->meaning);
    if (is_door(&role->meaning.kind) && !tell_door_apart(painter, object))
        return false;
    bool fills = fills_area(&role->meaning);
    Point centre = raster_centre(&object->outline);
    if ((!fills || role->meaning.marker) && !raster_box(&painter->raster, (Box){centre, centre}))
        return false;
    bool may_be_lost = !is_ground(&painter->spec);
    painter->spec.marker = NO_MARKER;
    if (fills && !raster_outline(&painter->raster, &object->outline))
        return false;

    Reading *reading = painter->reading;
    if (may_be_lost && !painter->painted && painter->lost_objects++ < MOST_LOST_OBJECTS_NOTED)
        note_at(reading->notes, place_in(reading, object->thing.line, 0),
                "%s is left out, as it lies off the map or under another object; move it",
                thing_describe(&object->thing).text);
    return true;
}

// The slow way, for one cell. It leaves a shortcut for the next of that id if it can.
static bool paint_cell(Painter *painter, const CellLayer *layer, uint32_t id, Point cell)
{
    Thing thing = thing_of_cell(layer->info, id);
    ThingMeaning found;
    if (!thing_legend_find(painter->legend, &thing, &found, painter->reading->error))
        return false;
    PaintSummary *summary = painter->summary;
    CellShortcut *shortcut = &painter->shortcuts[id % CACHED_CELLS];
    summary->has_meaning |= found.source != MEANT_BY_NOTHING;
    if (!found.source || found.meaning.ignored) {
        bool is_scenery = !found.source && layer->info->type != LAYER_INT_GRID_SKIN;
        summary->has_unknown_values |= !found.source && layer->info->type == LAYER_INT_GRID;
        summary->scenery_tiles += is_scenery;
        *shortcut = (CellShortcut){id, UNPAINTED, is_scenery};
        return true;
    }

    choose_thing(painter, &thing, &found.meaning);
    if (is_ground(&painter->spec)) {
        if (!reading_intern(painter->reading, &painter->spec))
            return false;
        if (shortcut_of(&painter->spec) != NO_SHORTCUT)
            *shortcut = (CellShortcut){id, (uint8_t)painter->spec.number};
    }
    Box box = raster_cells(layer, (Box){cell, cell});
    if (!fills_area(&found.meaning))
        box.low = box.high = (Point){box.low.x + (box.high.x - box.low.x + 1) / 2,
                                     box.low.y + (box.high.y - box.low.y + 1) / 2};
    return raster_box(&painter->raster, box);
}

// Returns how many cells it has painted: all before the first that has no shortcut.
static size_t apply_shortcuts(Painter *painter, const uint32_t *cells, size_t count, uint8_t *tiles)
{
    const CellShortcut *shortcuts = painter->shortcuts;
    size_t scenery = 0;
    size_t x = 0;
    for (; x < count; x++) {
        // Most layers are mostly empty.
        static const uint32_t EMPTY[8];
        while (x % 8 == 0 && x + 8 < count && memcmp(cells + x, EMPTY, sizeof EMPTY) == 0)
            x += 8;
        CellShortcut shortcut = shortcuts[cells[x] % CACHED_CELLS];
        if (shortcut.id != cells[x])
            break;
        uint8_t is_unpainted = (uint8_t) - (tiles[x] == UNPAINTED);
        tiles[x] ^= (tiles[x] ^ shortcut.kind) & is_unpainted;
        scenery += shortcut.is_scenery;
    }
    painter->summary->scenery_tiles += scenery;
    return x;
}

// For a layer whose cells are the size of tiles.
static bool paint_aligned_chunk(Painter *painter, const CellLayer *layer, const Chunk *chunk)
{
    Box clip = painter->raster.clip;
    Point corner = raster_cells(layer, (Box){chunk->at, chunk->at}).low;
    int end = MIN(chunk->width, clip.high.x + 1 - corner.x);
    int bottom = MIN(chunk->height, clip.high.y + 1 - corner.y);
    for (int y = MAX(0, clip.low.y - corner.y); y < bottom; y++) {
        const uint32_t *cells = chunk->cells + (size_t)y * (size_t)chunk->width;
        for (int x = MAX(0, clip.low.x - corner.x); x < end; x++) {
            x += (int)apply_shortcuts(painter, cells + x, (size_t)(end - x),
                                      row_at(painter, corner.x + x, corner.y + y));
            if (x < end && cells[x] == 0)
                painter->shortcuts[0] = (CellShortcut){0, UNPAINTED};
            else if (x < end && !paint_cell(painter, layer, cells[x],
                                            (Point){chunk->at.x + x, chunk->at.y + y}))
                return false;
        }
    }
    return true;
}

static bool paint_scaled_chunk(Painter *painter, const CellLayer *layer, const Chunk *chunk)
{
    const uint32_t *cell = chunk->cells;
    for (int y = chunk->at.y; y < chunk->at.y + chunk->height; y++)
        for (int x = chunk->at.x; x < chunk->at.x + chunk->width; x++, cell++)
            if (*cell && !paint_cell(painter, layer, *cell, (Point){x, y}))
                return false;
    return true;
}

static bool paint_layer(Painter *painter, const CellLayer *layer)
{
    for (size_t i = 0; i < CACHED_CELLS; i++)
        painter->shortcuts[i] = (CellShortcut){0, UNPAINTED};
    for (size_t i = layer->chunks.end; i-- > layer->chunks.first;) {
        const Chunk *chunk = &painter->project->chunks.items[i];
        if (!(layer->cell_size == 1 ? paint_aligned_chunk : paint_scaled_chunk)(painter, layer,
                                                                                chunk))
            return false;
    }
    return true;
}

// Works in the level's own places from here on, within `clip`, which is given in the map's.
static void enter_level(Painter *painter, const EditorLevel *level, Box clip)
{
    Point first = painter->project->first_tile;
    Point shift = painter->shift = (Point){level->at.x - first.x, level->at.y - first.y};
    painter->raster.clip = (Box){{clip.low.x - shift.x, clip.low.y - shift.y},
                                 {clip.high.x - shift.x, clip.high.y - shift.y}};
}

static Box level_box(const EditorLevel *level)
{
    return (Box){level->at, {level->at.x + level->width - 1, level->at.y + level->height - 1}};
}

static bool clear_run(void *context, int y, int first, int last)
{
    memset(row_at(context, first, y), UNPAINTED, (size_t)(last - first) + 1);
    return true;
}

static bool clear_level(Painter *painter, const EditorLevel *level)
{
    enter_level(painter, level, level_box(level));
    painter->raster.visit = clear_run;
    bool cleared = raster_box(&painter->raster, painter->raster.clip);
    painter->raster.visit = paint_run;
    return cleared &&
           origins_add_level(&painter->reading->source->origins, level_box(level), level->name);
}

// An entity may reach into the next level.
static bool paint_objects(Painter *painter, const EditorLevel *level)
{
    const Map *map = painter->reading->map;
    enter_level(painter, level, (Box){{0, 0}, {map->width - 1, map->height - 1}});
    for (size_t i = level->objects.end; i-- > level->objects.first;)
        if (!paint_object(painter, &painter->project->objects.items[i]))
            return false;
    return true;
}

static bool paint_layers(Painter *painter, const EditorLevel *level)
{
    enter_level(painter, level, level_box(level));
    for (size_t i = level->layers.end; i-- > level->layers.first;)
        if (!paint_layer(painter, &painter->project->layers.items[i]))
            return false;
    return true;
}

static bool paint_other(Painter *painter, const EditorLevel *level)
{
    enter_level(painter, level, level_box(level));
    choose_thing(painter, NULL, &painter->legend->other);
    return raster_box(&painter->raster, painter->raster.clip);
}

bool paint_project(Reading *reading, const Project *project, size_t map, ThingLegend *legend,
                   PaintSummary *summary)
{
    typedef bool Pass(Painter *, const EditorLevel *);
    static Pass *const PASSES[] = {clear_level, paint_objects, paint_layers, paint_other};

    const EditorMap *plan = &project->maps.items[map];
    if (!map_init(reading->map, (size_t)plan->width, (size_t)plan->height, reading->error))
        return false;
    Painter painter = {reading, project, legend, summary};
    painter.raster = (Raster){.visit = paint_run, .context = &painter, .error = reading->error};
    painter.shortcuts = memory_alloc(CACHED_CELLS, sizeof *painter.shortcuts);
    bool done =
        painter.shortcuts && references_follow(&painter.roles, project, map, legend, reading);
    for (size_t pass = 0; pass < LENGTH(PASSES); pass++)
        for (size_t i = plan->levels.first; done && i < plan->levels.end; i++)
            if (project->levels.items[i].map == map)
                done = PASSES[pass](&painter, &project->levels.items[i]);
    if (painter.lost_objects > MOST_LOST_OBJECTS_NOTED)
        note_at(reading->notes, place_in(reading, 0, 0),
                "%zu objects in all are left out like that", painter.lost_objects);
    origins_finish(&reading->source->origins);
    free(painter.shortcuts);
    array_free(&painter.roles);
    return done;
}
