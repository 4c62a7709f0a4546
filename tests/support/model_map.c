// The product's Map of a model, or of a sketch.
#include "support/model.h"

#include "map/links.h"
#include "support/test.h"

static void start_map(Map *map, size_t width, size_t height)
{
    Error error = {0};
    *map = (Map){0};
    REQUIRE(map_init(map, width, height, &error), "%s", error.text);
    for (int i = 0; i < MODEL_KEYS; i++)
        REQUIRE(map_intern_name(map, (Span){&"abc"[i], 1}, &(Name){0}, &error), "%s", error.text);
}

static uint8_t intern(Map *map, Kind kind)
{
    KindNumber number = 0;
    REQUIRE(map_intern_kind(map, kind, &number), "no kind");
    return (uint8_t)number;
}

static KindNumber intern_things(Map *map, const Model *model, const Kind *first)
{
    Kind things[32];
    size_t count = 0;
    EACH_THING(thing, model, first) {
        REQUIRE(count < LENGTH(things), "too many things on a tile");
        int index = (int)thing->arrival - 1;
        things[count] = *thing;
        things[count].also = 0;
        things[count++].arrival =
            index < 0 ? 0 : map_tile(map, (Point){index % model->width, index / model->width});
    }
    KindNumber number = 0;
    REQUIRE(count == 1 ? map_intern_kind(map, things[0], &number)
                       : map_intern_chain(map, things, count, &number),
            "no kind");
    return number;
}

void model_to_map(const Model *model, Map *map)
{
    start_map(map, (size_t)model->width, (size_t)model->height);
    REQUIRE(!model->thin_walls || map_add_edges(map), "out of memory");
    for (int i = 0; i < model->width * model->height; i++) {
        Point at = {i % model->width, i / model->width};
        Tile tile = map_tile(map, at);
        KindNumber number = intern_things(map, model, &model->tiles[i]);
        REQUIRE(number == KIND_OWN_COST ? map_set_own_cost(map, tile, model->tiles[i].cost)
                                        : map_set_tile(map, tile, number),
                "out of memory");
        for (Direction side = EAST; model->thin_walls && side <= SOUTH; side += 2) {
            const Kind *edge = side == EAST ? &model->east[i] : &model->south[i];
            number = edge->feature == FLOOR ? KIND_BARE_EDGE : intern_things(map, model, edge);
            REQUIRE(!model_holds(model, point_step(at, side)) ||
                        map_set_edge(map, tile, side, number),
                    "out of memory");
        }
        if (model_has_post(model, at, point_step(at, SOUTHEAST)))
            REQUIRE(map_add_post(map, tile, SOUTHEAST), "out of memory");
    }
    Error error = {0};
    REQUIRE(map_pair_links(map, &(Point){0}, &error), "%s", error.text);
}

static Kind sketched_kind(char symbol)
{
    static const char ARROWS[] = "^>v<";
    if (symbol >= '1' && symbol <= '9')
        return (Kind){FLOOR, .cost = symbol - '0'};
    if (symbol >= 'a' && symbol <= 'c')
        return (Kind){KEY, .name = (Name)(1 + symbol - 'a'), .cost = 1};
    if (symbol >= 'A' && symbol <= 'C')
        return (Kind){LOCK, .name = (Name)(1 + symbol - 'A'), .cost = 1};
    if (strchr(ARROWS, symbol))
        return (Kind){ONEWAY, (Direction)(2 * (strchr(ARROWS, symbol) - ARROWS)), .cost = 1};
    return (Kind){symbol == '#' ? WALL : symbol == '+' ? DOOR : FLOOR, .cost = 1};
}

void map_from_sketch(Map *map, const char *sketch)
{
    size_t width = strcspn(sketch, "/");
    start_map(map, width, (strlen(sketch) + 1) / (width + 1));
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            char symbol = sketch[y * (map->width + 1) + x];
            map->tiles[map_tile(map, (Point){x, y})] = intern(map, sketched_kind(symbol));
            if (symbol == 'S' || symbol == 'G')
                REQUIRE(array_push(symbol == 'S' ? &map->starts : &map->goals, (Point){x, y}),
                        "out of memory");
        }
    }
}
