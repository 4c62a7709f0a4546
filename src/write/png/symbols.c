#include "write/png/symbols.h"

#include "base/number.h"
#include "write/png/callouts.h"
#include "write/png/font.h"

enum { LEGIBLE_SIZE = 14, MOST_BIG_ENDS = 24 };

// A symbol is drawn in its own coordinates, in which a tile is 1 across.
typedef struct {
    Canvas *canvas;
    Vector centre;
    double size;
    double rim; // while not 0, shapes are drawn in white and this much fatter
} Glyph;

static void glyph_shape(const Glyph *glyph, const Vector *corners, size_t count, Pen pen)
{
    Vector placed[10];
    for (size_t i = 0; i < count; i++)
        placed[i] = vector_plus(glyph->centre, corners[i], glyph->size);
    if (glyph->rim > 0)
        pen = (Pen){WHITE, pen.radius + pen.hollow / 2 + glyph->rim};
    pen.radius *= glyph->size;
    pen.hollow *= glyph->size;
    canvas_shape(glyph->canvas, placed, count, pen);
}

static void glyph_disc(const Glyph *glyph, Vector centre, Pen pen)
{
    glyph_shape(glyph, &centre, 1, pen);
}

static void glyph_line(const Glyph *glyph, Vector from, Vector to, Pen pen)
{
    glyph_shape(glyph, (Vector[]){from, to}, 2, pen);
}

// Corners round a circle, the first at `turn` of a full turn from the top. Every second one is at
// the `inner` radius.
static void glyph_wheel(const Glyph *glyph, size_t count, double turn, double outer, double inner,
                        Pen pen)
{
    Vector corners[10];
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * (turn + (double)i / (double)count);
        corners[i] =
            vector_plus((Vector){0}, (Vector){sin(angle), -cos(angle)}, i % 2 ? inner : outer);
    }
    glyph_shape(glyph, corners, count, pen);
}

static void glyph_number(const Glyph *glyph, Vector centre, unsigned number)
{
    if (glyph->size >= LEGIBLE_SIZE)
        font_draw(glyph->canvas, number_text(number).text,
                  vector_plus(glyph->centre, centre, glyph->size),
                  (number < 10 ? 0.32 : 0.24) * glyph->size, WHITE);
}

static void shape_key(const Glyph *glyph, Colour colour)
{
    Pen metal = {colour, 0.07};
    glyph_line(glyph, (Vector){0, 0}, (Vector){0.48, 0}, metal);
    glyph_line(glyph, (Vector){0.48, 0}, (Vector){0.48, 0.19}, metal);
    glyph_line(glyph, (Vector){0.29, 0}, (Vector){0.29, 0.15}, metal);
    glyph_disc(glyph, (Vector){-0.2, 0}, (Pen){colour, 0.31});
}

// An open padlock's shackle has swung out to the side.
static void shape_padlock(const Glyph *glyph, Colour colour, bool open)
{
    static const Vector SHACKLE[] = {{-0.17, -0.1}, {-0.17, -0.31}, {-0.13, -0.4}, {-0.05, -0.45},
                                     {0.05, -0.45}, {0.13, -0.4},   {0.17, -0.31}, {0.17, -0.14}};
    static const Vector BODY[] = {{-0.24, -0.05}, {0.24, -0.05}, {0.24, 0.31}, {-0.24, 0.31}};
    Vector shift = open ? (Vector){0.34, -0.03} : (Vector){0};
    for (size_t i = 1; i < LENGTH(SHACKLE); i++)
        glyph_line(glyph, vector_plus(SHACKLE[i - 1], shift, 1), vector_plus(SHACKLE[i], shift, 1),
                   (Pen){DARK, 0.05});
    glyph_shape(glyph, BODY, LENGTH(BODY), (Pen){colour, 0.08});
}

static void draw_key_or_lock(Picture *picture, const Kind *kind, Vector centre, bool used)
{
    bool detailed = picture->scale >= DETAILED_SCALE && picture->backdrop->cell <= 1;
    if (!kind->name || !(detailed || used))
        return;
    // Small tiles get symbols that overhang them, and large ones leave room for the route.
    double size = MIN(1.25 * picture->scale, MAX(0.55 * picture->scale, 38));
    Glyph glyph = {&picture->canvas, centre, used ? MAX(size, picture->least_symbol) : size};
    Colour colour = scene_key_colour(picture->map, kind->name);
    for (int pass = 0; pass < 2; pass++) {
        glyph.rim = pass == 0 ? 0.055 : 0;
        if (kind->feature == KEY)
            shape_key(&glyph, colour);
        else
            shape_padlock(&glyph, colour, used);
    }
    glyph_number(&glyph, kind->feature == KEY ? (Vector){-0.2, 0} : (Vector){0, 0.13},
                 scene_key_number(picture, kind->name));
}

static void draw_keys_and_locks(Picture *picture, Tile tile)
{
    const Map *map = picture->map;
    unsigned markers = picture->markers[tile];
    Vector centre = scene_centre(picture, map_point(map, tile));
    double half = picture->scale / 2.0;
    draw_key_or_lock(picture, map_kind(map, tile), centre, markers & MARKER_USED);
    draw_key_or_lock(picture, map_edge(map, tile, EAST), (Vector){centre.x + half, centre.y},
                     markers & MARKER_EAST_OPENED);
    draw_key_or_lock(picture, map_edge(map, tile, SOUTH), (Vector){centre.x, centre.y + half},
                     markers & MARKER_SOUTH_OPENED);
}

static void shape_markers(const Glyph *glyph, unsigned markers)
{
    Vector centre = {0, 0};
    if (markers & MARKER_VIA)
        glyph_wheel(glyph, 4, 0, 0.26, 0.26, (Pen){DARK, 0.03});
    if (markers & MARKER_SPOT) {
        glyph_disc(glyph, centre, (Pen){DARK, 0.4, .hollow = 0.09});
        glyph_disc(glyph, centre, (Pen){DARK, 0.17});
    }
    if (markers & MARKER_STOP) {
        glyph_wheel(glyph, 8, 1.0 / 16, 0.38, 0.38, (Pen){DARK});
        glyph_line(glyph, (Vector){-0.17, 0}, (Vector){0.17, 0}, (Pen){WHITE, 0.06});
    }
    if (markers & MARKER_GOAL)
        glyph_wheel(glyph, 10, 0, 0.46, 0.21, (Pen){GOAL_RED, 0.04});
    if (markers & MARKER_START)
        glyph_disc(glyph, centre, (Pen){START_GREEN, markers & MARKER_GOAL ? 0.16 : 0.33});
}

static Glyph marker_glyph(Picture *picture, Tile tile)
{
    // A crowd of ends shares the area that a few would get.
    double crowding = MAX((double)picture->end_count / MOST_BIG_ENDS, 1);
    double least = picture->least_symbol / MIN(sqrt(crowding), 6);
    double size = MAX(picture->scale, least);
    // On large tiles a symbol need not fill its tile.
    size = MIN(size * 1.1, MAX(0.6 * size, MAX(44, least)));
    return (Glyph){&picture->canvas, scene_centre(picture, map_point(picture->map, tile)), size};
}

static void draw_markers(Picture *picture, Tile tile)
{
    Glyph glyph = marker_glyph(picture, tile);
    glyph.rim = 0.07;
    shape_markers(&glyph, picture->markers[tile]);
    glyph.rim = 0;
    shape_markers(&glyph, picture->markers[tile]);
}

// However symbols crowd each other, the middle of an end's own tile keeps its colour.
static void draw_end_centre(Picture *picture, Tile tile)
{
    Point point = map_point(picture->map, tile);
    int middle = picture->scale / 2;
    Vector pixel = {point.x * picture->scale + middle + 0.5,
                    point.y * picture->scale + middle + 0.5};
    canvas_disc(&picture->canvas, pixel,
                (Pen){picture->markers[tile] & MARKER_START ? START_GREEN : GOAL_RED, 0.5});
}

static void draw_each_marked(Picture *picture, unsigned markers, void (*draw)(Picture *, Tile))
{
    const uint8_t *marked = picture->markers;
    size_t size = picture->map->size;
    // Markers are rare, so look at a word of them at a time. The size is a multiple of that.
    for (size_t first = 0; first < size; first += sizeof(Word)) {
        Word any = 0;
        memcpy(&any, marked + first, sizeof any);
        for (size_t tile = first; any && tile < first + sizeof any; tile++)
            if (marked[tile] & markers)
                draw(picture, (Tile)tile);
    }
}

void symbols_draw(Picture *picture)
{
    const Map *map = picture->map;
    if (map->name_count > 0)
        for (Tile tile = 0; tile < map->size; tile++)
            if (!map_is_wall(map, tile))
                draw_keys_and_locks(picture, tile);
    draw_each_marked(picture, MARKER_START | MARKER_GOAL | MARKER_STOP | MARKER_SPOT | MARKER_VIA,
                     draw_markers);
    callouts_draw(picture);
    draw_each_marked(picture, MARKER_START | MARKER_GOAL, draw_end_centre);
}
