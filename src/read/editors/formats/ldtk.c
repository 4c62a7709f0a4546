#include "read/editors/formats/formats.h"

#include "map/map.h"
#include "read/editors/formats/chunk.h"
#include "read/editors/formats/properties.h"
#include "read/editors/formats/tileset.h"

#include <math.h>
#include <stdio.h>

enum { MAX_GRID = 1 << 12 };

typedef enum { OF_A_TILESET, OF_AN_INT_GRID, OF_A_RESIZABLE_ENTITY } DefinitionType;

// What a project's levels refer to by its `uid`.
typedef struct {
    Interner uids;
    ARRAY(TilesetUse) tilesets; // by their number in `uids`
} Definitions;

typedef struct {
    const Document *document;
    const Definitions *definitions;
    const Node *node;
    LayerInfo info;
} LdtkLayer;

typedef struct {
    size_t level;
    long long depth;
} LevelDepth;

static Pair definition_key(const Document *document, const Node *node, const char *uid,
                           DefinitionType type)
{
    return (Pair){(uint64_t)(int64_t)node_number(document, node, uid, -1), type};
}

static void define(Definitions *definitions, const Document *document, const Node *node,
                   DefinitionType type, TilesetUse use)
{
    uint32_t number = interner_add(&definitions->uids, definition_key(document, node, "uid", type));
    if (document_check(document, number != NOT_INTERNED) && number == definitions->tilesets.count)
        document_check(document, array_push(&definitions->tilesets, use));
}

// Tile 0 is a real tile, so a cell holds a tile's id plus one. An IntGrid value stands as it is.
static void read_definitions(Definitions *definitions, const Document *document)
{
    const Node *all = node_child(document->root, "defs");
    EACH_NODE(tileset, document, all, NULL, "tilesets")
        define(definitions, document, tileset, OF_A_TILESET,
               (TilesetUse){1, tileset_of_ldtk(document, tileset)});
    EACH_NODE(entity, document, all, NULL, "entities")
        if (node_flag(entity, "resizableX") || node_flag(entity, "resizableY"))
            define(definitions, document, entity, OF_A_RESIZABLE_ENTITY, (TilesetUse){0});
    EACH_NODE(outside, document, all, NULL, "externalEnums")
        document_list_file(document, node_text(outside, "externalRelPath"));
    long long finest = MAX_GRID + 1;
    EACH_NODE(layer, document, all, NULL, "layers") {
        if (!span_is(node_text(layer, "__type"), "IntGrid") &&
            !span_is(node_text(layer, "type"), "IntGrid"))
            continue;
        define(definitions, document, layer, OF_AN_INT_GRID,
               (TilesetUse){0, tileset_of_int_grid(document, layer)});
        long long grid = node_whole(document, layer, "gridSize", 1, MAX_GRID, 0);
        finest = MIN(finest, grid);
    }
    if (finest > MAX_GRID)
        finest = node_whole(document, document->root, "defaultGridSize", 1, MAX_GRID, 16);
    document->loader->project->own_tile = (Spot){(double)finest, (double)finest};
}

// NULL after a failure.
static const LayerInfo *keep_info(const LdtkLayer *layer, LayerType type)
{
    const Document *document = layer->document;
    Pair key = type == LAYER_INT_GRID
                   ? definition_key(document, layer->node, "layerDefUid", OF_AN_INT_GRID)
                   : definition_key(document, layer->node, "__tilesetDefUid", OF_A_TILESET);
    uint32_t number = interner_find(&layer->definitions->uids, key);
    LayerInfo info = layer->info;
    info.type = type;
    if (number < layer->definitions->tilesets.count)
        info.tilesets =
            (TilesetUses){document_keep(document, &layer->definitions->tilesets.items[number],
                                        sizeof(TilesetUse)),
                          1};
    return document_keep(document, &info, sizeof info);
}

static void add_cell_layer(const LdtkLayer *layer, LayerType type, size_t first_chunk)
{
    Project *project = layer->document->loader->project;
    CellLayer cells = {keep_info(layer, type),
                       {.tile = layer->info.cell},
                       {first_chunk, project->chunks.count},
                       document_line(layer->document, layer->node)};
    document_check(layer->document, array_push(&project->layers, cells));
}

static Spot take_pair(const Document *document, const Node *node, const char *name, Span *numbers)
{
    Spot pair = {document_number(document, node, name, numbers_next(numbers))};
    pair.y = document_number(document, node, name, numbers_next(numbers));
    return pair;
}

static Spot read_pair(const Document *document, const Node *node, const char *name)
{
    Span numbers = node_text(node, name);
    return take_pair(document, node, name, &numbers);
}

static void read_int_grid(const LdtkLayer *layer)
{
    const Document *document = layer->document;
    const Node *values = node_child(layer->node, "intGridCsv");
    if (!values) {
        document_fail(document, layer->node, ERROR_INPUT,
                      "it has no 'intGridCsv'; save the project with LDtk 0.8 or later");
        return;
    }
    const Project *project = document->loader->project;
    Spot size = array_last(&project->levels).bounds.high;
    Chunk chunk = {.width = (int)node_whole(document, layer->node, "__cWid", 0, MAX_SIDE, -1),
                   .height = (int)node_whole(document, layer->node, "__cHei", 0, MAX_SIDE, -1)};
    if ((chunk.width - 1) * layer->info.cell.x >= size.x ||
        (chunk.height - 1) * layer->info.cell.y >= size.y)
        document_fail(document, layer->node, ERROR_INPUT,
                      "it is %d by %d, which is larger than its level; save the project again "
                      "from LDtk",
                      chunk.width, chunk.height);
    size_t first = project->chunks.count;
    chunk_add(document, (EncodedCells){values, span_of(""), span_of("")}, chunk);
    add_cell_layer(layer, LAYER_INT_GRID, first);
}

// Tiles may be stacked in a cell, so each is a chunk of its own.
static void read_tiles(const LdtkLayer *layer, const char *name, LayerType type)
{
    const Document *document = layer->document;
    Project *project = document->loader->project;
    size_t first = project->chunks.count;
    const Node *list = node_child(layer->node, name);
    for (Span rest = node_content(list); rest.size > 1 && !document->loader->failed;) {
        Spot pixel = take_pair(document, list, "px", &rest);
        Spot tile = take_pair(document, list, "t", &rest);
        unsigned flips = (unsigned)CLAMP(tile.y, 0, 3);
        uint32_t cell = ((uint32_t)CLAMP(tile.x, 0, TILE_ID_MASK - 1) + 1) |
                        (flips & 1 ? FLIPPED_ACROSS : 0) | (flips & 2 ? FLIPPED_DOWN : 0);
        Point at = spot_tile(
            (Spot){pixel.x / layer->info.cell.x + 0.5, pixel.y / layer->info.cell.y + 0.5});
        Chunk chunk = {at, 1, 1, document_keep(document, &cell, sizeof cell)};
        document_check(document, array_push(&project->chunks, chunk));
    }
    if (project->chunks.count > first)
        add_cell_layer(layer, type, first);
}

// An entity of a fixed size whose pivot is at its foot is a sprite. Any other is an area.
static Figure place_entity(const LdtkLayer *layer, const Node *node)
{
    const Document *document = layer->document;
    Spot offset = layer->info.offset;
    Spot cell = layer->info.cell;
    Spot pixel = read_pair(document, node, "px");
    Spot pivot = node_child(node, "__pivot") ? read_pair(document, node, "__pivot") : (Spot){0};
    Spot size = {node_number(document, node, "width", cell.x),
                 node_number(document, node, "height", cell.y)};
    Spot low = {offset.x + pixel.x - pivot.x * size.x, offset.y + pixel.y - pivot.y * size.y};
    Spot grid = node_child(node, "__grid") ? read_pair(document, node, "__grid")
                                           : (Spot){floor((pixel.x - (pivot.x == 1)) / cell.x),
                                                    floor((pixel.y - (pivot.y == 1)) / cell.y)};
    Pair resizable = definition_key(document, node, "defUid", OF_A_RESIZABLE_ENTITY);
    return (Figure){
        UNIT_SQUARE, transform_to_box(low, size),
        .stands = {offset.x + (grid.x + 0.5) * cell.x, offset.y + (grid.y + 0.5) * cell.y},
        .is_sprite =
            pivot.y == 1 && interner_find(&layer->definitions->uids, resizable) == NOT_INTERNED};
}

static void read_entity(const LdtkLayer *layer, const LayerInfo *info, const Node *node)
{
    const Document *document = layer->document;
    Project *project = document->loader->project;
    EditorObject object = {.level = project->levels.count - 1};
    object.thing = (Thing){info, document_keep_text(document, node_text(node, "iid")), "",
                           document_keep_text(document, node_text(node, "__identifier")),
                           .line = document_line(document, node)};
    const Thing *outer = document->loader->subject;
    document->loader->subject = &object.thing;
    object.thing.of_object = properties_of_entity(document, node);
    object.figure = place_entity(layer, node);
    document_check(document, array_push(&project->objects, object));
    document->loader->subject = outer;
}

static void read_layer(const Document *document, const Node *node, const Definitions *definitions)
{
    Loader *loader = document->loader;
    LdtkLayer layer = {document, definitions, node};
    layer.info.name = document_keep_text(document, node_text(node, "__identifier"));
    layer.info.level = array_last(&loader->project->levels).name;
    loader->subject = &(Thing){&layer.info, .name = "", .type = ""};
    layer.info.offset = node_spot(document, node, "__pxTotalOffsetX", "__pxTotalOffsetY");
    layer.info.cell.x = layer.info.cell.y = (double)node_whole(
        document, node, "__gridSize", 1, MAX_GRID, (long long)loader->project->own_tile.x);

    bool is_int_grid = span_is(node_text(node, "__type"), "IntGrid");
    if (is_int_grid)
        read_int_grid(&layer);
    read_tiles(&layer, "gridTiles", LAYER_LDTK_TILES);
    read_tiles(&layer, "autoLayerTiles", is_int_grid ? LAYER_INT_GRID_SKIN : LAYER_RULE_TILES);
    const LayerInfo *entities = keep_info(&layer, LAYER_OBJECTS);
    EACH_NODE(entity, document, node, NULL, "entityInstances")
        read_entity(&layer, entities, entity);
    loader->subject = NULL;
}

// Returns the level's name, which shows if another level has the same file.
static const void *read_layers(const Document *document, const Node *level,
                               const Definitions *definitions)
{
    const Loader *loader = document->loader;
    if (!node_child(level, "layerInstances"))
        document_fail(document, level, ERROR_INPUT,
                      "level %.60s has no layers; save the project again from LDtk",
                      array_last(&loader->project->levels).name);
    ARRAY(const Node *) from_the_top = {0};
    EACH_NODE(layer, document, level, NULL, "layerInstances")
        document_check(document, array_push(&from_the_top, layer));
    for (size_t i = from_the_top.count; i > 0 && !loader->failed; i--)
        read_layer(document, from_the_top.items[i - 1], definitions);
    array_free(&from_the_top);
    return array_last(&loader->project->levels).full_name;
}

static const void *read_level_file(const Document *document, const void *definitions)
{
    return read_layers(document, document->root, definitions);
}

static const char *keep_joined(const Document *document, Span first, const char *between,
                               const char *second)
{
    char name[256];
    (void)snprintf(name, sizeof name, "%.*s%s%.120s", (int)MIN(first.size, 120), first.data,
                   between, second);
    return document_keep_text(document, span_of(name));
}

static void read_level(const Document *document, const Node *node, Span world,
                       const Definitions *definitions)
{
    Project *project = document->loader->project;
    EditorLevel blank = {document_keep_text(document, node_text(node, "identifier"))};
    blank.full_name = keep_joined(document, world, "/", blank.name);
    blank.id = document_keep_text(document, node_text(node, "iid"));
    blank.in_world = node_spot(document, node, "worldX", "worldY");
    blank.bounds.high.x = (double)node_whole(document, node, "pxWid", 1, MAX_COORDINATE, 0);
    blank.bounds.high.y = (double)node_whole(document, node, "pxHei", 1, MAX_COORDINATE, 0);
    blank.layers.first = project->layers.count;
    blank.objects.first = project->objects.count;
    document_list_file(document, node_text(node, "bgRelPath"));
    if (!document_check(document, array_push(&project->levels, blank)))
        return;

    Span path = node_text(node, "externalRelPath");
    const char *owner = path.size && !node_child(node, "layerInstances")
                            ? document_follow(document, node, path, read_level_file, definitions)
                            : read_layers(document, node, definitions);
    EditorLevel *level = &array_last(&project->levels);
    level->layers.end = project->layers.count;
    level->objects.end = project->objects.count;
    if (owner && owner != level->full_name)
        document_fail(document, node, ERROR_INPUT,
                      "the levels %.120s and %.120s have the same file; save the project again "
                      "from LDtk",
                      owner, level->full_name);
}

static int depth_order(const void *a, const void *b)
{
    const LevelDepth *first = a;
    const LevelDepth *second = b;
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return (first->level > second->level) - (first->level < second->level);
}

// Each depth is a map. In a linear layout, each level is.
static void read_world(const Document *document, const Node *world, const Definitions *definitions)
{
    Project *project = document->loader->project;
    Span name = node_child(world, "identifier") ? node_text(world, "identifier") : span_of("World");
    Span layout = node_text(world, "worldLayout");
    bool is_linear = layout.size == 0 || span_starts_with(layout, "Linear");
    ARRAY(LevelDepth) levels = {0};
    EACH_NODE(level, document, world, NULL, "levels") {
        long long depth = node_whole(document, level, "worldDepth", INT32_MIN, INT32_MAX, 0);
        LevelDepth place = {project->levels.count, is_linear ? 0 : depth};
        document_check(document, array_push(&levels, place));
        read_level(document, level, name, definitions);
    }
    array_sort(&levels, depth_order);
    for (size_t i = 0; i < levels.count && !document->loader->failed; i++) {
        EditorLevel *level = &project->levels.items[levels.items[i].level];
        if (is_linear || i == 0 || levels.items[i].depth != levels.items[i - 1].depth) {
            char suffix[32] = "";
            if (levels.items->depth != array_last(&levels).depth)
                (void)snprintf(suffix, sizeof suffix, "_depth_%lld", levels.items[i].depth);
            EditorMap map = {is_linear ? level->name : keep_joined(document, name, "", suffix)};
            document_check(document, array_push(&project->maps, map));
        }
        level->map = project->maps.count - 1;
    }
    array_free(&levels);
}

// Levels of different worlds may share a name. If any do, all that are maps get their world's too.
static void make_names_unique(const Document *document)
{
    Project *project = document->loader->project;
    Interner names = {0};
    EACH(const EditorLevel, level, &project->levels)
        document_check(document, interner_add_bytes(&names, level->name, strlen(level->name)) !=
                                     NOT_INTERNED);
    EACH(const EditorLevel, level, &project->levels) {
        EditorMap *map = &project->maps.items[level->map];
        if (names.count < project->levels.count && map->name == level->name)
            map->name = level->full_name;
    }
    interner_free(&names);
}

bool ldtk_load(const Document *document)
{
    const Node *root = document->root;
    if (node_child(root, "layerInstances"))
        return document_fail(document, root, ERROR_INPUT,
                             "this is one level of an LDtk project; give the project's .ldtk file, "
                             "with " SETTING_LEVEL " %.*s",
                             SPAN_SHOWN(node_text(root, "identifier")));
    if (root->type != NODE_OBJECT || !node_child(root, "defs"))
        return document_fail(document, root, ERROR_INPUT,
                             "this is not an LDtk project; give a .ldtk file");
    Definitions definitions = {0};
    read_definitions(&definitions, document);
    read_world(document, root, &definitions);
    EACH_NODE(world, document, root, NULL, "worlds")
        read_world(document, world, &definitions);
    interner_free(&definitions.uids);
    array_free(&definitions.tilesets);
    if (document->loader->project->levels.count == 0)
        document_fail(document, root, ERROR_INPUT, "the project has no levels; add one in LDtk");
    if (!document->loader->failed)
        make_names_unique(document);
    return !document->loader->failed;
}
