#include "support/model.h"

#include "map/links.h"
#include "support/test.h"

typedef enum { ONE_COST, PATCHES, SPECKLES, MANY_COSTS, EXTREMES } Ground;

typedef struct {
    uint64_t *seed;
    Ground ground;
    double floor_cost;
    uint32_t walls; // each in hundredths
    uint32_t doors;
    uint32_t keys;
    uint32_t one_ways;
} Recipe;

static uint32_t pick(uint64_t *seed, uint32_t a, uint32_t b, uint32_t c)
{
    return (uint32_t[]){a, b, c}[random_below(seed, 3)];
}

static bool chance(const Recipe *recipe, uint32_t hundredths)
{
    return random_below(recipe->seed, 100) < hundredths;
}

static Name random_key(const Recipe *recipe)
{
    return 1 + random_below(recipe->seed, MODEL_KEYS);
}

static double random_cost(const Recipe *recipe, Point at)
{
    static const double FEW[] = {1, 2, 5, 0.3};
    switch (recipe->ground) {
    case ONE_COST:
        return recipe->floor_cost;
    case PATCHES:
        return FEW[(at.x / 5 * 7 + at.y / 6 * 3 + at.x / 11) % 4];
    case SPECKLES:
        return FEW[random_below(recipe->seed, 4)];
    case MANY_COSTS:
        return 0.5 + random_below(recipe->seed, 1000) / 333.0;
    default:
        return chance(recipe, 70) ? MIN_COST : MAX_COST;
    }
}

static Kind random_door(const Recipe *recipe)
{
    Kind door = {DOOR, .cost = recipe->floor_cost};
    if (chance(recipe, 25))
        door.cost *= chance(recipe, 50) ? 0.5 : 3;
    door.toll = chance(recipe, 30) ? pick(recipe->seed, 1, 10, 35) / 4.0 : 0;
    if (chance(recipe, 65)) {
        door.feature = LOCK;
        door.name = random_key(recipe);
    }
    return door;
}

static Kind random_tile(const Recipe *recipe, Point at)
{
    if (chance(recipe, recipe->doors))
        return random_door(recipe);
    if (chance(recipe, recipe->keys))
        return (Kind){KEY, .name = random_key(recipe), .cost = recipe->floor_cost};
    if (chance(recipe, recipe->one_ways))
        return (Kind){ONEWAY, 2 * random_below(recipe->seed, 4), .cost = recipe->floor_cost};
    return (Kind){chance(recipe, recipe->walls) ? WALL : FLOOR, .cost = random_cost(recipe, at)};
}

static Kind random_edge(const Recipe *recipe, uint32_t walls)
{
    if (walls && chance(recipe, recipe->doors))
        return random_door(recipe);
    return (Kind){chance(recipe, walls) ? WALL : FLOOR};
}

// Walls right across the map, with a few gaps, make locks and one-way tiles matter.
static void add_partition(Model *model, const Recipe *recipe)
{
    bool across = chance(recipe, 50);
    int line = (int)random_below(recipe->seed, (uint32_t)(across ? model->height : model->width));
    int length = across ? model->width : model->height;
    for (int i = 0; i < length; i++) {
        Kind *tile = &model->tiles[across ? line * model->width + i : i * model->width + line];
        if (random_below(recipe->seed, (uint32_t)length) >= 2)
            *tile = (Kind){WALL};
        else if (recipe->one_ways && chance(recipe, 40))
            *tile = (Kind){ONEWAY, (across ? NORTH : EAST) + 4 * random_below(recipe->seed, 2),
                           .cost = recipe->floor_cost};
        else if (recipe->doors)
            *tile = random_door(recipe);
    }
}

void model_random(Model *model, uint64_t *seed, int most_tiles)
{
    uint32_t longest = pick(seed, 8, 30, MODEL_SIDE);
    longest = MIN(longest, (uint32_t)most_tiles / 4);
    int one_side = 1 + (int)random_below(seed, longest);
    int other_side = 1 + (int)random_below(seed, MIN(longest, (uint32_t)(most_tiles / one_side)));
    bool wide = random_below(seed, 2);
    model->width = wide ? one_side : other_side;
    model->height = wide ? other_side : one_side;
    model->more_count = 0;
    model->thin_walls = random_below(seed, 3) == 0;
    model->rules.four_moves = random_below(seed, 3) == 0;
    model->rules.corners = random_below(seed, 2) ? CUT_NEVER : random_below(seed, 3);
    model->rules.step_cost = random_below(seed, 2);
    model->held = random_below(seed, 4) ? 0 : random_below(seed, MODEL_KEY_SETS);

    model->held_names = (Names){model->name_items};
    for (Name name = 1; name <= MODEL_KEYS; name++)
        if (model->held >> (name - 1) & 1)
            model->name_items[model->held_names.count++] = name;

    Recipe recipe = {.seed = seed};
    recipe.ground = random_below(seed, 2) ? ONE_COST : random_below(seed, 5);
    recipe.floor_cost = random_below(seed, 4) ? 1 : 0.7;
    recipe.walls = pick(seed, 1, 8, 30);
    recipe.doors = pick(seed, 0, 1, 10);
    recipe.keys = pick(seed, 0, 1, 7);
    recipe.one_ways = pick(seed, 0, 0, 4);
    uint32_t thin_walls = model->thin_walls ? pick(seed, 2, 10, 35) : 0;
    for (int i = 0; i < model->width * model->height; i++) {
        model->tiles[i] = random_tile(&recipe, (Point){i % model->width, i / model->width});
        model->east[i] = random_edge(&recipe, thin_walls);
        model->south[i] = random_edge(&recipe, thin_walls);
    }
    for (uint32_t partitions = pick(seed, 0, 1, 3); partitions > 0; partitions--)
        add_partition(model, &recipe);
    model->tiles[random_below(seed, (uint32_t)(model->width * model->height))] =
        (Kind){FLOOR, .cost = recipe.floor_cost};
}

Point model_random_point(const Model *model, uint64_t *seed, bool walkable)
{
    for (;;) {
        int i = (int)random_below(seed, (uint32_t)(model->width * model->height));
        if (!walkable || model->tiles[i].feature != WALL)
            return (Point){i % model->width, i / model->width};
    }
}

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
