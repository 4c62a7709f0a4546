#include "read/editors/formats/tiled.h"

#include "map/map.h"
#include "read/editors/formats/chunk.h"
#include "read/editors/formats/tiled_object.h"
#include "read/editors/formats/tileset.h"

#include <math.h>

typedef struct {
    const Document *document;
    Projection projection;
    TilesetUses tilesets;
    int width;
    int height;
    bool is_infinite;
} TiledMap;

// What a layer takes from the groups around it.
typedef struct {
    const LayerInfo *group;
    Spot offset;
    int depth;
} LayerContext;

static void read_layers(const TiledMap *map, Node parent, LayerContext context);

static int read_size(const Document *document, Node node, const char *name, int fallback)
{
    return (int)node_whole(document, node, name, 0, MAX_SIDE, fallback);
}

static int read_place(const Document *document, Node node, const char *name)
{
    return (int)node_whole(document, node, name, -MAX_COORDINATE, MAX_COORDINATE, 0);
}

static Chunk read_extent(const TiledMap *map, Node node)
{
    const Document *document = map->document;
    return (Chunk){{read_place(document, node, "x"), read_place(document, node, "y")},
                   read_size(document, node, "width", map->width),
                   read_size(document, node, "height", map->height)};
}

static bool has_cells(Node data)
{
    if (!data.xml)
        return data.json != NULL;
    Span text = data.xml->text;
    return span_next_word(&text, " \t\r\n").size > 0;
}

static void read_tile_layer(const TiledMap *map, Node node, const LayerInfo *info, Spot offset)
{
    const Document *document = map->document;
    Project *project = document->loader->project;
    CellLayer layer = {info, offset, 1, {project->chunks.count}};
    Node data = node_child(node, "data");
    Node holder = node.xml ? data : node;
    EncodedCells cells = {data, node_text(holder, "encoding", ""),
                          node_text(holder, "compression", "")};
    Chunk whole = read_extent(map, node);
    bool has_chunks = node_exists(node_first(holder, "chunk", "chunks").node);
    if (!map->is_infinite && (whole.width != map->width || whole.height != map->height))
        document_fail(document, node, ERROR_INPUT,
                      "it is %d by %d, but the map is %d by %d; resize the map in Tiled",
                      whole.width, whole.height, map->width, map->height);
    else if (!has_chunks && (!map->is_infinite || has_cells(data)))
        chunk_add(document, cells, whole);
    EACH_NODE(chunk, document, holder, "chunk", "chunks")
    {
        cells.data = chunk.node.xml ? chunk.node : node_child(chunk.node, "data");
        chunk_add(document, cells, read_extent(map, chunk.node));
    }
    layer.chunks.end = project->chunks.count;
    document_check(document, array_push(&project->layers, layer));
}

// False for image layers, and for the elements that are not layers.
static bool find_layer_type(Node node, LayerType *type)
{
    Span name = span_of(node.xml ? node.xml->tag : node_text(node, "type", "tilelayer"));
    *type = span_is(name, "group")         ? LAYER_GROUP
            : span_is(name, "objectgroup") ? LAYER_OBJECTS
                                           : LAYER_TILED_TILES;
    return *type != LAYER_TILED_TILES || span_is(name, node.xml ? "layer" : "tilelayer");
}

static void read_layer(const TiledMap *map, Node node, const LayerInfo *info, LayerContext context)
{
    const Document *document = map->document;
    Spot own =
        projection_to_tiles(&map->projection, (Spot){node_number(document, node, "offsetx", 0),
                                                     node_number(document, node, "offsety", 0)});
    Spot offset = {context.offset.x + own.x, context.offset.y + own.y};
    if (!(fabs(offset.x) <= MAX_COORDINATE && fabs(offset.y) <= MAX_COORDINATE)) {
        document_fail(document, node, ERROR_LIMIT,
                      "its offset is past the limit of 2^28 tiles; move it");
    } else if (info->type == LAYER_TILED_TILES) {
        read_tile_layer(map, node, info, offset);
    } else if (info->type == LAYER_OBJECTS) {
        EACH_NODE(object, document, node, "object", "objects")
        tiled_object_add(document, object.node, &map->projection, info, offset);
    } else if (context.depth < MAX_NESTING) {
        read_layers(map, node, (LayerContext){info, offset, context.depth + 1});
    } else {
        document_fail(document, node, ERROR_LIMIT,
                      "groups are nested past the limit of %d deep; flatten them", MAX_NESTING);
    }
}

static void read_layers(const TiledMap *map, Node parent, LayerContext context)
{
    const Document *document = map->document;
    EACH_NODE(child, document, parent, NULL, "layers")
    {
        LayerInfo info = {.group = context.group, .tilesets = map->tilesets};
        if (!find_layer_type(child.node, &info.type))
            continue;
        info.name = document_keep_text(document, span_of(node_text(child.node, "name", "")));
        Thing subject = {document_keep(document, &info, sizeof info), .name = "", .type = ""};
        if (!subject.layer)
            return;
        document->loader->subject = &subject;
        read_layer(map, child.node, subject.layer, context);
        document->loader->subject = NULL;
    }
}

static bool check_is_grid_map(const Document *document)
{
    Node root = document->root;
    const char *type = root.xml ? root.xml->tag : node_text(root, "type", "map");
    if (strcmp(type, "tileset") == 0 || strcmp(type, "template") == 0)
        return document_fail(document, root, ERROR_INPUT,
                             "this is a Tiled %s; give a map that uses it", type);
    if (strcmp(type, "map") != 0 || !(root.xml || node_exists(node_child(root, "layers"))))
        return document_fail(document, root, ERROR_INPUT,
                             "this is not a Tiled map; give a .tmx or .tmj file");
    const char *orientation = node_text(root, "orientation", "orthogonal");
    return strcmp(orientation, "orthogonal") == 0 || strcmp(orientation, "isometric") == 0 ||
           document_fail(document, root, ERROR_INPUT,
                         "this map is %.20s; only orthogonal and isometric maps can be read",
                         orientation);
}

bool tiled_load(const Document *document)
{
    if (!check_is_grid_map(document))
        return false;
    Node root = document->root;
    TiledMap map = {document, .is_infinite = node_flag(root, "infinite")};
    map.projection.isometric = strcmp(node_text(root, "orientation", ""), "isometric") == 0;
    map.projection.tile_width = (double)node_whole(document, root, "tilewidth", 1, INT32_MAX, 0);
    map.projection.tile_height = (double)node_whole(document, root, "tileheight", 1, INT32_MAX, 0);
    map.width = read_size(document, root, "width", 0);
    map.height = read_size(document, root, "height", 0);
    map.tilesets = tilesets_of_tiled(document);
    read_layers(&map, root, (LayerContext){0});

    Project *project = document->loader->project;
    project->is_infinite = map.is_infinite;
    EditorLevel level = {.width = map.width,
                         .height = map.height,
                         .layers = {0, project->layers.count},
                         .objects = {0, project->objects.count}};
    document_check(document, array_push(&project->levels, level));
    return document_check(document,
                          array_push(&project->maps, (EditorMap){"", map.width, map.height}));
}
