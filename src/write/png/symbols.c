// What stands in front of the routes: keys, padlocks, stops, starts and goals.
//
// Each has its own shape, so that none is told by colour alone.
#include "base/number.h"
#include "write/png/lettering.h"
#include "write/png/scene.h"

enum { LEGIBLE_SIZE = 14, MOST_BIG_ENDS = 24 };

// A symbol is drawn in its own coordinates, in which a tile is 1 across.
typedef struct {
    Canvas *canvas;
    Vector centre;
    double size;
    double rim; // while not 0, shapes are drawn in white and this much fatter
} Stamp;

static void stamp_shape(const Stamp *stamp, const Vector *corners, size_t count, Brush brush)
{
    Vector placed[10];
    for (size_t i = 0; i < count; i++)
        placed[i] = vector_plus(stamp->centre, corners[i], stamp->size);
    if (stamp->rim > 0)
        brush = (Brush){WHITE, brush.radius + brush.hollow / 2 + stamp->rim};
    brush.radius *= stamp->size;
    brush.hollow *= stamp->size;
    canvas_shape(stamp->canvas, placed, count, brush);
}

static void stamp_disc(const Stamp *stamp, Vector centre, Brush brush)
{
    stamp_shape(stamp, &centre, 1, brush);
}

static void stamp_line(const Stamp *stamp, Vector from, Vector to, Brush brush)
{
    stamp_shape(stamp, (Vector[]){from, to}, 2, brush);
}

// Corners round a circle, the first at `turn` of a full turn from the top. Every second one is at
// the `inner` radius.
static void stamp_wheel(const Stamp *stamp, size_t count, double turn, double outer, double inner,
                        Brush brush)
{
    Vector corners[10];
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * (turn + (double)i / (double)count);
        corners[i] =
            vector_plus((Vector){0}, (Vector){sin(angle), -cos(angle)}, i % 2 ? inner : outer);
    }
    stamp_shape(stamp, corners, count, brush);
}

static void stamp_number(const Stamp *stamp, Vector centre, unsigned number)
{
    if (stamp->size >= LEGIBLE_SIZE)
        lettering_draw(stamp->canvas, number_text(number).text,
                       vector_plus(stamp->centre, centre, stamp->size),
                       (number < 10 ? 0.32 : 0.24) * stamp->size, WHITE);
}

static void shape_key(const Stamp *stamp, Colour colour)
{
    Brush metal = {colour, 0.07};
    stamp_line(stamp, (Vector){0, 0}, (Vector){0.48, 0}, metal);
    stamp_line(stamp, (Vector){0.48, 0}, (Vector){0.48, 0.19}, metal);
    stamp_line(stamp, (Vector){0.29, 0}, (Vector){0.29, 0.15}, metal);
    stamp_disc(stamp, (Vector){-0.2, 0}, (Brush){colour, 0.31});
}

// An open padlock's shackle has swung out to the side.
static void shape_padlock(const Stamp *stamp, Colour colour, bool open)
{
    static const Vector SHACKLE[] = {{-0.17, -0.1}, {-0.17, -0.31}, {-0.13, -0.4}, {-0.05, -0.45},
                                     {0.05, -0.45}, {0.13, -0.4},   {0.17, -0.31}, {0.17, -0.14}};
    static const Vector BODY[] = {{-0.24, -0.05}, {0.24, -0.05}, {0.24, 0.31}, {-0.24, 0.31}};
    Vector shift = open ? (Vector){0.34, -0.03} : (Vector){0};
    for (size_t i = 1; i < LENGTH(SHACKLE); i++)
        stamp_line(stamp, vector_plus(SHACKLE[i - 1], shift, 1), vector_plus(SHACKLE[i], shift, 1),
                   (Brush){DARK, 0.05});
    stamp_shape(stamp, BODY, LENGTH(BODY), (Brush){colour, 0.08});
}

static void draw_key_or_lock(Picture *picture, const Kind *kind, Vector centre, bool used)
{
    bool detailed = picture->scale >= DETAILED_SCALE && picture->backdrop->cell <= 1;
    if (!kind->name || !(detailed || used))
        return;
    // Small tiles get symbols that overhang them, and large ones leave room for the route.
    double size = MIN(1.25 * picture->scale, MAX(0.55 * picture->scale, 38));
    Stamp stamp = {&picture->canvas, centre, used ? MAX(size, picture->least_symbol) : size};
    Colour colour = scene_key_colour(picture->map, kind->name);
    for (int pass = 0; pass < 2; pass++) {
        stamp.rim = pass == 0 ? 0.055 : 0;
        if (kind->feature == KEY)
            shape_key(&stamp, colour);
        else
            shape_padlock(&stamp, colour, used);
    }
    stamp_number(&stamp, kind->feature == KEY ? (Vector){-0.2, 0} : (Vector){0, 0.13},
                 scene_key_number(picture, kind->name));
}

static void draw_keys_and_locks(Picture *picture, Tile tile)
{
    const Map *map = picture->map;
    unsigned pins = picture->pins[tile];
    Vector centre = scene_centre(picture, map_point(map, tile));
    double half = picture->scale / 2.0;
    draw_key_or_lock(picture, map_kind(map, tile), centre, pins & PIN_USED);
    draw_key_or_lock(picture, map_edge(map, tile, EAST), (Vector){centre.x + half, centre.y},
                     pins & PIN_EAST_OPENED);
    draw_key_or_lock(picture, map_edge(map, tile, SOUTH), (Vector){centre.x, centre.y + half},
                     pins & PIN_SOUTH_OPENED);
}

static void shape_pins(const Stamp *stamp, unsigned pins)
{
    Vector centre = {0, 0};
    if (pins & PIN_VIA)
        stamp_wheel(stamp, 4, 0, 0.26, 0.26, (Brush){DARK, 0.03});
    if (pins & PIN_SPOT) {
        stamp_disc(stamp, centre, (Brush){DARK, 0.4, .hollow = 0.09});
        stamp_disc(stamp, centre, (Brush){DARK, 0.17});
    }
    if (pins & PIN_STOP) {
        stamp_wheel(stamp, 8, 1.0 / 16, 0.38, 0.38, (Brush){DARK});
        stamp_line(stamp, (Vector){-0.17, 0}, (Vector){0.17, 0}, (Brush){WHITE, 0.06});
    }
    if (pins & PIN_GOAL)
        stamp_wheel(stamp, 10, 0, 0.46, 0.21, (Brush){GOAL_RED, 0.04});
    if (pins & PIN_START)
        stamp_disc(stamp, centre, (Brush){START_GREEN, pins & PIN_GOAL ? 0.16 : 0.33});
}

static Stamp pin_stamp(Picture *picture, Tile tile)
{
    // A crowd of ends shares the ink that a few would get.
    double crowding = MAX((double)picture->end_count / MOST_BIG_ENDS, 1);
    double least = picture->least_symbol / MIN(sqrt(crowding), 6);
    double size = MAX(picture->scale, least);
    // On large tiles a symbol need not fill its tile.
    size = MIN(size * 1.1, MAX(0.6 * size, MAX(44, least)));
    return (Stamp){&picture->canvas, scene_centre(picture, map_point(picture->map, tile)), size};
}

static void draw_pins(Picture *picture, Tile tile)
{
    Stamp stamp = pin_stamp(picture, tile);
    stamp.rim = 0.07;
    shape_pins(&stamp, picture->pins[tile]);
    stamp.rim = 0;
    shape_pins(&stamp, picture->pins[tile]);
}

// However symbols crowd each other, the middle of an end's own tile keeps its colour.
static void draw_end_centre(Picture *picture, Tile tile)
{
    Point point = map_point(picture->map, tile);
    int middle = picture->scale / 2;
    Vector pixel = {point.x * picture->scale + middle + 0.5,
                    point.y * picture->scale + middle + 0.5};
    canvas_disc(&picture->canvas, pixel,
                (Brush){picture->pins[tile] & PIN_START ? START_GREEN : GOAL_RED, 0.5});
}

static void draw_each_pinned(Picture *picture, unsigned pins, void (*draw)(Picture *, Tile))
{
    const uint8_t *pinned = picture->pins;
    size_t size = picture->map->size;
    // Pins are rare, so look at a word of them at a time. The size is a multiple of that.
    for (size_t first = 0; first < size; first += sizeof(Word)) {
        Word any = 0;
        memcpy(&any, pinned + first, sizeof any);
        for (size_t tile = first; any && tile < first + sizeof any; tile++)
            if (pinned[tile] & pins)
                draw(picture, (Tile)tile);
    }
}

void draw_symbols(Picture *picture)
{
    const Map *map = picture->map;
    if (map->name_count > 0)
        for (Tile tile = 0; tile < map->size; tile++)
            if (!map_is_wall(map, tile))
                draw_keys_and_locks(picture, tile);
    draw_each_pinned(picture, PIN_START | PIN_GOAL | PIN_STOP | PIN_SPOT | PIN_VIA, draw_pins);
    draw_callouts(picture);
    draw_each_pinned(picture, PIN_START | PIN_GOAL, draw_end_centre);
}
