#include "read/editors/formats/tiled_object.h"

#include "base/number.h"
#include "read/editors/formats/chunk.h"
#include "read/editors/formats/properties.h"
#include "read/editors/formats/tileset.h"

#include <math.h>

// A template can lend a long outline to any number of objects.
enum { MOST_CORNERS = 1 << 24 };

typedef ARRAY(Spot) Spots;

// An object as the file has it, without its place. Sizes are in pixels.
typedef struct {
    Thing thing;
    double width;
    double height;
    double rotation;
    Outline outline; // only a polygon or a polyline has corners yet
} ObjectDraft;

static const ObjectDraft BLANK_DRAFT = {.thing = {.name = "", .type = ""}};

Spot projection_to_tiles(const Projection *projection, Spot pixels)
{
    double across = pixels.x / projection->tile_width;
    double down = pixels.y / projection->tile_height;
    return projection->isometric ? (Spot){down + across, down - across} : (Spot){across, down};
}

// In an isometric map, an object's numbers run along the tiles' axes, in units of a tile's height.
static Spot to_screen(const Projection *projection, Spot spot)
{
    if (!projection->isometric)
        return spot;
    return (Spot){(spot.x - spot.y) * projection->tile_width / projection->tile_height / 2,
                  (spot.x + spot.y) / 2};
}

static void read_corners(const Document *document, Node list, Spots *corners)
{
    Span rest = span_of(node_text(list, "points", ""));
    for (Span pair; (pair = span_next_word(&rest, " \t\r\n")).size > 0;) {
        Spot corner = {0};
        Span x = span_next_word(&pair, ",");
        Span y = span_next_word(&pair, ",");
        if (!number_parse(x, '.', &corner.x) || !number_parse(y, '.', &corner.y))
            document_fail(document, list, ERROR_INPUT, "its points must be X,Y X,Y...; fix them");
        document_check(document, array_push(corners, corner));
    }
    EACH_NODE(item, document, list, "point", NULL)
    {
        Spot corner = {node_number(document, item.node, "x", 0),
                       node_number(document, item.node, "y", 0)};
        document_check(document, array_push(corners, corner));
    }
}

static void read_shape(const Document *document, Node node, Outline *outline)
{
    Node polygon = node_child(node, "polygon");
    Node list = node_exists(polygon) ? polygon : node_child(node, "polyline");
    if (node.xml ? node_exists(node_child(node, "ellipse")) : node_flag(node, "ellipse"))
        *outline = (Outline){OUTLINE_ELLIPSE};
    if (!node_exists(list))
        return;
    Spots corners = {0};
    read_corners(document, list, &corners);
    const Spot *kept = document_keep(document, corners.items, corners.count * sizeof *kept);
    if (kept && corners.count > 0) {
        bool is_closed = node_exists(polygon) && corners.count > 2;
        *outline = (Outline){is_closed ? OUTLINE_POLYGON : OUTLINE_POLYLINE, kept, corners.count};
    }
    array_free(&corners);
}

// Changes only what the node has, so that the rest stays as the template had it.
static void read_draft(const Document *document, Node node, TilesetUses tilesets,
                       PropertyOwner owner, ObjectDraft *draft)
{
    Thing *thing = &draft->thing;
    const char *name = node_text(node, "name", NULL);
    const char *type = tiled_class(node);
    if (name)
        thing->name = document_keep_text(document, span_of(name));
    if (type[0])
        thing->type = document_keep_text(document, span_of(type));
    uint32_t tile = (uint32_t)node_whole(document, node, "gid", 0, UINT32_MAX, 0) & TILE_ID_MASK;
    if (tile)
        thing_set_tile(thing, tilesets, tile);
    thing->properties[owner] = properties_of_tiled(document, node);
    draft->width = node_number(document, node, "width", draft->width);
    draft->height = node_number(document, node, "height", draft->height);
    draft->rotation = node_number(document, node, "rotation", draft->rotation);
    read_shape(document, node, &draft->outline);
}

// A template numbers tiles in its own way, so its tile gets the id that it has in the map.
static const void *read_template(Document *document, void *context)
{
    const TilesetUses *of_map = context;
    Node object = node_child(document->root, "object");
    if (!node_exists(object))
        document_fail(document, document->root, ERROR_INPUT,
                      "this is named as a template, but has no object; fix the path in Tiled");
    ObjectDraft draft = BLANK_DRAFT;
    read_draft(document, object, tilesets_of_tiled(document), OF_TEMPLATE, &draft);
    if (draft.thing.tileset)
        draft.thing.global_id = 0;
    EACH(const TilesetUse, use, of_map)
        if (use->tileset == draft.thing.tileset)
            draft.thing.global_id = use->first_id + draft.thing.local_id;
    return document_keep(document, &draft, sizeof draft);
}

// Where the anchor is in a tile object's picture, from 0,0 at the top left to 1,1.
static Spot tile_anchor(const Projection *projection, const Tileset *tileset)
{
    const char *name = tileset ? tileset->alignment : "";
    if (!name[0] || strcmp(name, "unspecified") == 0)
        name = projection->isometric ? "bottom" : "bottomleft";
    return (Spot){strstr(name, "left")    ? 0
                  : strstr(name, "right") ? 1
                                          : 0.5,
                  strstr(name, "top")      ? 0
                  : strstr(name, "bottom") ? 1
                                           : 0.5};
}

static Spot tile_object_size(const Projection *projection, const ObjectDraft *draft)
{
    const Tileset *tileset = draft->thing.tileset;
    const TileType *tile = draft->thing.tile.items;
    if (draft->width != 0 && draft->height != 0)
        return (Spot){draft->width, draft->height};
    if (tile && tile->width > 0)
        return (Spot){tile->width, tile->height};
    if (tileset && tileset->tile_width > 0)
        return (Spot){tileset->tile_width, tileset->tile_height};
    return (Spot){projection->tile_width, projection->tile_height};
}

// On the screen, from the anchor. A picture in an isometric map stands upright, so what it covers
// is the diamond of its width at its foot.
static void box_corners(const Projection *projection, const ObjectDraft *draft, Spot corners[4])
{
    static const Spot SQUARE[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    bool is_tile = draft->thing.tileset || draft->thing.global_id;
    Spot size = {draft->width, draft->height};
    Spot start = {0, 0};
    if (is_tile) {
        size = tile_object_size(projection, draft);
        Spot anchor = tile_anchor(projection, draft->thing.tileset);
        start = (Spot){-anchor.x * size.x, -anchor.y * size.y};
    }
    if (is_tile && projection->isometric) {
        double side = size.x / projection->tile_width * projection->tile_height;
        start = (Spot){start.x + size.x / 2, start.y + size.y - side};
        size = (Spot){side, side};
    }
    for (size_t i = 0; i < LENGTH(SQUARE); i++) {
        Spot corner = to_screen(projection, (Spot){SQUARE[i].x * size.x, SQUARE[i].y * size.y});
        corners[i] = (Spot){start.x + corner.x, start.y + corner.y};
    }
}

static Outline place_outline(const Document *document, Node node, const Projection *projection,
                             const ObjectDraft *draft, Spot offset)
{
    size_t count = draft->outline.count ? draft->outline.count : 4;
    document->loader->corner_count += count;
    if (document->loader->corner_count > MOST_CORNERS)
        document_fail(document, node, ERROR_LIMIT,
                      "the objects are past the limit of 2^24 corners in all; use fewer");
    Spot *corners = memory_alloc(count, sizeof *corners);
    document_check(document, corners != NULL);
    if (!corners)
        return (Outline){0};
    if (!draft->outline.count)
        box_corners(projection, draft, corners);
    Spot anchor = to_screen(projection, (Spot){node_number(document, node, "x", 0),
                                               node_number(document, node, "y", 0)});
    double sine = sin(draft->rotation * M_PI / 180);
    double cosine = cos(draft->rotation * M_PI / 180);
    for (size_t i = 0; i < count; i++) {
        Spot from =
            draft->outline.count ? to_screen(projection, draft->outline.corners[i]) : corners[i];
        Spot at =
            projection_to_tiles(projection, (Spot){anchor.x + from.x * cosine - from.y * sine,
                                                   anchor.y + from.x * sine + from.y * cosine});
        corners[i] = (Spot){at.x + offset.x, at.y + offset.y};
    }
    Outline outline = document_keep_outline(document, node, draft->outline.type, corners, count);
    free(corners);
    return outline;
}

bool tiled_object_add(const Document *document, Node node, const Projection *projection,
                      const LayerInfo *layer, Spot offset)
{
    Loader *loader = document->loader;
    const Thing *outer = loader->subject;
    long long number = node_whole(document, node, "id", 0, UINT32_MAX, 0);
    const char *id =
        number ? document_keep_text(document, span_of(number_text((double)number).text)) : "";
    Thing subject = {layer, id, node_text(node, "name", ""), tiled_class(node)};
    loader->subject = &subject;

    const char *template = node_text(node, "template", NULL);
    TilesetUses tilesets = layer->tilesets;
    const ObjectDraft *base =
        template ? document_follow(document, node, template, read_template, &tilesets) : NULL;
    ObjectDraft draft = base ? *base : BLANK_DRAFT;
    read_draft(document, node, tilesets, OF_OBJECT, &draft);
    EditorObject object = {draft.thing, place_outline(document, node, projection, &draft, offset)};
    object.thing.layer = layer;
    object.thing.id = id;
    object.thing.line = node.xml ? node.xml->line : 0;
    loader->subject = outer;
    return document_check(document, array_push(&loader->project->objects, object));
}
