#include "read/editors/formats/tileset.h"

#include "base/number.h"
#include "read/editors/formats/chunk.h"
#include "read/editors/formats/properties.h"

typedef ARRAY(TileType) TileTypeList;

static int tile_type_order(const void *a, const void *b)
{
    const TileType *first = a;
    const TileType *second = b;
    if (first->id != second->id)
        return first->id < second->id ? -1 : 1;
    return strcmp(first->name, second->name);
}

static const char *keep_name(const Document *document, Node node, const char *attribute)
{
    return document_keep_text(document, span_of(node_text(node, attribute, "")));
}

// Frees the list.
static const Tileset *keep_tileset(const Document *document, Tileset tileset, TileTypeList *tiles)
{
    array_sort(tiles, tile_type_order);
    tileset.tiles = (TileTypes){
        document_keep(document, tiles->items, tiles->count * sizeof(TileType)), tiles->count};
    array_free(tiles);
    return document_keep(document, &tileset, sizeof tileset);
}

// Before version 1.2, JSON listed tiles in an object with their ids as the keys.
static uint32_t tile_id(const Document *document, const NodeCursor *tile)
{
    long long id = 0;
    if (!tile->key)
        id = node_whole(document, tile->node, "id", 0, TILE_ID_MASK, -1);
    else if (!number_parse_whole(span_of(tile->key), &id) || id < 0 || id > TILE_ID_MASK)
        document_fail(document, tile->node, ERROR_INPUT, "'%.60s' is not a tile's id; fix it",
                      tile->key);
    return (uint32_t)id;
}

static TileType read_tile(const Document *document, const NodeCursor *tile)
{
    Node node = tile->node;
    Node shapes = node_child(node, "objectgroup");
    Node image = node.xml ? node_child(node, "image") : node;
    return (TileType){
        .id = tile_id(document, tile),
        .name = document_keep_text(document, span_of(tiled_class(node))),
        .properties = properties_of_tiled(document, node),
        .has_shape = node_exists(node_first(shapes, "object", "objects").node),
        .width = node_number(document, image, node.xml ? "width" : "imagewidth", 0),
        .height = node_number(document, image, node.xml ? "height" : "imageheight", 0),
    };
}

static const Tileset *read_tileset(const Document *document, Node node)
{
    Tileset tileset = {
        .name = keep_name(document, node, "name"),
        .properties = properties_of_tiled(document, node),
        .tile_width = node_number(document, node, "tilewidth", 0),
        .tile_height = node_number(document, node, "tileheight", 0),
        .alignment = keep_name(document, node, "objectalignment"),
    };
    TileTypeList tiles = {0};
    EACH_NODE(tile, document, node, "tile", "tiles")
    document_check(document, array_push(&tiles, read_tile(document, &tile)));
    EACH_NODE(tile, document, node_child(node, "tileproperties"), NULL, NULL)
    {
        TileType type = {tile_id(document, &tile), "", properties_of_members(document, tile.node)};
        document_check(document, array_push(&tiles, type));
    }
    return keep_tileset(document, tileset, &tiles);
}

static const void *read_tileset_file(Document *document, void *context)
{
    (void)context;
    Node root = document->root;
    const char *type = root.xml ? root.xml->tag : node_text(root, "type", "tileset");
    if (strcmp(type, "tileset") != 0 || json_is_array(root.json))
        document_fail(document, root, ERROR_INPUT,
                      "this is named as a tileset, but is not one; fix the path in Tiled");
    return read_tileset(document, root);
}

static int first_id_order(const void *a, const void *b)
{
    uint32_t first = ((const TilesetUse *)a)->first_id;
    uint32_t second = ((const TilesetUse *)b)->first_id;
    return (first > second) - (first < second);
}

static TilesetUse read_use(const Document *document, Node node)
{
    const char *source = node_text(node, "source", "");
    // The tilesets that are built into Tiled have no file.
    bool has_file = source[0] && !span_starts_with(span_of(source), ":/") &&
                    !span_starts_with(span_of(source), "qrc:/");
    TilesetUse use = {(uint32_t)node_whole(document, node, "firstgid", 0, TILE_ID_MASK, 1)};
    use.tileset = has_file ? document_follow(document, node, source, read_tileset_file, NULL)
                           : read_tileset(document, node);
    return use;
}

TilesetUses tilesets_of_tiled(const Document *document)
{
    ARRAY(TilesetUse) uses = {0};
    EACH_NODE(item, document, document->root, "tileset", "tilesets")
    document_check(document, array_push(&uses, read_use(document, item.node)));
    Node of_template = document->root.json ? node_child(document->root, "tileset") : (Node){0};
    if (node_exists(of_template))
        document_check(document, array_push(&uses, read_use(document, of_template)));
    array_sort(&uses, first_id_order);
    const TilesetUse *kept = document_keep(document, uses.items, uses.count * sizeof *kept);
    size_t count = kept ? uses.count : 0;
    array_free(&uses);
    return (TilesetUses){kept, count};
}

const Tileset *tileset_of_ldtk(const Document *document, Node definition)
{
    TileTypeList tiles = {0};
    EACH_NODE(tag, document, definition, NULL, "enumTags")
    {
        const char *name = keep_name(document, tag.node, "enumValueId");
        EACH_NODE(id, document, tag.node, NULL, "tileIds")
        {
            TileType type = {(uint32_t)json_integer_value(id.node.json), name};
            document_check(document, array_push(&tiles, type));
        }
    }
    Tileset tileset = {keep_name(document, definition, "identifier"), .alignment = ""};
    return keep_tileset(document, tileset, &tiles);
}

const Tileset *tileset_of_int_grid(const Document *document, Node definition)
{
    TileTypeList values = {0};
    EACH_NODE(item, document, definition, NULL, "intGridValues")
    {
        long long value =
            node_whole(document, item.node, "value", 0, TILE_ID_MASK, (long long)item.index + 1);
        TileType type = {(uint32_t)value, keep_name(document, item.node, "identifier")};
        document_check(document, array_push(&values, type));
    }
    Tileset tileset = {keep_name(document, definition, "identifier"), .alignment = ""};
    return keep_tileset(document, tileset, &values);
}
