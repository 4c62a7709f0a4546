#include "support/painter.h"

#include "support/test.h"

static uint32_t below(TestMap *painter, int bound)
{
    return random_below(&painter->seed, (uint32_t)bound);
}

static KindNumber number_of(TestMap *painter, Kind kind)
{
    KindNumber number = 0;
    REQUIRE(map_intern_kind(&painter->map, kind, &number), "no kind");
    return number;
}

void painter_set(TestMap *painter, Point at, Kind kind)
{
    Map *map = &painter->map;
    if (!map_contains(map, at))
        return;
    KindNumber number = number_of(painter, kind);
    REQUIRE(number == KIND_OWN_COST ? map_set_own_cost(map, map_tile(map, at), kind.cost)
                                    : map_set_tile(map, map_tile(map, at), number),
            "no tile");
}

void painter_set_edge(TestMap *painter, Point at, Direction side, Kind kind)
{
    Map *map = &painter->map;
    KindNumber number = kind.feature == FLOOR ? KIND_BARE_EDGE : number_of(painter, kind);
    REQUIRE(map_set_edge(map, map_tile(map, at), side, number), "no edge");
}

void painter_add_edges(TestMap *painter)
{
    Map *map = &painter->map;
    ck_assert(map_add_edges(map));
    memset(map->east_edges, KIND_BARE_EDGE, map->size);
    memset(map->south_edges, KIND_BARE_EDGE, map->size);
}

void painter_start(TestMap *painter, int width, int height, bool edges)
{
    Map *map = &painter->map;
    ck_assert(map_init(map, (size_t)width, (size_t)height, &(Error){0}));
    ck_assert(map_intern_name(map, span_of("a"), &(Name){0}, &(Error){0}));
    ck_assert(map_intern_name(map, span_of("b"), &(Name){0}, &(Error){0}));
    KindNumber floor = number_of(painter, (Kind){FLOOR, .cost = painter->costs[0]});
    for (int y = 0; y < height; y++)
        memset(map->tiles + map_tile(map, (Point){0, y}), (int)floor, (size_t)width);
    if (edges)
        painter_add_edges(painter);
}

Point painter_point(TestMap *painter)
{
    int x = (int)below(painter, painter->map.width);
    return (Point){x, (int)below(painter, painter->map.height)};
}

Tile painter_open_tile(TestMap *painter)
{
    for (;;) {
        Tile tile = map_tile(&painter->map, painter_point(painter));
        if (!map_is_wall(&painter->map, tile))
            return tile;
    }
}

Rules painter_rules(TestMap *painter)
{
    uint32_t pick = below(painter, 18);
    return (Rules){pick % 3 == 0, (CornerRule)(pick / 3 % 3), (StepCost)(pick / 9)};
}

Kind painter_floor(TestMap *painter)
{
    int count = 1;
    while (painter->costs[count] > 0)
        count++;
    return (Kind){FLOOR, .cost = painter->costs[below(painter, count)]};
}

// Each is an object of its own, so a map with many has kinds that do not fit a byte.
Kind painter_door(TestMap *painter)
{
    Kind door = painter_floor(painter);
    door.feature = (Feature)(DOOR + below(painter, 3));
    door.name = door.feature == DOOR ? NO_NAME : 1 + below(painter, 2);
    door.open = door.feature == GATE && below(painter, 2);
    door.toll = painter->tolls ? below(painter, 4) : 0;
    door.object = (uint32_t)painter->map.kind_count;
    return door;
}

Kind painter_fixture(TestMap *painter)
{
    double cost = painter_floor(painter).cost;
    uint32_t pick = below(painter, 8);
    if (pick < 4)
        return (Kind){ONEWAY, (Direction)(2 * pick), .cost = cost};
    return pick == 4 ? (Kind){KEY, .name = 1, .cost = cost} : painter_door(painter);
}

Box painter_patch(TestMap *painter, int longest_side, Kind kind)
{
    Box box = {painter_point(painter)};
    box.high.x = box.low.x + (int)below(painter, MIN(longest_side, painter->map.width - box.low.x));
    box.high.y =
        box.low.y + (int)below(painter, MIN(longest_side, painter->map.height - box.low.y));
    for (int y = box.low.y; y <= box.high.y; y++)
        for (int x = box.low.x; x <= box.high.x; x++)
            painter_set(painter, (Point){x, y}, kind);
    return box;
}

void painter_scatter(TestMap *painter, int patches, int fixtures)
{
    for (int i = 0; i < patches; i++)
        painter_patch(painter, i % 2 ? 6 : 20, i % 4 == 1 ? (Kind){WALL} : painter_floor(painter));
    for (int i = 0; i < fixtures; i++)
        painter_patch(painter, 2, painter_fixture(painter));
    for (int i = 0; painter->map.east_edges && i < 10 * patches; i++) {
        Kind kind = i < fixtures ? painter_door(painter) : (Kind){WALL};
        painter_set_edge(painter, painter_point(painter), i % 2 ? EAST : SOUTH, kind);
    }
    painter_patch(painter, 1, painter_floor(painter));
}

void painter_disc(TestMap *painter, int radius, Kind kind)
{
    Point middle = painter_point(painter);
    int lean = (int)below(painter, 3) - 1;
    for (int dy = -2 * radius; dy < 2 * radius; dy++)
        for (int dx = -2 * radius; dx < 2 * radius; dx++)
            if (dx * dx + dy * dy + lean * dx * dy < radius * radius)
                painter_set(painter, (Point){middle.x + dx, middle.y + dy}, kind);
}

// Cells `pitch` apart, each open to the north or the west, and now and then to both.
static void paint_cells(TestMap *painter, int pitch, uint32_t both_in)
{
    for (int y = 0; y < painter->map.height; y += pitch) {
        for (int x = 0; x < painter->map.width; x += pitch) {
            for (int i = 0; i < pitch; i++) {
                painter_set(painter, (Point){x + i, y}, (Kind){WALL});
                painter_set(painter, (Point){x, y + i}, (Kind){WALL});
            }
            int gap = 1 + (int)random_below(&painter->seed, (uint32_t)pitch - 1);
            bool north = y > 0 && (x == 0 || random_below(&painter->seed, 2));
            bool both = random_below(&painter->seed, both_in) == 0;
            if (north || both)
                painter_set(painter, (Point){x + gap, y}, (Kind){FLOOR, .cost = painter->costs[0]});
            if (!north || both)
                painter_set(painter, (Point){x, y + gap}, (Kind){FLOOR, .cost = painter->costs[0]});
        }
    }
}

void painter_lay_out(TestMap *painter, Layout layout)
{
    const Map *map = &painter->map;
    int tiles = map->width * map->height;
    uint32_t walls = layout == NOISE ? 12 : layout == CAVES ? 38 : layout == SPECKS; // in 100
    for (int i = 0; i < tiles; i++)
        if (below(painter, 100) < walls)
            painter_set(painter, (Point){i % map->width, i / map->width}, (Kind){WALL});
    for (int i = 0; layout == DISCS && i < tiles / 700; i++)
        painter_disc(painter, 2 + (int)below(painter, 12), (Kind){WALL});
    if (layout == MAZE || layout == ROOMS)
        paint_cells(painter, layout == MAZE ? 2 : 9, layout == MAZE ? 25 : 2);
}
