#include "read/editors/paint/ground.h"

enum { SHORTCUTS = 4096 };

// What the cells of one value in one layer paint, if that is no more than a byte.
typedef struct {
    uint32_t cell;
    uint8_t kind; // UNPAINTED for nothing
    uint8_t is_scenery;
} CellShortcut;

// The cells of one value in the layer in hand.
typedef struct {
    Thing thing;
    ThingMeaning is;
    Role *role;            // made when the first of them becomes a piece
    CellShortcut shortcut; // zeroed if there is none
    size_t count;
    bool is_on_wall;
} CellType;

typedef struct {
    uint32_t type;
    Point cell;
} TypedCell;

typedef struct {
    Painter *painter;
    const EditorLevel *level;
    const CellLayer *layer;
    Interner values;
    ARRAY(CellType) types; // by their number in `values`
    ARRAY(TypedCell) late; // whose walls may reach other cells, and so come after all floor
    CellShortcut shortcuts[SHORTCUTS];
} LayerPainter;

static bool is_piece(const Meaning *meaning)
{
    return meaning->marker || (meaning->kind.feature != FLOOR && meaning->kind.feature != WALL);
}

static CellShortcut *shortcut_for(LayerPainter *at, uint32_t cell)
{
    return &at->shortcuts[(cell ^ cell >> 20) % SHORTCUTS];
}

static bool is_scenery(const CellLayer *layer, const ThingMeaning *is)
{
    return !is->source && layer->info->type != LAYER_INT_GRID_SKIN;
}

static bool find_shortcut(LayerPainter *at, uint32_t cell, CellType *type, Piece piece)
{
    const ThingMeaning *is = &type->is;
    if (at->painter->visit || is->meaning.sides || is_piece(&is->meaning) ||
        !layer_is_aligned(at->painter->project, at->layer))
        return true;
    TileSpec spec = {is->meaning.kind, .interned = is->meaning.ignored, .number = UNPAINTED};
    bool is_whole = true;
    if (!reading_intern(at->painter->reading, &spec) ||
        (is->by_shapes && !painter_shapes_fill_cell(at->painter, piece, &type->thing, &is_whole)))
        return false;
    if (is_whole && shortcut_of(&spec) != NO_SHORTCUT)
        type->shortcut = (CellShortcut){cell, (uint8_t)spec.number, is_scenery(at->layer, is)};
    return true;
}

static CellType *find_type(LayerPainter *at, uint32_t cell)
{
    uint32_t number = interner_add_bytes(&at->values, &cell, sizeof cell);
    if (number < at->types.count)
        return &at->types.items[number];
    CellType type = {thing_of_cell(at->layer->info, cell)};
    type.thing.line = at->layer->line;
    return number != NOT_INTERNED &&
                   thing_legend_find(at->painter->legend, &type.thing, &type.is) &&
                   array_push(&at->types, type)
               ? &array_last(&at->types)
               : NULL;
}

// A cell that is a piece has a meaning, so it is not `other`.
static bool add_cell_piece(LayerPainter *at, CellType *type, Piece piece)
{
    Painter *painter = at->painter;
    Arena *arena = &painter->legend->arena;
    if (!type->role) {
        Role role = {arena_copy(arena, &type->thing, sizeof type->thing), NULL, type->is};
        type->role = role.thing ? arena_copy(arena, &role, sizeof role) : NULL;
    }
    piece.role = type->role;
    Figure figure = piece_figure(painter->project, piece);
    if (!piece.role || !painter_cover(painter, &figure, at->level->box))
        return false;
    Map *map = painter->reading->map;
    TileSpec floor = floor_spec(1);
    EACH(const TileRun, run, &painter->cover.runs) {
        for (int x = 0; x < run->count; x++) {
            Point point = point_along(run->first, EAST, x);
            if (map->tiles[map_tile(map, point)] == UNPAINTED &&
                !reading_paint_terrain(painter->reading, &floor, point))
                return false;
        }
    }
    return !box_holds(at->level->box, spot_tile(figure.stands)) ||
           array_push(&painter->pieces, piece);
}

// The limit on work is for shapes that overlap without end, and not for a great many small ones.
static void forgive_cell(Painter *painter)
{
    enum { WORK_OF_A_CELL = 4096 };
    painter->cover.work -= MIN(painter->cover.work, WORK_OF_A_CELL);
}

// The slow way, for one cell. It leaves a shortcut for the next of that value if it can.
static bool paint_cell(LayerPainter *at, uint32_t cell, Point place)
{
    Painter *painter = at->painter;
    CellType *type = find_type(at, cell);
    if (!type)
        return false;
    const ThingMeaning *is = &type->is;
    Piece piece = {NULL, at->level, at->layer, place};
    if (type->count++ == 0 && !find_shortcut(at, cell, type, piece))
        return false;
    if (type->shortcut.cell)
        *shortcut_for(at, cell) = type->shortcut;
    painter->scenery_tiles += is_scenery(at->layer, is);
    forgive_cell(painter);
    TypedCell late = {(uint32_t)(type - at->types.items), place};
    return (!painter->visit || type->is_on_wall ||
            painter_check_for_wall(painter, piece, &type->is_on_wall)) &&
           (!uncovers_walls(&is->meaning) || painter_uncover(painter, piece, &is->meaning)) &&
           (!is_piece(&is->meaning) || add_cell_piece(at, type, piece)) &&
           (!(is->is_solid || is->meaning.sides) || array_push(&at->late, late));
}

// Returns how many cells it has painted: all before the first that has no shortcut.
static size_t apply_shortcuts(LayerPainter *at, const uint32_t *cells, size_t count, Tile first)
{
    const Reading *reading = at->painter->reading;
    uint8_t *tiles = &reading->map->tiles[first];
    Moves *sides = reading->sides ? &reading->sides[first] : NULL;
    size_t scenery = 0;
    size_t x = 0;
    for (; x < count; x++) {
        // Most layers are mostly empty.
        static const uint32_t EMPTY[8];
        while (x % 8 == 0 && x + 8 < count && memcmp(cells + x, EMPTY, sizeof EMPTY) == 0)
            x += 8;
        CellShortcut shortcut = *shortcut_for(at, cells[x]);
        if (shortcut.cell != cells[x])
            break;
        uint8_t paints = (uint8_t) - (shortcut.kind != UNPAINTED);
        tiles[x] ^= (tiles[x] ^ shortcut.kind) & paints;
        if (sides)
            sides[x] &= (Moves)~paints;
        scenery += shortcut.is_scenery;
    }
    at->painter->scenery_tiles += scenery;
    return x;
}

// For a layer whose cells are the size of tiles.
static bool paint_aligned_chunk(LayerPainter *at, const Chunk *chunk)
{
    Box clip = at->level->box;
    Point corner = spot_tile(
        piece_figure(at->painter->project, (Piece){NULL, at->level, at->layer, chunk->at}).stands);
    int end = MIN(chunk->width, clip.high.x + 1 - corner.x);
    int bottom = MIN(chunk->height, clip.high.y + 1 - corner.y);
    for (int y = MAX(0, clip.low.y - corner.y); y < bottom; y++) {
        const uint32_t *cells = chunk->cells + (size_t)y * (size_t)chunk->width;
        for (int x = MAX(0, clip.low.x - corner.x); x < end; x++) {
            Tile first = map_tile(at->painter->reading->map, (Point){corner.x + x, corner.y + y});
            x += (int)apply_shortcuts(at, cells + x, (size_t)(end - x), first);
            if (x < end && cells[x] == 0)
                at->shortcuts[0] = (CellShortcut){0, UNPAINTED};
            else if (x < end && (cells[x] & TILE_ID_MASK) &&
                     !paint_cell(at, cells[x], (Point){chunk->at.x + x, chunk->at.y + y}))
                return false;
        }
    }
    return true;
}

static bool paint_scaled_chunk(LayerPainter *at, const Chunk *chunk)
{
    const uint32_t *cell = chunk->cells;
    for (int y = chunk->at.y; y < chunk->at.y + chunk->height; y++)
        for (int x = chunk->at.x; x < chunk->at.x + chunk->width; x++, cell++)
            if ((*cell & TILE_ID_MASK) && !paint_cell(at, *cell, (Point){x, y}))
                return false;
    return true;
}

// Sums up the layer, and forgets its values.
static bool finish_layer(LayerPainter *at)
{
    Painter *painter = at->painter;
    const LayerInfo *info = at->layer->info;
    bool has_meaning = false;
    for (uint32_t i = 0; i < at->types.count; i++) {
        const CellType *type = &at->types.items[i];
        *shortcut_for(at, *(const uint32_t *)interner_key(&at->values, i)) =
            (CellShortcut){0, UNPAINTED};
        has_meaning |= type->is.source != MEANT_BY_NOTHING;
        painter->has_unknown_values |= !type->is.source && info->type == LAYER_INT_GRID;
        if (painter->visit && !painter->visit(painter->context, &type->thing, &type->is,
                                              type->count, type->is_on_wall))
            return false;
    }
    painter->has_meaning |= has_meaning;
    bool is_bare = !has_meaning && at->types.count > 0 && info->type != LAYER_INT_GRID_SKIN;
    interner_clear(&at->values);
    at->types.count = at->late.count = 0;
    return !is_bare || array_push(&painter->scenery_layers, info);
}

static bool paint_layer(LayerPainter *at)
{
    const Project *project = at->painter->project;
    bool aligned = layer_is_aligned(project, at->layer);
    for (size_t i = at->layer->chunks.first; i < at->layer->chunks.end; i++)
        if (!(aligned ? paint_aligned_chunk : paint_scaled_chunk)(at, &project->chunks.items[i]))
            return false;
    EACH(const TypedCell, late, &at->late) {
        const CellType *type = &at->types.items[late->type];
        forgive_cell(at->painter);
        if (!painter_build_walls(at->painter, (Piece){NULL, at->level, at->layer, late->cell},
                                 &type->thing, &type->is))
            return false;
    }
    return finish_layer(at);
}

static bool paint_layers(Painter *painter, Slice levels)
{
    const Project *project = painter->project;
    LayerPainter *at = memory_zeroed(1, sizeof *at);
    if (!at)
        return false;
    at->painter = painter;
    at->shortcuts[0].kind = UNPAINTED;
    bool done = true;
    for (size_t level = levels.first; done && level < levels.end; level++) {
        at->level = &project->levels.items[level];
        for (size_t i = at->level->layers.first;
             done && at->level->map == painter->map && i < at->level->layers.end; i++) {
            at->layer = &project->layers.items[i];
            done = paint_layer(at);
        }
    }
    interner_free(&at->values);
    array_free(&at->types);
    array_free(&at->late);
    free(at);
    return done;
}

static bool paint_object(Painter *painter, Role *role)
{
    Piece piece = {role, &painter->project->levels.items[role->object->level]};
    const ThingMeaning *is = &role->is;
    if (piece.level->map != painter->map)
        return true;
    painter->has_meaning |= is->source != MEANT_BY_NOTHING;
    if (!is->source && painter->scenery_objects++ == 0)
        painter->first_scenery_object = role->thing;
    bool is_on_wall = false;
    if (painter->visit && !(painter_check_for_wall(painter, piece, &is_on_wall) &&
                            painter->visit(painter->context, role->thing, is, 1, is_on_wall)))
        return false;
    return (!uncovers_walls(&is->meaning) || painter_uncover(painter, piece, &is->meaning)) &&
           (!(is->is_solid || is->meaning.sides) ||
            painter_build_walls(painter, piece, role->thing, is)) &&
           (!is_piece(&is->meaning) || array_push(&painter->pieces, piece));
}

// Doors come last, since a layer of collisions is usually the top one.
static bool paint_objects(Painter *painter)
{
    size_t first_member = painter->project->maps.items[painter->map].members.first;
    Role scenery = {.is.meaning.ignored = true};
    for (int doors = 0; doors <= 1; doors++) {
        for (size_t i = 0; i < painter->roles.count; i++) {
            Role *role = painter->roles.items[i];
            if (!role) {
                scenery.object = painter->project->members.items[first_member + i].object;
                scenery.thing = &scenery.object->thing;
                role = &scenery;
            }
            if (is_door(&role->is.meaning.kind) == doors && !paint_object(painter, role))
                return false;
        }
    }
    return true;
}

static bool clear_level(Reading *reading, const EditorLevel *level)
{
    Box box = level->box;
    for (int y = box.low.y; y <= box.high.y; y++)
        memset(&reading->map->tiles[map_tile(reading->map, (Point){box.low.x, y})], UNPAINTED,
               (size_t)(box.high.x - box.low.x) + 1);
    return origins_add_level(&reading->source->origins, box, level->name);
}

static bool paint_other(Painter *painter)
{
    Reading *reading = painter->reading;
    Map *map = reading->map;
    const Meaning *other = &painter->legend->other;
    TileSpec spec = {other->kind, other->name, .marker = other->marker, .sides = other->sides};
    painter->has_wall |= other->kind.feature == WALL;
    uint8_t *end = map->tiles + map->size;
    uint8_t *at = map->tiles;
    while ((at = memchr(at, UNPAINTED, (size_t)(end - at)))) {
        if (!reading_paint(reading, &spec, map_point(map, (Tile)(at - map->tiles))))
            return false;
        for (uint16_t kind = shortcut_of(&spec); kind != NO_SHORTCUT && at < end; at++)
            *at = *at == UNPAINTED ? (uint8_t)kind : *at;
    }
    // A wall has no sides to block, even if a portal opens it later.
    for (Tile tile = 0; reading->sides && tile < map->size; tile++)
        reading->sides[tile] = map_is_wall(map, tile) ? 0 : reading->sides[tile];
    return true;
}

bool ground_paint(Painter *painter)
{
    Reading *reading = painter->reading;
    const Project *project = painter->project;
    const EditorMap *map = &project->maps.items[painter->map];
    painter->cover.error = reading->error;
    if (!map_init(reading->map, (size_t)map->size.x, (size_t)map->size.y, reading->error))
        return false;
    for (size_t i = map->levels.first; i < map->levels.end; i++)
        if (project->levels.items[i].map == painter->map &&
            !clear_level(reading, &project->levels.items[i]))
            return false;
    return roles_find(&painter->roles, project, painter->map, painter->legend) &&
           (painter->visit ||
            roles_follow_references(&painter->roles, project, painter->map, painter->legend)) &&
           paint_layers(painter, map->levels) && paint_objects(painter) && paint_other(painter);
}

bool sketch_paint(Sketch *sketch)
{
    sketch->reading = *sketch->painter.legend->reading;
    sketch->reading.map = &sketch->map;
    sketch->reading.source = &sketch->source;
    sketch->reading.sides = NULL;
    sketch->painter.reading = &sketch->reading;
    return ground_paint(&sketch->painter);
}

void sketch_free(Sketch *sketch)
{
    painter_free(&sketch->painter);
    free(sketch->reading.sides);
    map_free(&sketch->map);
    map_source_free(&sketch->source);
}
