#include "support/level_model.h"

#include "support/test.h"

enum { ON_TILE, ON_EAST_EDGE, ON_SOUTH_EDGE, MOST_SPENDING_DOORS = 4 };

static int index_of(const Model *model, Point point)
{
    return point.y * model->width + point.x;
}

static bool same_door(const Kind *a, const Kind *b)
{
    return b->spends && a->name == b->name && a->cost == b->cost && a->toll == b->toll &&
           MAX(a->count, 1) == MAX(b->count, 1);
}

static void spread_door(ModelLevel *level, Point at, int number)
{
    Model *model = &level->model;
    level->numbers[ON_TILE][index_of(model, at)] = number;
    for (Direction side = NORTH; side <= WEST; side += 2) {
        Point next = point_step(at, side);
        if (model_holds(model, next) && level->numbers[ON_TILE][index_of(model, next)] < 0 &&
            same_door(model_tile(model, at), model_tile(model, next)) &&
            model_edge(model, at, next)->feature != WALL)
            spread_door(level, next, number);
    }
}

static int add_item(const Kind **items, int *count, const Kind *kind)
{
    REQUIRE(*count < LEVEL_MOST_ITEMS, "too many keys or doors for the model");
    items[*count] = kind;
    return (*count)++;
}

void model_level_number(ModelLevel *level)
{
    const Model *model = &level->model;
    level->key_count = level->door_count = 0;
    memset(level->numbers, -1, sizeof level->numbers);
    for (int i = 0; i < model->width * model->height; i++) {
        if (model->tiles[i].feature == KEY)
            level->numbers[ON_TILE][i] = add_item(level->keys, &level->key_count, &model->tiles[i]);
        if (model->tiles[i].spends && level->numbers[ON_TILE][i] < 0)
            spread_door(level, (Point){i % model->width, i / model->width},
                        add_item(level->doors, &level->door_count, &model->tiles[i]));
        if (model->east[i].spends)
            level->numbers[ON_EAST_EDGE][i] =
                add_item(level->doors, &level->door_count, &model->east[i]);
        if (model->south[i].spends)
            level->numbers[ON_SOUTH_EDGE][i] =
                add_item(level->doors, &level->door_count, &model->south[i]);
    }
}

static Kind random_door(uint64_t *seed, Kind door, bool spends, bool gates, int *spending)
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
                *parts[part] = random_door(seed, *parts[part], spends, gates, &spending);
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

    model->held = 0;
    model->held_names = (Names){level->held_items};
    while (model->held_names.count < LENGTH(level->held_items) && !random_below(seed, 4))
        level->held_items[model->held_names.count++] = 1 + random_below(seed, MODEL_KEYS);
    model_level_number(level);
}

static void take_key(const ModelLevel *level, ModelState *state)
{
    if (model_tile(&level->model, state->at)->feature == KEY)
        state->taken |= 1U << level->numbers[ON_TILE][index_of(&level->model, state->at)];
}

ModelState model_level_start(const ModelLevel *level, Point start)
{
    Rules rules = level->model.rules;
    ModelState state = {
        start,
        .heading = (uint8_t)(rules.turn_cost > 0 && rules.has_facing ? rules.facing : NO_HEADING)};
    take_key(level, &state);
    return state;
}

int model_level_keys_held(const ModelLevel *level, const ModelState *state, Name name)
{
    int count = 0;
    EACH(const Name, held, &level->model.held_names)
        count += *held == name;
    for (int i = 0; i < level->key_count; i++)
        count += level->keys[i]->name == name && state->taken >> i & 1;
    for (int i = 0; i < level->door_count; i++)
        count -= level->doors[i]->name == name && state->paid >> i & 1
                     ? (int)MAX(level->doors[i]->count, 1)
                     : 0;
    return count;
}

static bool pass(const ModelLevel *level, ModelState *state, const Kind *door, int number)
{
    if (door->feature == GATE)
        return door->open != (state->flipped >> door->name & 1);
    if (door->feature != LOCK || (door->spends && state->paid >> number & 1))
        return true;
    int needed = door->count == NEEDS_ALL ? 0 : (int)MAX(door->count, 1);
    for (int i = 0; door->count == NEEDS_ALL && i < level->key_count; i++)
        needed += level->keys[i]->name == door->name;
    if (model_level_keys_held(level, state, door->name) < needed)
        return false;
    state->paid |= door->spends ? 1U << number : 0;
    return true;
}

static ModelMove use(const ModelLevel *level, ModelState state)
{
    const Model *model = &level->model;
    const Kind *here = model_tile(model, state.at);
    for (int i = 0;
         (here->feature == LINK || here->feature == WARP) && i < model->width * model->height;
         i++) {
        const Kind *there = &model->tiles[i];
        if (there != here && there->name == here->name &&
            there->feature == (here->feature == LINK ? LINK : LANDING)) {
            state.at = (Point){i % model->width, i / model->width};
            return (ModelMove){model->rules.step_cost == COST_MEAN ? (here->cost + there->cost) / 2
                                                                   : there->cost,
                               false, state};
        }
    }
    return (ModelMove){INFINITY};
}

ModelMove model_level_step(const ModelLevel *level, ModelState state, Direction step)
{
    const Model *model = &level->model;
    if (step == USE)
        return use(level, state);
    ModelMove move = {model_step(model, state.at, step, ALL_KEYS), false, state};
    if (move.cost == INFINITY)
        return move;
    Point to = move.state.at = point_step(state.at, step);
    if (model->rules.turn_cost > 0) {
        int degrees = state.heading == NO_HEADING ? 0 : 45 * abs((int)step - state.heading);
        move.cost += model->rules.turn_cost * MIN(degrees, 360 - degrees) / 90;
        move.state.heading = (uint8_t)step;
    }
    if (!is_diagonal(step)) {
        int owner = MIN(index_of(model, state.at), index_of(model, to));
        bool across = state.at.y == to.y;
        move.barred = !pass(level, &move.state, across ? &model->east[owner] : &model->south[owner],
                            level->numbers[across ? ON_EAST_EDGE : ON_SOUTH_EDGE][owner]);
    }
    const Kind *entered = model_tile(model, to);
    move.barred |= !pass(level, &move.state, entered, level->numbers[ON_TILE][index_of(model, to)]);
    take_key(level, &move.state);
    move.state.flipped ^= (uint8_t)(entered->feature == SWITCH ? 1U << entered->name : 0);
    return move;
}

// Returns the state's number if that is a new least cost, else NOT_INTERNED.
static uint32_t arrive(ModelStates *found, ModelSearch search, ModelState state, double cost)
{
    while (search.vias && state.stage < search.vias->count &&
           point_equals(search.vias->items[state.stage], state.at))
        state.stage++;
    if (search.ignores_doors)
        state.paid = state.flipped = 0;
    uint32_t number = interner_add_bytes(&found->states, &state, sizeof state);
    REQUIRE(number != NOT_INTERNED &&
                (number < found->costs.count || array_push(&found->costs, INFINITY)),
            "out of memory");
    if (cost >= found->costs.items[number] * (1 - 1e-13))
        return NOT_INTERNED;
    found->costs.items[number] = cost;
    return number;
}

void model_level_explore(const ModelLevel *level, ModelState start, ModelSearch search,
                         ModelStates *found)
{
    model_states_free(found);
    ARRAY(uint32_t) waiting = {0};
    REQUIRE(array_push(&waiting, arrive(found, search, start, 0)), "out of memory");
    for (size_t next = 0; next < waiting.count; next++) {
        ModelState state = model_states_at(found, waiting.items[next]);
        bool stops = false;
        for (size_t i = 0; search.stops && i < search.stops->count; i++)
            stops |= point_equals(search.stops->items[i], state.at);
        for (Direction step = NORTH; step <= USE && !stops; step++) {
            ModelMove move = model_level_step(level, state, step);
            if (move.cost == INFINITY || (move.barred && !search.ignores_doors))
                continue;
            uint32_t number = arrive(found, search, move.state,
                                     found->costs.items[waiting.items[next]] + move.cost);
            REQUIRE(number == NOT_INTERNED || array_push(&waiting, number), "out of memory");
        }
    }
    free(waiting.items);
}

void model_states_free(ModelStates *found)
{
    interner_free(&found->states);
    array_free(&found->costs);
}
