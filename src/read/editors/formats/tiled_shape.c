#include "read/editors/formats/tiled_shape.h"

#include <math.h>

// A template can lend a long outline to any number of objects.
enum { MOST_CORNERS = 1 << 24 };

// A quarter of a circle of radius r strays under 0.02 pixels from 4 * sqrt(r) straight pieces.
enum { MOST_PIECES = 256 };

typedef ARRAY(Spot) Spots;

static Outline keep_outline(const Document *document, Spots *corners, bool is_closed)
{
    const Spot *kept = document_keep(document, corners->items, corners->count * sizeof *kept);
    Outline outline = {kept, kept ? (uint32_t)corners->count : 0, is_closed};
    array_free(corners);
    return outline;
}

static Outline read_corners(const Document *document, const Node *list, bool is_closed)
{
    Spots corners = {0};
    Span rest = node_text(list, "points");
    for (Span pair; (pair = span_next_word(&rest, " \t\r\n")).size > 0;) {
        Spot corner = {0};
        corner.x = document_number(document, list, "points", span_next_word(&pair, ","));
        corner.y = document_number(document, list, "points", span_next_word(&pair, ","));
        document_check(document, array_push(&corners, corner));
    }
    EACH_NODE(item, document, list, "point", NULL)
        document_check(document, array_push(&corners, node_spot(document, item, "x", "y")));
    return keep_outline(document, &corners, is_closed);
}

void tiled_shape_read(const Document *document, const Node *node, TiledShape *shape)
{
    Spot size = node_spot(document, node, "width", "height");
    shape->size =
        (Spot){size.x != 0 ? size.x : shape->size.x, size.y != 0 ? size.y : shape->size.y};
    shape->rotation = node_number(document, node, "rotation", shape->rotation);
    const Node *polygon = node_child(node, "polygon");
    const Node *list = polygon ? polygon : node_child(node, "polyline");
    if (list) {
        shape->corners = read_corners(document, list, polygon != NULL);
        shape->form = shape->corners.count ? FORM_CORNERS : FORM_POINT;
    } else if (node_flag(node, "ellipse")) {
        shape->form = FORM_ELLIPSE;
    } else if (node_flag(node, "capsule")) {
        shape->form = FORM_CAPSULE;
    } else if (node_flag(node, "point")) {
        shape->form = FORM_POINT;
    }
}

// The unit square with its corners rounded: wholly for an ellipse, and for a capsule by half of its
// shorter side.
static Outline rounded_square(const Document *document, const TiledShape *shape)
{
    Spot size = {MAX(fabs(shape->size.x), 0.001), MAX(fabs(shape->size.y), 0.001)};
    Spot radius = {0.5, 0.5};
    if (shape->form == FORM_CAPSULE)
        radius = (Spot){MIN(size.y / size.x, 1) / 2, MIN(size.x / size.y, 1) / 2};
    int pieces = (int)MIN(4 * sqrt(MAX(radius.x * size.x, radius.y * size.y)) + 1, MOST_PIECES);
    Spots corners = {0};
    for (int quarter = 0; quarter < 4; quarter++) {
        Spot centre = {quarter == 0 || quarter == 3 ? 1 - radius.x : radius.x,
                       quarter < 2 ? 1 - radius.y : radius.y};
        for (int piece = 0; piece <= pieces; piece++) {
            double angle = (quarter + (double)piece / pieces) * M_PI / 2;
            Spot corner = {centre.x + radius.x * cos(angle), centre.y + radius.y * sin(angle)};
            document_check(document, array_push(&corners, corner));
        }
    }
    return keep_outline(document, &corners, true);
}

static Figure place_drawn(const Document *document, const TiledShape *shape, Transform placing)
{
    Figure figure = {shape->corners, placing};
    if (shape->form != FORM_CORNERS) {
        bool is_round = shape->form == FORM_ELLIPSE || shape->form == FORM_CAPSULE;
        Spot size = shape->form == FORM_POINT ? (Spot){0, 0} : shape->size;
        figure = (Figure){is_round ? rounded_square(document, shape) : UNIT_SQUARE,
                          transform_then(transform_to_box((Spot){0, 0}, size), placing)};
    }
    Bounds bounds = outline_bounds(figure.outline, figure.placing);
    figure.stands = (Spot){(bounds.low.x + bounds.high.x) / 2, (bounds.low.y + bounds.high.y) / 2};
    return figure;
}

// Where the anchor is in a tile object's picture, from 0,0 at the top left to 1,1.
static Spot picture_anchor(Projection projection, const Tileset *tileset)
{
    const char *name = tileset ? tileset->alignment : "";
    if (!name[0] || strcmp(name, "unspecified") == 0)
        name = projection.is_isometric ? "bottom" : "bottomleft";
    return (Spot){strstr(name, "left")    ? 0
                  : strstr(name, "right") ? 1
                                          : 0.5,
                  strstr(name, "top")      ? 0
                  : strstr(name, "bottom") ? 1
                                           : 0.5};
}

static Figure place_picture(const Document *document, const TiledShape *shape, const Thing *thing,
                            Projection projection, Transform from_screen)
{
    bool has_size = shape->size.x >= 1 && shape->size.y >= 1;
    Spot frame = has_size ? shape->size : thing_picture_size(thing, projection.tile);
    Spot anchor = picture_anchor(projection, thing->tileset);
    Transform placing = transform_then(
        transform_to_box((Spot){-anchor.x * frame.x, -anchor.y * frame.y}, frame), from_screen);
    // It is the walker that stands on the bottom edge, so its centre is a little above that.
    Spot feet = {0.5, 1 - MIN(WALKER_REACH * projection.tile.y / frame.y, 0.5)};
    Figure figure = {UNIT_SQUARE, placing, frame, transform_apply(placing, feet), true};
    if (projection.is_isometric) {
        // The picture stands upright, so what it covers is the diamond of its width at its foot.
        double depth = frame.x / projection.tile.x * projection.tile.y / frame.y;
        const Spot diamond[] = {{0.5, 1 - depth}, {1, 1 - depth / 2}, {0.5, 1}, {0, 1 - depth / 2}};
        figure.outline.corners = document_keep(document, diamond, sizeof diamond);
    }
    return figure;
}

Figure tiled_shape_place(const Document *document, const Node *node, const TiledShape *shape,
                         const Thing *thing, Projection projection, Spot anchor)
{
    // An object turns clockwise about its anchor, on the screen.
    double sine = sin(shape->rotation * M_PI / 180);
    double cosine = cos(shape->rotation * M_PI / 180);
    Transform from_screen =
        transform_then((Transform){{cosine, sine}, {-sine, cosine}},
                       transform_then(projection_from_screen(projection), transform_shift(anchor)));
    Figure figure =
        thing && (thing->tileset || thing->global_id)
            ? place_picture(document, shape, thing, projection, from_screen)
            : place_drawn(document, shape,
                          transform_then(projection_to_screen(projection), from_screen));
    document->loader->corner_count += figure.outline.count;
    if (document->loader->corner_count > MOST_CORNERS)
        document_fail(document, node, ERROR_LIMIT,
                      "the objects are past the limit of 2^24 corners in all; use fewer");
    return figure;
}
