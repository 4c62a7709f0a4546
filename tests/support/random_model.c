#include "support/model.h"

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
        return (Kind){KEY, .name = random_key(recipe), .object = 1, .cost = recipe->floor_cost};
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
    uint32_t held = random_below(seed, 4) ? 0 : random_below(seed, 1 << MODEL_KEYS);
    model->held_names = (Names){model->held_items};
    for (Name name = 1; name <= MODEL_KEYS; name++)
        if (held >> (name - 1) & 1)
            model->held_items[model->held_names.count++] = name;

    Recipe recipe = {.seed = seed};
    recipe.ground = random_below(seed, 2) ? ONE_COST : random_below(seed, 5);
    recipe.floor_cost = random_below(seed, 4) ? 1 : 0.7;
    recipe.walls = pick(seed, 1, 8, 30);
    recipe.doors = pick(seed, 0, 1, 10);
    recipe.keys = pick(seed, 0, 1, 7);
    recipe.one_ways = pick(seed, 0, 0, 4);
    uint32_t thin_walls = model->thin_walls ? pick(seed, 2, 10, 35) : 0;
    uint32_t posts = model->thin_walls ? pick(seed, 0, 3, 20) : 0;
    for (int i = 0; i < model->width * model->height; i++) {
        model->tiles[i] = random_tile(&recipe, (Point){i % model->width, i / model->width});
        model->east[i] = random_edge(&recipe, thin_walls);
        model->south[i] = random_edge(&recipe, thin_walls);
        model->posts[i] = posts > 0 && random_below(seed, 100) < posts;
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

enum { MOST_SPENDING_DOORS = 4 };

static Kind level_door(uint64_t *seed, Kind door, bool spends, bool gates, int *spending)
{
    uint32_t choice = random_below(seed, 8);
    door.feature = choice < 1 ? DOOR : choice < 3 && gates ? GATE : LOCK;
    door.name =
        door.feature == DOOR ? NO_NAME : 1 + random_below(seed, choice % 2 ? 2 : MODEL_KEYS);
    door.open = door.feature == GATE && random_below(seed, 2);
    if (door.feature == LOCK && spends && random_below(seed, 3) &&
        *spending < MOST_SPENDING_DOORS) {
        door.spends = true;
        door.count = random_below(seed, 6) ? 1 : 2;
        ++*spending;
    } else if (door.feature == LOCK && !random_below(seed, 6)) {
        door.count = random_below(seed, 2) ? 2 : NEEDS_ALL;
    }
    return door;
}

// Returns false if it found no floor.
static bool place(Model *model, uint64_t *seed, Feature feature, Name name)
{
    for (int try = 0; try < 50; try++) {
        Kind *tile = &model->tiles[random_below(seed, (uint32_t)(model->width * model->height))];
        if (tile->feature == FLOOR) {
            *tile = (Kind){feature, .name = name, .cost = tile->cost};
            return true;
        }
    }
    return false;
}

static void place_pair(Model *model, uint64_t *seed, Feature from, Feature to, Name name)
{
    if (place(model, seed, from, name) && !place(model, seed, to, name))
        for (Kind *tile = model->tiles; tile < model->tiles + model->width * model->height; tile++)
            if (tile->feature == from && tile->name == name)
                *tile = (Kind){FLOOR, .cost = tile->cost};
}

// A wall right across, with one or two doors in it; each is sometimes two tiles wide.
static void add_wall(Model *model, uint64_t *seed)
{
    bool across =
        random_below(seed, (uint32_t)(model->width + model->height)) < (uint32_t)model->height;
    int length = across ? model->width : model->height;
    int line = (int)random_below(seed, (uint32_t)(across ? model->height : model->width));
    int doors[] = {(int)random_below(seed, (uint32_t)length),
                   (int)random_below(seed, 2 * (uint32_t)length)};
    for (int i = 0; i < length; i++) {
        Kind *tile = &model->tiles[across ? line * model->width + i : i * model->width + line];
        *tile = i == doors[0] || i == doors[1] ? (Kind){DOOR, .cost = 1} : (Kind){WALL};
    }
}

static void deal_doors(Model *model, uint64_t *seed, bool spends, bool gates)
{
    int spending = 0;
    for (int i = 0; i < model->width * model->height; i++) {
        Kind *parts[] = {&model->tiles[i], &model->east[i], &model->south[i]};
        for (size_t part = 0; part < LENGTH(parts); part++)
            if (is_door(parts[part]))
                *parts[part] = level_door(seed, *parts[part], spends, gates, &spending);
        if (i > 0 && model->tiles[i - 1].spends && !random_below(seed, 5))
            model->tiles[i] = model->tiles[i - 1];
        if (model->tiles[i].feature == KEY)
            model->tiles[i] = (Kind){FLOOR, .cost = model->tiles[i].cost};
    }
}

void model_level_random(ModelLevel *level, uint64_t *seed, int most_tiles)
{
    Model *model = &level->model;
    model_random(model, seed, most_tiles);
    for (uint32_t walls = random_below(seed, 4); walls > 0; walls--)
        add_wall(model, seed);
    bool gates = !random_below(seed, 3);
    deal_doors(model, seed, random_below(seed, 2), gates);
    model->tiles[random_below(seed, (uint32_t)(model->width * model->height))] =
        (Kind){FLOOR, .cost = 1};

    for (uint32_t keys = random_below(seed, 6); keys > 0; keys--)
        place(model, seed, KEY, 1 + random_below(seed, keys % 2 ? 2 : MODEL_KEYS));
    for (uint32_t switches = gates ? random_below(seed, 4) : 0; switches > 0; switches--)
        place(model, seed, SWITCH, 1 + random_below(seed, 2));
    for (Name name = 1; name <= MODEL_KEYS && !random_below(seed, 3); name++)
        place_pair(model, seed, LINK, LINK, name);
    if (!random_below(seed, 5))
        place_pair(model, seed, WARP, LANDING, 1);

    model->held_names = (Names){model->held_items};
    while (model->held_names.count < LENGTH(model->held_items) && !random_below(seed, 4))
        model->held_items[model->held_names.count++] = 1 + random_below(seed, MODEL_KEYS);
    model_level_number(level);
}

// A tile takes one link, warp or portal, and one lock of a name. A door that joins its neighbours
// stays alone.
static bool has_room(const Model *model, Point at, const Kind *thing)
{
    if (!model_holds(model, at))
        return false;
    const Kind *first = model_tile(model, at);
    bool fits = first->feature != WALL || thing->feature == PORTAL;
    EACH_THING(old, model, first)
        fits &= !(old->spends && !old->object) && !(is_usable(old) && is_usable(thing)) &&
                !(old->feature == LOCK && thing->feature == LOCK && old->name == thing->name) &&
                !(old->feature == LANDING && is_usable(thing) && thing->feature != PORTAL);
    return fits;
}

// Puts a thing on a tile and on up to three near it. A link's arrival is the first of them.
static void add_wide_thing(Model *model, uint64_t *seed, Point at, Kind thing)
{
    int width = 1 + !random_below(seed, 2);
    int height = 1 + !random_below(seed, 3);
    if (thing.feature == LINK)
        thing.arrival = (Tile)(model_tile(model, at) - model->tiles) + 1;
    for (int i = 0; i < width * height; i++) {
        Point part = {at.x + i % width, at.y + i / width};
        if (has_room(model, part, &thing))
            model_add_thing(model, (Kind *)model_tile(model, part), thing);
    }
}

// Half of them have something on them already.
static Point random_site(const Model *model, uint64_t *seed)
{
    Point at = model_random_point(model, seed, true);
    for (uint32_t tries = random_below(seed, 2) * 40; tries > 0; tries--)
        if (model_tile(model, at)->feature == FLOOR)
            at = model_random_point(model, seed, true);
    return at;
}

static void add_wide_link(Model *model, uint64_t *seed)
{
    Kind link = {LINK, .name = MODEL_KEYS};
    Point ends[] = {random_site(model, seed), random_site(model, seed)};
    bool fits = squared_distance(ends[0], ends[1]) > 2 && has_room(model, ends[0], &link) &&
                has_room(model, ends[1], &link);
    for (int i = 0; i < model->width * model->height; i++)
        EACH_THING(old, model, &model->tiles[i])
            fits &= old->feature != LINK || old->name != link.name;
    for (size_t i = 0; fits && i < LENGTH(ends); i++)
        add_wide_thing(model, seed, ends[i], link);
}

void model_level_add_things(ModelLevel *level, uint64_t *seed)
{
    Model *model = &level->model;
    uint32_t object = 0;
    for (uint32_t portals = random_below(seed, 5); portals > 0; portals--) {
        Kind portal = {PORTAL, .object = ++object};
        if (random_below(seed, 8))
            portal.arrival = (Tile)(model_tile(model, random_site(model, seed)) - model->tiles) + 1;
        Point at = portals % 2 ? random_site(model, seed) : model_random_point(model, seed, false);
        add_wide_thing(model, seed, at, portal);
    }
    if (!random_below(seed, 3))
        add_wide_link(model, seed);
    int spending = MOST_SPENDING_DOORS - 2;
    for (uint32_t things = random_below(seed, 6); things > 0; things--) {
        uint32_t choice = random_below(seed, 5);
        Kind thing = {choice < 2 ? KEY : SWITCH, .name = 1 + random_below(seed, 2)};
        if (choice > 2)
            thing = level_door(seed, (Kind){0}, true, true, &spending);
        thing.object = ++object;
        add_wide_thing(model, seed, random_site(model, seed), thing);
    }
    model_level_number(level);
}

// The bits of `mechanics` are for spent keys, gates, one-way doorways, gates that start open, and
// many one-way doorways. Name 1 is spent, 2 is kept and 3 is of the gates; now and then a lock asks
// to see keys of name 1.
static Kind random_doorway(uint64_t *seed, Direction way, unsigned mechanics)
{
    uint32_t choice = random_below(seed, 16);
    if (choice < 3)
        return (Kind){LOCK, .name = 1, .cost = 1, .count = 1, .spends = mechanics & 1};
    if (choice < 4)
        return (Kind){LOCK, .name = random_below(seed, 6) ? 2 : 1, .cost = 1};
    if (choice < 6 && mechanics & 2)
        return (Kind){GATE, .name = 3, .cost = 1, .open = mechanics & 8 && random_below(seed, 2)};
    if (choice < (mechanics & 16 ? 10 : 7) && mechanics & 4)
        return (Kind){ONEWAY, random_below(seed, 2) ? way : opposite(way), .cost = 1};
    return choice < 12 ? (Kind){DOOR, .cost = 1} : (Kind){WALL};
}

static void furnish_dungeon(Model *model, uint64_t *seed, unsigned mechanics)
{
    for (uint32_t keys = 2 + random_below(seed, 4); keys > 0; keys--)
        place(model, seed, KEY, keys == 2 ? 2 : 1);
    for (uint32_t switches = mechanics & 2 ? 1 + random_below(seed, 2) : 0; switches > 0;
         switches--)
        place(model, seed, SWITCH, 3);
    if (!random_below(seed, 3)) {
        place(model, seed, LINK, 1);
        place(model, seed, LINK, 1);
    }
    if (mechanics & 4 && !random_below(seed, 3)) {
        place(model, seed, WARP, 2);
        place(model, seed, LANDING, 2);
    }
}

void model_level_dungeon(ModelLevel *level, uint64_t *seed, int most_rooms_across)
{
    enum { PITCH = 3, MOST_DOORS = 12 };
    Model *model = &level->model;
    int across = 3 + (int)random_below(seed, (uint32_t)most_rooms_across - 2);
    int down = 2 + (int)random_below(seed, (uint32_t)most_rooms_across - 1);
    unsigned mechanics = random_below(seed, 32);
    *model =
        (Model){across * PITCH - 1, down * PITCH - 1, .rules.four_moves = random_below(seed, 2)};
    int spending = 0;
    for (int i = 0; i < model->width * model->height; i++) {
        Point within = {i % model->width % PITCH, i / model->width % PITCH};
        Kind *tile = &model->tiles[i];
        if (within.x + within.y == PITCH - 1 && within.x * within.y == 0)
            *tile = random_doorway(seed, within.x ? EAST : SOUTH, mechanics);
        else
            *tile = MAX(within.x, within.y) == PITCH - 1 ? (Kind){WALL} : (Kind){FLOOR, .cost = 1};
        if (tile->spends && ++spending > MOST_DOORS)
            *tile = (Kind){DOOR, .cost = 1};
    }
    furnish_dungeon(model, seed, mechanics);
    model_level_number(level);
}

// A wing's rooms form a tree that hangs off the hall, with now and then a loop.
static Kind wing_doorway(uint64_t *seed, Point at, bool spends, int *locks)
{
    Name name = at.x < 6 ? 1 : 2;
    bool is_spine = at.x % 3 == 2 ? (at.x != 5 && at.x != 8) || at.y == 0 : at.x == 3 || at.x == 9;
    if (!is_spine && random_below(seed, 10))
        return (Kind){WALL};
    if (locks[name] == 3 || !random_below(seed, at.x == 5 || at.x == 8 ? 1 : 3))
        return (Kind){DOOR, .cost = 1};
    locks[name]++;
    return (Kind){LOCK, .name = name, .cost = 1, .spends = spends,
                  .count = spends ? 1 : 2 + random_below(seed, 2)};
}

static void place_in_wing(Model *model, uint64_t *seed, Name wing, Name name, int rows)
{
    Point at = {(int)random_below(seed, 5), (int)random_below(seed, (uint32_t)rows)};
    at.x = wing == 1 ? 4 - at.x : 9 + at.x;
    Kind *tile = (Kind *)model_tile(model, at);
    if (tile->feature == FLOOR)
        *tile = (Kind){KEY, .name = name, .cost = tile->cost};
    else
        place_in_wing(model, seed, wing, name, rows);
}

void model_level_wings(ModelLevel *level, uint64_t *seed, int rooms_down)
{
    Model *model = &level->model;
    int rows = 3 * rooms_down - 1;
    *model = (Model){14, rows + 2, .rules.four_moves = random_below(seed, 2)};
    bool spends = random_below(seed, 3);
    int locks[3] = {0};
    for (int i = 0; i < model->width * model->height; i++) {
        Point at = {i % model->width, i / model->width};
        Kind *tile = &model->tiles[i];
        *tile = (Kind){FLOOR, .cost = 1 + !random_below(seed, 5)};
        if (at.y == rows)
            *tile =
                at.x == 6 ? (Kind){LOCK, .name = 3, .cost = 1, .count = NEEDS_ALL} : (Kind){WALL};
        else if (at.y < rows && at.x / 2 != 3 && at.x % 3 + at.y % 3 == 2 && at.x % 3 != 1)
            *tile = wing_doorway(seed, at, spends, locks);
        else if (at.y < rows && at.x / 2 != 3 && MAX(at.x % 3, at.y % 3) == 2)
            *tile = (Kind){WALL};
    }
    for (Name wing = 1; wing <= 2; wing++) {
        for (int key = 0; key < rooms_down + (spends ? 1 : 2); key++)
            place_in_wing(model, seed, wing, wing, key < 3 ? 2 : rows);
        place_in_wing(model, seed, wing, 3, rows);
    }
    model_level_number(level);
}
