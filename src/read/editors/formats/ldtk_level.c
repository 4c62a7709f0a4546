#include "read/editors/formats/ldtk_level.h"

#include "map/map.h"
#include "read/editors/formats/chunk.h"
#include "read/editors/formats/properties.h"
#include "read/editors/formats/tileset.h"

#include <math.h>

enum { MAX_GRID = 1 << 12, MAX_PIXELS = MAX_COORDINATE / 2 };

// A layer of a level, with its sizes in pixels.
typedef struct {
    const Document *document;
    const LdtkDefinitions *definitions;
    Node node;
    Spot offset;
    long long grid;
} LdtkLayer;

// Tile 0 is a real tile, so a cell holds a tile's id plus one. An IntGrid value stands as it is.
static void define(LdtkDefinitions *definitions, const Document *document, Node node,
                   bool is_int_grid)
{
    TilesetUse use = {!is_int_grid, is_int_grid ? tileset_of_int_grid(document, node)
                                                : tileset_of_ldtk(document, node)};
    Pair key = {(uint64_t)json_integer_value(node_child(node, "uid").json), is_int_grid};
    uint32_t number = interner_add(&definitions->uids, key);
    if (document_check(document, number != NOT_INTERNED) && number == definitions->tilesets.count)
        document_check(document, array_push(&definitions->tilesets, use));
}

bool ldtk_definitions_read(LdtkDefinitions *definitions, const Document *document)
{
    Node all = node_child(document->root, "defs");
    long long finest = MAX_GRID + 1;
    EACH_NODE(tileset, document, all, NULL, "tilesets")
    define(definitions, document, tileset.node, false);
    EACH_NODE(layer, document, all, NULL, "layers")
    {
        if (strcmp(node_text(layer.node, "__type", node_text(layer.node, "type", "")), "IntGrid") !=
            0)
            continue;
        define(definitions, document, layer.node, true);
        long long grid = node_whole(document, layer.node, "gridSize", 1, MAX_GRID, 0);
        finest = MIN(finest, grid);
    }
    if (finest > MAX_GRID)
        finest = node_whole(document, document->root, "defaultGridSize", 1, MAX_GRID, 16);
    definitions->grid = (double)finest;
    return !document->loader->failed;
}

void ldtk_definitions_free(LdtkDefinitions *definitions)
{
    interner_free(&definitions->uids);
    array_free(&definitions->tilesets);
}

static TilesetUses find_tileset(const LdtkLayer *layer, LayerType type)
{
    bool is_int_grid = type == LAYER_INT_GRID;
    const json_t *uid =
        node_child(layer->node, is_int_grid ? "layerDefUid" : "__tilesetDefUid").json;
    uint32_t number = interner_find(&layer->definitions->uids,
                                    (Pair){(uint64_t)json_integer_value(uid), is_int_grid});
    if (!uid || number == NOT_INTERNED)
        return (TilesetUses){0};
    const TilesetUse *use = &layer->definitions->tilesets.items[number];
    return (TilesetUses){document_keep(layer->document, use, sizeof *use), 1};
}

// NULL after a failure.
static const LayerInfo *keep_info(const LdtkLayer *layer, LayerType type)
{
    LayerInfo info = *layer->document->loader->subject->layer;
    info.type = type;
    info.tilesets = find_tileset(layer, type);
    return document_keep(layer->document, &info, sizeof info);
}

static void add_cell_layer(const LdtkLayer *layer, LayerType type, size_t first_chunk)
{
    Project *project = layer->document->loader->project;
    double grid = layer->definitions->grid;
    CellLayer cells = {keep_info(layer, type),
                       {layer->offset.x / grid, layer->offset.y / grid},
                       (double)layer->grid / grid,
                       {first_chunk, project->chunks.count}};
    document_check(layer->document, array_push(&project->layers, cells));
}

static Spot read_pair(const Document *document, Node node, const char *name, bool is_needed)
{
    const json_t *pair = node_child(node, name).json;
    const json_t *x = json_array_get(pair, 0);
    const json_t *y = json_array_get(pair, 1);
    Spot spot = {json_number_value(x), json_number_value(y)};
    if ((!pair && !is_needed) || (json_is_number(x) && json_is_number(y) &&
                                  fabs(spot.x) <= MAX_PIXELS && fabs(spot.y) <= MAX_PIXELS))
        return spot;
    document_fail(document, node, ERROR_INPUT,
                  "'%s' must be two numbers within the limit of 2^27; fix it", name);
    return (Spot){0, 0};
}

static void read_int_grid(const LdtkLayer *layer)
{
    const Document *document = layer->document;
    Node values = node_child(layer->node, "intGridCsv");
    if (!node_exists(values)) {
        document_fail(document, layer->node, ERROR_INPUT,
                      "it has no 'intGridCsv'; save the project with LDtk 0.8 or later");
        return;
    }
    const Project *project = document->loader->project;
    const EditorLevel *level = &array_last(&project->levels);
    Chunk chunk = {.width = (int)node_whole(document, layer->node, "__cWid", 0, MAX_SIDE, -1),
                   .height = (int)node_whole(document, layer->node, "__cHei", 0, MAX_SIDE, -1)};
    double cell_size = (double)layer->grid / layer->definitions->grid;
    if ((chunk.width - 1) * cell_size >= level->width ||
        (chunk.height - 1) * cell_size >= level->height)
        document_fail(document, layer->node, ERROR_INPUT,
                      "it is %d by %d, which is larger than its level; save the project again "
                      "from LDtk",
                      chunk.width, chunk.height);
    size_t first = project->chunks.count;
    chunk_add(document, (EncodedCells){values, "", ""}, chunk);
    add_cell_layer(layer, LAYER_INT_GRID, first);
}

// Tiles may be stacked in a cell, so each is a chunk of its own.
static void read_tiles(const LdtkLayer *layer, const char *list, LayerType type)
{
    const Document *document = layer->document;
    Project *project = document->loader->project;
    size_t first = project->chunks.count;
    EACH_NODE(tile, document, layer->node, NULL, list)
    {
        Spot pixel = read_pair(document, tile.node, "px", true);
        uint32_t cell = (uint32_t)node_whole(document, tile.node, "t", 0, TILE_ID_MASK, 0) + 1;
        Point at = {(int)lround(pixel.x / (double)layer->grid),
                    (int)lround(pixel.y / (double)layer->grid)};
        Chunk chunk = {at, 1, 1, document_keep(document, &cell, sizeof cell)};
        document_check(document, array_push(&project->chunks, chunk));
    }
    if (project->chunks.count > first)
        add_cell_layer(layer, type, first);
}

static void read_entity(const LdtkLayer *layer, const LayerInfo *info, Node node)
{
    const Document *document = layer->document;
    Project *project = document->loader->project;
    EditorObject object = {.level = project->levels.count - 1};
    object.thing =
        (Thing){info, document_keep_text(document, span_of(node_text(node, "iid", ""))), "",
                document_keep_text(document, span_of(node_text(node, "__identifier", "")))};
    const Thing *outer = document->loader->subject;
    document->loader->subject = &object.thing;
    object.thing.properties[OF_OBJECT] = properties_of_entity(document, node);

    double grid = layer->definitions->grid;
    Spot pixel = read_pair(document, node, "px", true);
    Spot pivot = read_pair(document, node, "__pivot", false);
    Spot size = {node_number(document, node, "width", (double)layer->grid),
                 node_number(document, node, "height", (double)layer->grid)};
    Spot low = {(layer->offset.x + pixel.x - pivot.x * size.x) / grid,
                (layer->offset.y + pixel.y - pivot.y * size.y) / grid};
    Spot high = {low.x + size.x / grid, low.y + size.y / grid};
    const Spot corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    object.outline = document_keep_outline(document, node, OUTLINE_BOX, corners, LENGTH(corners));
    document_check(document, array_push(&project->objects, object));
    document->loader->subject = outer;
}

static double read_offset(const Document *document, Node node, const char *name)
{
    return (double)node_whole(document, node, name, -MAX_PIXELS, MAX_PIXELS, 0);
}

static void read_layer(const Document *document, Node node, const LdtkDefinitions *definitions)
{
    Loader *loader = document->loader;
    LayerInfo info = {
        .name = document_keep_text(document, span_of(node_text(node, "__identifier", ""))),
        .level = array_last(&loader->project->levels).name};
    Thing subject = {&info, .name = "", .type = ""};
    loader->subject = &subject;
    LdtkLayer layer = {document, definitions, node};
    layer.offset.x = read_offset(document, node, "__pxTotalOffsetX");
    layer.offset.y = read_offset(document, node, "__pxTotalOffsetY");
    layer.grid =
        node_whole(document, node, "__gridSize", 1, MAX_GRID, (long long)definitions->grid);

    bool is_int_grid = strcmp(node_text(node, "__type", ""), "IntGrid") == 0;
    if (is_int_grid)
        read_int_grid(&layer);
    read_tiles(&layer, "gridTiles", LAYER_LDTK_TILES);
    read_tiles(&layer, "autoLayerTiles", is_int_grid ? LAYER_INT_GRID_SKIN : LAYER_RULE_TILES);
    const LayerInfo *entities = keep_info(&layer, LAYER_OBJECTS);
    EACH_NODE(entity, document, node, NULL, "entityInstances")
    read_entity(&layer, entities, entity.node);
    loader->subject = NULL;
}

// Returns the level's name, which shows if another level has the same file.
static const void *read_layers(const Document *document, Node level,
                               const LdtkDefinitions *definitions)
{
    const Loader *loader = document->loader;
    const char *name = array_last(&loader->project->levels).full_name;
    const json_t *layers = node_child(level, "layerInstances").json;
    if (!json_is_array(layers))
        document_fail(document, level, ERROR_INPUT,
                      "level %.60s has no layers; save the project again from LDtk",
                      array_last(&loader->project->levels).name);
    // LDtk lists the top layer first.
    for (size_t i = json_array_size(layers); i > 0 && !loader->failed; i--)
        read_layer(document, (Node){.json = json_array_get(layers, i - 1)}, definitions);
    return name;
}

static const void *read_level_file(Document *document, void *definitions)
{
    return read_layers(document, document->root, definitions);
}

bool ldtk_level_read(const Document *document, Node node, const LdtkDefinitions *definitions)
{
    Project *project = document->loader->project;
    EditorLevel *level = &array_last(&project->levels);
    level->layers.first = project->layers.count;
    level->objects.first = project->objects.count;
    const char *path = node_text(node, "externalRelPath", NULL);
    const char *owner =
        path && !node_exists(node_child(node, "layerInstances"))
            ? document_follow(document, node, path, read_level_file, (void *)definitions)
            : read_layers(document, node, definitions);
    level->layers.end = project->layers.count;
    level->objects.end = project->objects.count;
    if (owner && owner != level->full_name)
        document_fail(document, node, ERROR_INPUT,
                      "the levels %.120s and %.120s have the same file; save the project again "
                      "from LDtk",
                      owner, level->full_name);
    return !document->loader->failed;
}
