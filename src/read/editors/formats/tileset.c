#include "read/editors/formats/tileset.h"

#include "read/editors/formats/properties.h"
#include "read/editors/formats/tiled_shape.h"

enum { WANG_PLACES = 8 };

typedef struct {
    const Document *document;
    Tileset tileset;
    ARRAY(TileType) tiles;
} TilesetReader;

static int tile_type_order(const void *a, const void *b)
{
    const TileType *first = a;
    const TileType *second = b;
    if (first->id != second->id)
        return first->id < second->id ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static const char *keep_name(const Document *document, const Node *node, const char *attribute)
{
    return document_keep_text(document, node_text(node, attribute));
}

static void add_tile(TilesetReader *reader, TileType tile)
{
    tile.order = (uint32_t)reader->tiles.count;
    document_check(reader->document, array_push(&reader->tiles, tile));
}

static const Tileset *finish(TilesetReader *reader)
{
    array_sort(&reader->tiles, tile_type_order);
    size_t count = reader->tiles.count;
    reader->tileset.tiles = (TileTypes){
        document_keep(reader->document, reader->tiles.items, count * sizeof(TileType)), count};
    array_free(&reader->tiles);
    return document_keep(reader->document, &reader->tileset, sizeof reader->tileset);
}

static uint32_t parse_id(const Document *document, const Node *node, Span text)
{
    double id = document_number(document, node, "id", text);
    if (id >= 0 && id <= TILE_ID_MASK)
        return (uint32_t)id;
    return document_fail(document, node, ERROR_INPUT, "'%.*s' is not a tile's id; fix it",
                         SPAN_SHOWN(text));
}

// Before version 1.2, JSON listed tiles in an object with their ids as the keys.
static uint32_t tile_id(const Document *document, const Node *tile)
{
    bool has_key = tile->type != NODE_ELEMENT && tile->name_size > 0;
    return parse_id(document, tile, has_key ? node_name(tile) : node_text(tile, "id"));
}

// 0 unless both are given.
static Spot read_size(const Document *document, const Node *node, const char *x, const char *y)
{
    Spot size = node_spot(document, node, x, y);
    return size.x >= 1 && size.y >= 1 ? size : (Spot){0, 0};
}

// With an isometric grid, shapes are drawn on a tile of it at the picture's bottom left.
static Outlines read_shapes(const Document *document, const Node *tile, Spot picture,
                            Projection grid)
{
    const Node *group = node_child(tile, "objectgroup");
    Spot origin = grid.is_isometric ? (Spot){grid.tile.x / 2, picture.y - grid.tile.y} : (Spot){0};
    Transform to_picture =
        transform_then(transform_then(projection_to_screen(grid), transform_shift(origin)),
                       transform_to_box((Spot){0, 0}, (Spot){1 / picture.x, 1 / picture.y}));
    ARRAY(Outline) shapes = {0};
    EACH_NODE(object, document, group, "object", "objects") {
        TiledShape shape = {0};
        tiled_shape_read(document, object, &shape);
        if (shape.form == FORM_POINT ||
            (!shape.corners.count && shape.size.x == 0 && shape.size.y == 0))
            continue;
        Figure figure = tiled_shape_place(document, object, &shape, NULL, grid,
                                          node_spot(document, object, "x", "y"));
        Outline outline = figure.outline;
        Spot *corners = document_keep(document, outline.corners, outline.count * sizeof *corners);
        for (size_t i = 0; corners && i < outline.count; i++)
            corners[i] = transform_apply(to_picture, transform_apply(figure.placing, corners[i]));
        outline.corners = corners;
        document_check(document, array_push(&shapes, outline));
    }
    Outlines kept = {document_keep(document, shapes.items, shapes.count * sizeof(Outline)),
                     shapes.count};
    array_free(&shapes);
    return kept;
}

static Span picture_source(const Node *owner)
{
    const Node *image = node_child(owner, "image");
    return node_is(image, NODE_ELEMENT) ? node_text(image, "source") : node_content(image);
}

static void read_tile(TilesetReader *reader, const Node *node, Projection grid)
{
    const Document *document = reader->document;
    TileType tile = {tile_id(document, node),
                     .name = document_keep_text(document, tiled_class(node)),
                     .size = read_size(document, node, "width", "height")};
    tile.properties = properties_of_tiled(document, node, tiled_class(node), (Properties){0});
    if (tile.size.x == 0)
        tile.size = node->type == NODE_ELEMENT
                        ? read_size(document, node_child(node, "image"), "width", "height")
                        : read_size(document, node, "imagewidth", "imageheight");
    Spot picture = tile.size.x > 0 ? tile.size : reader->tileset.tile_size;
    tile.shapes = read_shapes(document, node,
                              picture.x > 0 ? picture : document->loader->project->own_tile, grid);
    document_list_file(document, picture_source(node));
    add_tile(reader, tile);
}

// A tile has the name of its set, and of each terrain on at least half of its marked places.
static void read_terrains(TilesetReader *reader, const Node *set)
{
    const Document *document = reader->document;
    ARRAY(const char *) names = {0};
    document_check(document, array_push(&names, keep_name(document, set, "name")));
    EACH_NODE(terrain, document, set, "wangcolor", "colors")
        document_check(document, array_push(&names, keep_name(document, terrain, "name")));
    EACH_NODE(tile, document, set, "wangtile", "wangtiles") {
        uint32_t id = parse_id(document, tile, node_text(tile, "tileid"));
        add_tile(reader, (TileType){id, .name = names.items[0]});
        size_t marks[WANG_PLACES];
        size_t count = 0;
        Span rest = node_text(tile, "wangid");
        for (Span mark; span_has(node_text(tile, "wangid"), ',') && count < WANG_PLACES &&
                        (mark = numbers_next(&rest)).size > 0;)
            count += (marks[count] = parse_id(document, tile, mark)) != 0;
        for (size_t i = 0; i < count; i++) {
            size_t same = 0;
            for (size_t j = i; j < count; j++)
                same += marks[j] == marks[i];
            if (2 * same >= count && marks[i] < names.count &&
                array_last(&reader->tiles).name != names.items[marks[i]])
                add_tile(reader, (TileType){id, .name = names.items[marks[i]]});
        }
    }
    array_free(&names);
}

static const Tileset *read_tileset(const Document *document, const Node *node)
{
    TilesetReader reader = {document};
    reader.tileset = (Tileset){
        .name = keep_name(document, node, "name"),
        .properties =
            properties_of_tiled(document, node, node_text(node, "class"), (Properties){0}),
        .tile_size = read_size(document, node, "tilewidth", "tileheight"),
        .offset = node_spot(document, node_child(node, "tileoffset"), "x", "y"),
        .alignment = keep_name(document, node, "objectalignment"),
        .fills_cell = span_is(node_text(node, "tilerendersize"), "grid"),
        .keeps_aspect = span_is(node_text(node, "fillmode"), "preserve-aspect-fit"),
    };
    document_list_file(document, picture_source(node));
    Projection grid = {.tile = read_size(document, node_child(node, "grid"), "width", "height")};
    grid.is_isometric =
        grid.tile.x > 0 && span_is(node_text(node_child(node, "grid"), "orientation"), "isometric");
    if (!grid.is_isometric)
        grid.tile = (Spot){1, 1};
    EACH_NODE(tile, document, node, "tile", "tiles")
        read_tile(&reader, tile, grid);
    EACH_NODE(tile, document, node_child(node, "tileproperties"), NULL, NULL)
        add_tile(&reader, (TileType){tile_id(document, tile), .name = "",
                                     .properties = properties_of_members(document, tile)});
    EACH_NODE(set, document, node_child(node, "wangsets"), "wangset", NULL)
        read_terrains(&reader, set);
    return finish(&reader);
}

static const void *read_tileset_file(const Document *document, const void *context)
{
    (void)context;
    const Node *root = document->root;
    Span type = root->type == NODE_ELEMENT ? node_name(root) : node_text(root, "type");
    if (type.size ? !span_is(type, "tileset") : root->type != NODE_OBJECT)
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

static TilesetUse read_use(const Document *document, const Node *node)
{
    Span source = node_text(node, "source");
    // The tilesets that are built into Tiled have no file.
    bool has_file =
        source.size && !span_starts_with(source, ":/") && !span_starts_with(source, "qrc:/");
    TilesetUse use = {(uint32_t)node_whole(document, node, "firstgid", 0, TILE_ID_MASK, 1)};
    use.tileset = has_file ? document_follow(document, node, source, read_tileset_file, NULL)
                           : read_tileset(document, node);
    return use;
}

TilesetUses tilesets_of_tiled(const Document *document)
{
    ARRAY(TilesetUse) uses = {0};
    EACH_NODE(item, document, document->root, "tileset", "tilesets")
        document_check(document, array_push(&uses, read_use(document, item)));
    const Node *of_template = node_child(document->root, "tileset");
    if (node_is(of_template, NODE_OBJECT))
        document_check(document, array_push(&uses, read_use(document, of_template)));
    array_sort(&uses, first_id_order);
    const TilesetUse *kept = document_keep(document, uses.items, uses.count * sizeof *kept);
    size_t count = kept ? uses.count : 0;
    array_free(&uses);
    return (TilesetUses){kept, count};
}

const Tileset *tileset_of_ldtk(const Document *document, const Node *definition)
{
    TilesetReader reader = {document, {keep_name(document, definition, "identifier")}};
    document_list_file(document, node_text(definition, "relPath"));
    EACH_NODE(tag, document, definition, NULL, "enumTags") {
        const char *name = keep_name(document, tag, "enumValueId");
        Span rest = node_text(tag, "tileIds");
        for (Span id; (id = numbers_next(&rest)).size > 0;)
            add_tile(&reader, (TileType){parse_id(document, tag, id), .name = name});
    }
    EACH_NODE(item, document, definition, NULL, "customData") {
        TileType tile = {parse_id(document, item, node_text(item, "tileId")), .name = ""};
        tile.properties = properties_of_custom_data(document, node_text(item, "data"));
        add_tile(&reader, tile);
    }
    return finish(&reader);
}

const Tileset *tileset_of_int_grid(const Document *document, const Node *definition)
{
    TilesetReader reader = {document, {keep_name(document, definition, "identifier")}};
    long long place = 0;
    EACH_NODE(item, document, definition, NULL, "intGridValues") {
        uint32_t value = (uint32_t)node_whole(document, item, "value", 0, TILE_ID_MASK, ++place);
        add_tile(&reader, (TileType){value, .name = keep_name(document, item, "identifier")});
        EACH_NODE(group, document, definition, NULL, "intGridValuesGroups")
            if (span_equals(node_text(group, "uid"), node_text(item, "groupUid")))
                add_tile(&reader,
                         (TileType){value, .name = keep_name(document, group, "identifier")});
    }
    return finish(&reader);
}
