#include "read/editors/formats/formats.h"

#include "base/number.h"
#include "base/path.h"
#include "map/map.h"
#include "read/editors/formats/chunk.h"
#include "read/editors/formats/properties.h"
#include "read/editors/formats/tiled_shape.h"
#include "read/editors/formats/tileset.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
    const Document *document;
    Projection projection;
    int width;
    int height;
    bool is_infinite;
} TiledMap;

// An object without its place, as a template has it.
typedef struct {
    Thing thing;
    TiledShape shape;
} ObjectDraft;

static const ObjectDraft BLANK_DRAFT = {.thing = {.name = "", .type = ""}};

static void read_layers(const TiledMap *map, const Node *parent, const LayerInfo *outer, int depth);

// Changes only what the node has, so that the rest stays as the template had it.
static Properties read_draft(const Document *document, const Node *node, TilesetUses tilesets,
                             ObjectDraft *draft)
{
    Thing *thing = &draft->thing;
    if (node_text(node, "name").size)
        thing->name = document_keep_text(document, node_text(node, "name"));
    if (tiled_class(node).size)
        thing->type = document_keep_text(document, tiled_class(node));
    uint32_t tile = (uint32_t)node_whole(document, node, "gid", 0, UINT32_MAX, 0);
    if (tile & TILE_ID_MASK)
        thing_set_tile(thing, tilesets, tile);
    tiled_shape_read(document, node, &draft->shape);
    return properties_of_tiled(document, node, span_of(""), (Properties){0});
}

static const void *read_template(const Document *document, const void *context)
{
    (void)context;
    const Node *object = node_child(document->root, "object");
    if (!object)
        document_fail(document, document->root, ERROR_INPUT,
                      "this is named as a template, but has no object; fix the path in Tiled");
    ObjectDraft draft = BLANK_DRAFT;
    Properties own = read_draft(document, object, tilesets_of_tiled(document), &draft);
    draft.thing.of_template = own;
    return document_keep(document, &draft, sizeof draft);
}

// A template numbers tiles in its own way, so its tile gets the id that it has in the map.
static ObjectDraft start_draft(const Document *document, const Node *node, TilesetUses tilesets)
{
    Span path = node_text(node, "template");
    const ObjectDraft *base =
        path.size ? document_follow(document, node, path, read_template, NULL) : NULL;
    ObjectDraft draft = base ? *base : BLANK_DRAFT;
    if (draft.thing.tileset)
        draft.thing.global_id = 0;
    EACH(const TilesetUse, use, &tilesets)
        if (use->tileset == draft.thing.tileset)
            draft.thing.global_id = use->first_id + draft.thing.local_id;
    return draft;
}

static void read_object(const TiledMap *map, const Node *node, const LayerInfo *layer)
{
    const Document *document = map->document;
    Loader *loader = document->loader;
    const Thing *outer = loader->subject;
    long long number = node_whole(document, node, "id", 0, UINT32_MAX, 0);
    const char *id =
        number ? document_keep_text(document, span_of(number_text((double)number).text)) : "";
    loader->subject = &(Thing){layer, id, "", ""};

    ObjectDraft draft = start_draft(document, node, layer->tilesets);
    Properties own = read_draft(document, node, layer->tilesets, &draft);
    Spot anchor =
        transform_apply(transform_shift(layer->offset), node_spot(document, node, "x", "y"));
    EditorObject object = {
        draft.thing,
        tiled_shape_place(document, node, &draft.shape, &draft.thing, map->projection, anchor),
        loader->project->levels.count};
    object.thing.layer = layer;
    object.thing.id = id;
    object.thing.line = document_line(document, node);
    object.thing.of_object = own;
    object.thing.of_class = properties_of_class(document, span_of(draft.thing.type));
    loader->subject = outer;
    document_check(document, array_push(&loader->project->objects, object));
}

static int read_size(const Document *document, const Node *node, const char *name, int fallback)
{
    return (int)node_whole(document, node, name, 0, MAX_SIDE, fallback);
}

static int read_place(const Document *document, const Node *node, const char *name)
{
    return (int)node_whole(document, node, name, -MAX_COORDINATE, MAX_COORDINATE, 0);
}

static Chunk read_extent(const TiledMap *map, const Node *node)
{
    const Document *document = map->document;
    return (Chunk){{read_place(document, node, "x"), read_place(document, node, "y")},
                   read_size(document, node, "width", map->width),
                   read_size(document, node, "height", map->height)};
}

static void read_tile_layer(const TiledMap *map, const Node *node, const LayerInfo *info)
{
    const Document *document = map->document;
    Project *project = document->loader->project;
    CellLayer layer = {
        info, map->projection, {project->chunks.count}, document_line(document, node)};
    const Node *data = node_child(node, "data");
    const Node *holder = node->type == NODE_ELEMENT ? data : node;
    EncodedCells cells = {data, node_text(holder, "encoding"), node_text(holder, "compression")};
    Chunk whole = read_extent(map, node);
    bool has_chunks = node_next(node_list(holder, "chunks"), NULL, "chunk");
    Span text = node_content(data);
    if (!map->is_infinite && (whole.width != map->width || whole.height != map->height))
        document_fail(document, node, ERROR_INPUT,
                      "it is %d by %d, but the map is %d by %d; resize the map in Tiled",
                      whole.width, whole.height, map->width, map->height);
    else if (!has_chunks && (!map->is_infinite || numbers_next(&text).size > 0))
        chunk_add(document, cells, whole);
    EACH_NODE(chunk, document, holder, "chunk", "chunks") {
        cells.data = node_list(chunk, "data");
        chunk_add(document, cells, read_extent(map, chunk));
    }
    layer.chunks.end = project->chunks.count;
    document_check(document, array_push(&project->layers, layer));
}

// False for image layers, and for the elements that are not layers.
static bool find_layer_type(const Document *document, const Node *node, LayerType *type)
{
    bool is_xml = node->type == NODE_ELEMENT;
    Span name = is_xml ? node_name(node) : node_text(node, "type");
    if (span_is(name, "imagelayer"))
        document_list_file(document, is_xml ? node_text(node_child(node, "image"), "source")
                                            : node_text(node, "image"));
    *type = span_is(name, "group")         ? LAYER_GROUP
            : span_is(name, "objectgroup") ? LAYER_OBJECTS
                                           : LAYER_TILED_TILES;
    return *type != LAYER_TILED_TILES || name.size == 0 ||
           span_is(name, is_xml ? "layer" : "tilelayer");
}

static void read_layer(const TiledMap *map, const Node *node, LayerInfo *info, int depth)
{
    const Document *document = map->document;
    Transform moving =
        transform_then(projection_from_screen(map->projection), transform_shift(info->offset));
    info->offset = transform_apply(moving, node_spot(document, node, "offsetx", "offsety"));
    info->properties =
        properties_of_tiled(document, node, node_text(node, "class"), info->properties);
    if (info->type == LAYER_TILED_TILES) {
        read_tile_layer(map, node, info);
    } else if (info->type == LAYER_OBJECTS) {
        EACH_NODE(object, document, node, "object", "objects")
            read_object(map, object, info);
    } else if (depth < MAX_NESTING) {
        read_layers(map, node, info, depth + 1);
    } else {
        document_fail(document, node, ERROR_LIMIT,
                      "groups are nested past the limit of %d deep; flatten them", MAX_NESTING);
    }
}

// Each layer starts as a copy of `outer`, which is its group unless the depth is 0.
static void read_layers(const TiledMap *map, const Node *parent, const LayerInfo *outer, int depth)
{
    const Document *document = map->document;
    EACH_NODE(child, document, parent, NULL, "layers") {
        LayerInfo info = *outer;
        if (!find_layer_type(document, child, &info.type))
            continue;
        info.name = document_keep_text(document, node_text(child, "name"));
        info.group = depth ? outer : NULL;
        LayerInfo *kept = document_keep(document, &info, sizeof info);
        if (!kept)
            return;
        document->loader->subject = &(Thing){kept, .name = "", .type = ""};
        read_layer(map, child, kept, depth);
        document->loader->subject = NULL;
    }
}

static void include_tile(Box *box, Spot place, Spot tile)
{
    Point at = spot_tile((Spot){place.x / tile.x, place.y / tile.y});
    *box = (Box){{MIN(box->low.x, at.x), MIN(box->low.y, at.y)},
                 {MAX(box->high.x, at.x), MAX(box->high.y, at.y)}};
}

static void include_cells(Box *box, const CellLayer *layer, const Chunk *chunk, Spot tile)
{
    const uint32_t *cell = chunk->cells;
    for (int y = chunk->at.y; y < chunk->at.y + chunk->height; y++)
        for (int x = chunk->at.x; x < chunk->at.x + chunk->width; x++)
            if (*cell++)
                include_tile(box, figure_of_cell(layer, (Point){x, y}).stands, tile);
}

static void include_figure(Box *box, const Figure *figure, Spot tile)
{
    Bounds bounds = outline_bounds(figure->outline, figure->placing);
    Spot margin = {MIN(tile.x, bounds.high.x - bounds.low.x) * (TILE_REACH - WALKER_REACH),
                   MIN(tile.y, bounds.high.y - bounds.low.y) * (TILE_REACH - WALKER_REACH)};
    include_tile(box, (Spot){bounds.low.x + margin.x, bounds.low.y + margin.y}, tile);
    include_tile(box, (Spot){bounds.high.x - margin.x, bounds.high.y - margin.y}, tile);
    include_tile(box, figure->stands, tile);
}

// An infinite map is cut to what is drawn: the cells that hold a tile, and the objects.
static Box find_drawn(const Document *document, const EditorLevel *level, Spot tile)
{
    const Project *project = document->loader->project;
    Box box = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (size_t i = level->layers.first; i < level->layers.end; i++) {
        const CellLayer *layer = &project->layers.items[i];
        for (size_t chunk = layer->chunks.first; chunk < layer->chunks.end; chunk++)
            include_cells(&box, layer, &project->chunks.items[chunk], tile);
    }
    for (size_t i = level->objects.first; i < level->objects.end; i++)
        include_figure(&box, &project->objects.items[i].figure, tile);
    if (box.low.x <= box.high.x)
        return box;
    document_fail(document, document->root, ERROR_INPUT,
                  "nothing is drawn on this infinite map; draw some tiles");
    return (Box){0};
}

static bool check_is_grid_map(const Document *document)
{
    const Node *root = document->root;
    Span type = root->type == NODE_ELEMENT ? node_name(root) : node_text(root, "type");
    if (span_is(type, "tileset") || span_is(type, "template"))
        return document_fail(document, root, ERROR_INPUT,
                             "this is a Tiled %.*s; give a map that uses it", SPAN_SHOWN(type));
    if ((type.size && !span_is(type, "map")) || !node_list(root, "layers"))
        return document_fail(document, root, ERROR_INPUT,
                             "this is not a Tiled map; give a .tmx or .tmj file");
    Span orientation = node_text(root, "orientation");
    return orientation.size == 0 || span_is(orientation, "orthogonal") ||
           span_is(orientation, "isometric") ||
           document_fail(document, root, ERROR_INPUT,
                         "this map is %.*s; only orthogonal and isometric maps can be read",
                         SPAN_SHOWN(orientation));
}

// Adds a level that starts as this one, with its place on the screen. Returns its name.
static const void *read_map(const Document *document, const void *blank_level)
{
    if (!check_is_grid_map(document))
        return NULL;
    const Node *root = document->root;
    TiledMap map = {document, .is_infinite = node_flag(root, "infinite")};
    Projection *projection = &map.projection;
    projection->is_isometric = span_is(node_text(root, "orientation"), "isometric");
    projection->tile.x = (double)node_whole(document, root, "tilewidth", 1, INT32_MAX, 0);
    projection->tile.y = (double)node_whole(document, root, "tileheight", 1, INT32_MAX, 0);
    map.width = read_size(document, root, "width", 0);
    map.height = read_size(document, root, "height", 0);
    Spot tile = {projection->is_isometric ? projection->tile.y : projection->tile.x,
                 projection->tile.y};

    Project *project = document->loader->project;
    if (project->levels.count == 0)
        project->own_tile = tile;
    EditorLevel level = *(const EditorLevel *)blank_level;
    level.layers.first = project->layers.count;
    level.objects.first = project->objects.count;
    LayerInfo outer = {.level = level.name, .tilesets = tilesets_of_tiled(document), .cell = tile};
    read_layers(&map, root, &outer, 0);
    if (document->loader->failed)
        return NULL;
    level.layers.end = project->layers.count;
    level.objects.end = project->objects.count;

    project->is_infinite = map.is_infinite && !level.name;
    Box box = map.is_infinite ? find_drawn(document, &level, tile)
                              : (Box){{0, 0}, {map.width - 1, map.height - 1}};
    level.bounds = (Bounds){{box.low.x * tile.x, box.low.y * tile.y},
                            {(box.high.x + 1) * tile.x, (box.high.y + 1) * tile.y}};
    level.in_world.x += projection->is_isometric ? map.height * projection->tile.x / 2 : 0;
    level.in_world = transform_apply(projection_from_screen(*projection), level.in_world);
    document_check(document, array_push(&project->levels, level));
    return level.name;
}

static Span without_folder_and_extension(Span path)
{
    Span name = path;
    for (Span part; (part = span_next_word(&path, "/\\")).size > 0;)
        name = part;
    size_t dot = name.size;
    while (dot > 0 && name.data[dot - 1] != '.')
        dot--;
    return (Span){name.data, dot > 1 ? dot - 1 : name.size};
}

static bool add_member(const Document *document, const Node *node, Span path, Spot place)
{
    EditorLevel level = {document_keep_text(document, without_folder_and_extension(path)),
                         document_keep_text(document, path), "", .in_world = place};
    size_t count = document->loader->project->levels.count;
    (void)document_follow(document, node, path, read_map, &level);
    return document->loader->project->levels.count > count;
}

typedef struct {
    const Document *document;
    ARRAY(const char *) names;
} FolderListing;

static void list_name(void *context, const char *name, FileType type, uint64_t number)
{
    (void)number;
    FolderListing *listing = context;
    if (type == FILE_REGULAR && path_has_extension(name, ".tmx .tmj .json .xml"))
        document_check(
            listing->document,
            array_push(&listing->names, document_keep_text(listing->document, span_of(name))));
}

static int name_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// A pattern takes each file whose name has two numbers in the right places. Tiled's expressions
// are Perl's, of which they need little but \d.
static void read_pattern(const Document *document, const Node *pattern,
                         const FolderListing *listing)
{
    Buffer expression = {0};
    for (Span rest = node_text(pattern, "regexp"); rest.size > 0;) {
        size_t size = MIN(rest.size, 1 + (rest.data[0] == '\\'));
        if (span_starts_with(rest, "\\d"))
            buffer_text(&expression, "[0-9]");
        else
            buffer_add(&expression, rest.data, size);
        rest = span_from(rest, size);
    }
    const char *text = buffer_string(&expression);
    Spot step = {node_number(document, pattern, "multiplierX", 1),
                 node_number(document, pattern, "multiplierY", 1)};
    Transform to_world = transform_to_box(node_spot(document, pattern, "offsetX", "offsetY"), step);
    for (size_t i = 0; i < listing->names.count && document_check(document, !expression.failed);
         i++) {
        double numbers[2];
        int failure = system_match_numbers(text, listing->names.items[i], numbers);
        if (failure == 0)
            (void)add_member(document, pattern, span_of(listing->names.items[i]),
                             transform_apply(to_world, (Spot){numbers[0], numbers[1]}));
        else if (failure == ENOMEM)
            document_check(document, false);
        else if (failure != ENOENT)
            document_fail(document, pattern, ERROR_INPUT,
                          "this pattern cannot be matched here; list its files under \"maps\"");
    }
    buffer_free(&expression);
}

static void read_world(const Document *document)
{
    const Node *root = document->root;
    EACH_NODE(item, document, root, NULL, "maps") {
        Span path = node_text(item, "fileName");
        if (!add_member(document, item, path, node_spot(document, item, "x", "y")))
            document_fail(document, item, ERROR_INPUT, "%.*s is listed twice; keep one",
                          SPAN_SHOWN(path));
    }
    FolderListing listing = {document};
    char folder[PATH_BYTES];
    Span own = path_folder(document->path ? document->path : "");
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)own.size, own.data);
    if (node_child(root, "patterns") && system_list_folder(folder, list_name, &listing) == ENOMEM)
        document_check(document, false);
    array_sort(&listing.names, name_order);
    EACH_NODE(pattern, document, root, NULL, "patterns")
        read_pattern(document, pattern, &listing);
    array_free(&listing.names);
    if (document->loader->project->levels.count == 0)
        document_fail(document, root, ERROR_INPUT, "the world has no maps; add one in Tiled");
}

bool tiled_load(const Document *document)
{
    const Node *root = document->root;
    if (node_child(root, "maps") || node_child(root, "patterns"))
        read_world(document);
    else
        (void)read_map(document, &(EditorLevel){0});
    return document_check(document, array_push(&document->loader->project->maps, (EditorMap){""}));
}
