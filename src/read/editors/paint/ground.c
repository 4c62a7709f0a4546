#include "read/editors/paint/ground.h"

#include <math.h>

// No tile ever has this kind, so it marks those on which nothing has a meaning yet.
enum { UNPAINTED = KIND_BARE_EDGE };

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

static bool is_aligned(const Project *project, const CellLayer *layer)
{
    return layer->info->cell.x == project->tile.x && layer->info->cell.y == project->tile.y;
}

// A layer that is only shifted off the grid moves to the nearest tile.
Figure piece_figure(const Project *project, Piece piece)
{
    Figure figure =
        piece.layer ? figure_of_cell(piece.layer, piece.cell) : piece.role->object->figure;
    Transform to_tiles = project_to_tiles(project, piece.level);
    figure.placing = transform_then(figure.placing, to_tiles);
    figure.stands = transform_apply(to_tiles, figure.stands);
    if (piece.layer && is_aligned(project, piece.layer)) {
        Point tile = spot_tile(figure.stands);
        figure.placing = transform_shift((Spot){tile.x, tile.y});
    }
    return figure;
}

bool painter_cover(Painter *painter, const Figure *figure, Box clip)
{
    Cover *cover = &painter->cover;
    Point stands = spot_tile(figure->stands);
    return cover_find(cover, figure->outline, figure->placing, WALKER_REACH, clip) &&
           (cover->runs.count || cover->sides.count || !box_holds(clip, stands) ||
            array_push(&cover->runs, (TileRun){stands, 1}));
}

static bool paint_wall(Painter *painter, Outline outline, Transform transform, Box clip)
{
    Reading *reading = painter->reading;
    Cover *cover = &painter->cover;
    if (!cover_find(cover, outline, transform, painter->wall_reach, clip))
        return false;
    for (size_t i = 0; i < outline.count && !painter->has_loose_wall; i++) {
        Spot corner = transform_apply(transform, outline.corners[i]);
        painter->has_loose_wall =
            outline.count > 4 ||
            fabs(corner.x - round(corner.x)) + fabs(corner.y - round(corner.y)) > 0.01;
    }
    painter->has_wall |= cover->runs.count || cover->sides.count;
    EACH(const TileRun, run, &cover->runs)
        memset(&reading->map->tiles[map_tile(reading->map, run->first)], KIND_WALL,
               (size_t)run->count);
    EACH(const TileSide, side, &cover->sides)
        if (!reading_block_sides(reading, map_tile(reading->map, side->tile), move_of(side->side)))
            return false;
    return true;
}

// Each side is a line just inside the figure's bounds, or for a point inside its tile.
static bool paint_sides(Painter *painter, const Figure *figure, Moves sides, Box clip)
{
    static const Spot ENDS[][2] = {
        {{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{0, 1}, {1, 1}}, {{0, 0}, {0, 1}}};
    const double inset = 0.001;
    Bounds bounds = outline_bounds(figure->outline, figure->placing);
    Point tile = spot_tile(figure->stands);
    if (bounds.low.x == bounds.high.x && bounds.low.y == bounds.high.y)
        bounds = (Bounds){{tile.x, tile.y}, {tile.x + 1, tile.y + 1}};
    Transform inside = transform_to_box(
        (Spot){bounds.low.x + inset, bounds.low.y + inset},
        (Spot){bounds.high.x - bounds.low.x - 2 * inset, bounds.high.y - bounds.low.y - 2 * inset});
    while (sides)
        if (!paint_wall(painter, (Outline){ENDS[moves_take(&sides) / 2], 2}, inside, clip))
            return false;
    return true;
}

static Transform picture_of(const Project *project, Piece piece, const Thing *thing)
{
    const Figure *figure = piece.layer ? NULL : &piece.role->object->figure;
    return transform_then(
        figure ? transform_then(thing_picture_in_frame(thing, figure->frame), figure->placing)
               : cell_picture(piece.layer, thing, piece.cell),
        project_to_tiles(project, piece.level));
}

static bool paint_walls(Painter *painter, Piece piece, const Thing *thing, const ThingMeaning *is)
{
    Box clip = piece.level->box;
    Figure figure = piece_figure(painter->project, piece);
    if (is->meaning.sides && !paint_sides(painter, &figure, is->meaning.sides, clip))
        return false;
    if (!is->is_solid || !is->by_shapes)
        return !is->is_solid || paint_wall(painter, figure.outline, figure.placing, clip);
    Outlines shapes = thing_shapes(thing);
    Transform picture = picture_of(painter->project, piece, thing);
    EACH(const Outline, shape, &shapes)
        if (!paint_wall(painter, *shape, picture, clip))
            return false;
    return true;
}

// Floor replaces all the ground that it covers. Under a door only walls give way.
static bool lay_floor(Reading *reading, TileSpec *floor, Point point, bool is_door)
{
    Tile tile = map_tile(reading->map, point);
    uint8_t old = reading->map->tiles[tile];
    return (is_door && old != KIND_WALL && old != UNPAINTED) ||
           reading_paint_terrain(reading, floor, point);
}

static bool uncover(Painter *painter, Piece piece, const Meaning *meaning)
{
    Reading *reading = painter->reading;
    const Map *map = reading->map;
    Figure figure = piece_figure(painter->project, piece);
    if (!painter_cover(painter, &figure, piece.level->box))
        return false;
    bool is_floor = meaning->kind.feature == FLOOR;
    TileSpec floor = floor_spec(is_floor ? meaning->kind.cost : 1);
    EACH(const TileRun, run, &painter->cover.runs) {
        for (int x = 0; x < run->count; x++)
            if (!lay_floor(reading, &floor, point_along(run->first, EAST, x), !is_floor))
                return false;
        if (reading->sides)
            memset(&reading->sides[map_tile(map, run->first)], 0, (size_t)run->count);
    }
    EACH(const TileSide, side, &painter->cover.sides) {
        Tile tile = map_tile(map, side->tile);
        if (!is_floor && !lay_floor(reading, &floor, side->tile, true))
            return false;
        if (!reading->sides)
            continue;
        reading->sides[tile] &= (Moves)~move_of(side->side);
        reading->sides[map_step(map, tile, side->side)] &= (Moves)~move_of(opposite(side->side));
    }
    return true;
}

static bool is_piece(const Meaning *meaning)
{
    return meaning->marker || (meaning->kind.feature != FLOOR && meaning->kind.feature != WALL);
}

static bool check_for_wall(Painter *painter, Piece piece, bool *is_on_wall)
{
    const Reading *reading = painter->reading;
    Figure figure = piece_figure(painter->project, piece);
    Cover *cover = &painter->cover;
    cover->runs.count = 0;
    if (!(piece.layer && is_aligned(painter->project, piece.layer)) &&
        !cover_find(cover, figure.outline, figure.placing, TILE_REACH, piece.level->box))
        return false;
    Point stands = spot_tile(figure.stands);
    if (box_holds(piece.level->box, stands) && !array_push(&cover->runs, (TileRun){stands, 1}))
        return false;
    EACH(const TileRun, run, &cover->runs) {
        Tile tile = map_tile(reading->map, run->first);
        for (Tile end = tile + (Tile)run->count; tile < end; tile++)
            *is_on_wall |=
                map_is_wall(reading->map, tile) || (reading->sides && reading->sides[tile]);
    }
    return true;
}

// Whether its shapes cover the tile that holds it and nothing else, as most do.
static bool shapes_fill_cell(Painter *painter, Piece piece, const Thing *thing, bool *fills)
{
    Point own = spot_tile(piece_figure(painter->project, piece).stands);
    Box anywhere = {{own.x - MAX_SIDE, own.y - MAX_SIDE}, {own.x + MAX_SIDE, own.y + MAX_SIDE}};
    Outlines shapes = thing_shapes(thing);
    Transform picture = picture_of(painter->project, piece, thing);
    Cover *cover = &painter->cover;
    bool spills = false;
    *fills = false;
    EACH(const Outline, shape, &shapes) {
        if (!cover_find(cover, *shape, picture, WALKER_REACH, anywhere))
            return false;
        *fills |= cover->runs.count > 0;
        EACH(const TileRun, run, &cover->runs)
            spills |= run->count > 1 || !point_equals(run->first, own);
        EACH(const TileSide, side, &cover->sides)
            spills |= !point_equals(side->tile, own);
    }
    *fills &= !spills;
    return true;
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
        !is_aligned(at->painter->project, at->layer))
        return true;
    TileSpec spec = {is->meaning.kind, .interned = is->meaning.ignored, .number = UNPAINTED};
    bool is_whole = true;
    if (!reading_intern(at->painter->reading, &spec) ||
        (is->by_shapes && !shapes_fill_cell(at->painter, piece, &type->thing, &is_whole)))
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
            check_for_wall(painter, piece, &type->is_on_wall)) &&
           (!uncovers_walls(&is->meaning) || uncover(painter, piece, &is->meaning)) &&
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
    bool aligned = is_aligned(project, at->layer);
    for (size_t i = at->layer->chunks.first; i < at->layer->chunks.end; i++)
        if (!(aligned ? paint_aligned_chunk : paint_scaled_chunk)(at, &project->chunks.items[i]))
            return false;
    EACH(const TypedCell, late, &at->late) {
        const CellType *type = &at->types.items[late->type];
        forgive_cell(at->painter);
        if (!paint_walls(at->painter, (Piece){NULL, at->level, at->layer, late->cell}, &type->thing,
                         &type->is))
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
    if (painter->visit && !(check_for_wall(painter, piece, &is_on_wall) &&
                            painter->visit(painter->context, role->thing, is, 1, is_on_wall)))
        return false;
    return (!uncovers_walls(&is->meaning) || uncover(painter, piece, &is->meaning)) &&
           (!(is->is_solid || is->meaning.sides) || paint_walls(painter, piece, role->thing, is)) &&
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
    TileSpec spec = {other->kind, other->marker, other->name, .sides = other->sides};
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

void painter_free(Painter *painter)
{
    array_free(&painter->roles);
    cover_free(&painter->cover);
    array_free(&painter->pieces);
    array_free(&painter->scenery_layers);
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
