#include "support/level_model.h"

#include "support/test.h"

enum { MOST_SPENDING_DOORS = 4 };

static int index_of(const Model *model, Point point)
{
    return point.y * model->width + point.x;
}

static Point point_of(const Model *model, int index)
{
    return (Point){index % model->width, index / model->width};
}

// Of a key or a door that spends keys, or -1 if it has none yet.
static int number_of(const ModelLevel *level, const Kind *thing)
{
    for (int i = 0; i < level->part_count; i++)
        if (level->parts[i].thing == thing)
            return level->parts[i].number;
    return -1;
}

static void add_part(ModelLevel *level, const Kind *thing, int number)
{
    REQUIRE(level->part_count < (int)LENGTH(level->parts), "too many keys or doors for the model");
    level->parts[level->part_count].thing = thing;
    level->parts[level->part_count++].number = number;
}

static bool same_thing(const Kind *a, const Kind *b)
{
    return a->feature == b->feature && a->name == b->name && a->object == b->object &&
           a->arrival == b->arrival;
}

static bool same_door(const Kind *a, const Kind *b)
{
    return b->spends && !a->also && !b->also && same_thing(a, b) && a->cost == b->cost &&
           a->toll == b->toll && MAX(a->count, 1) == MAX(b->count, 1);
}

static void spread_door(ModelLevel *level, Point at, int number)
{
    Model *model = &level->model;
    for (Direction side = NORTH; side <= WEST; side += 2) {
        Point next = point_step(at, side);
        if (model_holds(model, next) && same_door(model_tile(model, at), model_tile(model, next)) &&
            number_of(level, model_tile(model, next)) < 0 &&
            model_edge(model, at, next)->feature != WALL) {
            add_part(level, model_tile(model, next), number);
            spread_door(level, next, number);
        }
    }
}

static void number_things(ModelLevel *level, const Kind *first)
{
    EACH_THING(thing, &level->model, first) {
        if ((thing->feature != KEY && !thing->spends) || number_of(level, thing) >= 0)
            continue;
        const Kind **items = thing->spends ? level->doors : level->keys;
        int *count = thing->spends ? &level->door_count : &level->key_count;
        int number = 0;
        while (number < *count && !(thing->object && same_thing(items[number], thing)))
            number++;
        REQUIRE(number < LEVEL_MOST_ITEMS, "too many keys or doors for the model");
        items[number] = thing;
        *count = MAX(*count, number + 1);
        add_part(level, thing, number);
    }
}

void model_level_number(ModelLevel *level)
{
    const Model *model = &level->model;
    level->key_count = level->door_count = level->part_count = 0;
    for (int i = 0; i < model->width * model->height; i++) {
        number_things(level, &model->tiles[i]);
        if (model->tiles[i].spends)
            spread_door(level, point_of(model, i), number_of(level, &model->tiles[i]));
        number_things(level, &model->east[i]);
        number_things(level, &model->south[i]);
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
        thing.arrival = (Tile)index_of(model, at) + 1;
    for (int i = 0; i < width * height; i++) {
        Point part = {at.x + i % width, at.y + i / width};
        if (has_room(model, part, &thing))
            model_add_thing(model, &model->tiles[index_of(model, part)], thing);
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
            portal.arrival = (Tile)index_of(model, random_site(model, seed)) + 1;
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
            thing = random_door(seed, (Kind){0}, true, true, &spending);
        thing.object = ++object;
        add_wide_thing(model, seed, random_site(model, seed), thing);
    }
    model_level_number(level);
}

static void take_keys(const ModelLevel *level, ModelState *state)
{
    EACH_THING(thing, &level->model, model_tile(&level->model, state->at))
        if (thing->feature == KEY)
            state->taken |= 1U << number_of(level, thing);
}

ModelState model_level_start(const ModelLevel *level, Point start)
{
    Rules rules = level->model.rules;
    ModelState state = {
        start,
        .heading = (uint8_t)(rules.turn_cost > 0 && rules.has_facing ? rules.facing : NO_HEADING)};
    take_keys(level, &state);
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

static bool pass(const ModelLevel *level, ModelState *state, const Kind *door)
{
    int number = door->spends ? number_of(level, door) : 0;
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

static bool holds(const Model *model, Point at, const Kind *thing)
{
    EACH_THING(other, model, model_tile(model, at))
        if (same_thing(other, thing))
            return true;
    return false;
}

// What happens on coming to a tile, once any doors are passed.
static void enter(const ModelLevel *level, ModelState *state, Point to, bool walks)
{
    const Model *model = &level->model;
    Point from = state->at;
    state->at = to;
    state->in_portal = false;
    take_keys(level, state);
    EACH_THING(thing, model, model_tile(model, to)) {
        bool was_on_it = thing->object && holds(model, from, thing);
        state->flipped ^= (uint8_t)(thing->feature == SWITCH && !was_on_it ? 1U << thing->name : 0);
        state->in_portal |= thing->feature == PORTAL && walks && !was_on_it;
    }
}

// The index of the tile to which USE leads, or -1.
static int find_arrival(const Model *model, ModelState state)
{
    const Kind *portal = model_find(model, state.at, PORTAL);
    if (portal)
        return state.in_portal ? (int)portal->arrival - 1 : -1;
    const Kind *warp = model_find(model, state.at, WARP);
    const Kind *here = warp ? warp : model_find(model, state.at, LINK);
    for (int i = 0; here && i < model->width * model->height; i++) {
        const Kind *there = model_find(model, point_of(model, i), warp ? LANDING : LINK);
        bool is_own = there == here || (there && there->arrival && same_thing(there, here));
        if (there && there->name == here->name && !is_own)
            return there->arrival ? (int)there->arrival - 1 : i;
    }
    return -1;
}

static ModelMove use(const ModelLevel *level, ModelState state)
{
    const Model *model = &level->model;
    int arrival = find_arrival(model, state);
    if (arrival < 0)
        return (ModelMove){INFINITY};
    double here = model_tile(model, state.at)->cost;
    double there = model->tiles[arrival].cost;
    enter(level, &state, point_of(model, arrival), false);
    return (ModelMove){model->rules.step_cost == COST_MEAN ? (here + there) / 2 : there, false,
                       state};
}

ModelMove model_level_step(const ModelLevel *level, ModelState state, Direction step)
{
    const Model *model = &level->model;
    if (step == USE)
        return use(level, state);
    ModelMove move = {model_step(model, state.at, step, ALL_KEYS), false, state};
    if (move.cost == INFINITY || state.in_portal || model_find(model, state.at, WARP))
        return (ModelMove){INFINITY, false, state};
    Point to = point_step(state.at, step);
    if (model->rules.turn_cost > 0) {
        int degrees = state.heading == NO_HEADING ? 0 : 45 * abs((int)step - state.heading);
        move.cost += model->rules.turn_cost * MIN(degrees, 360 - degrees) / 90;
        move.state.heading = (uint8_t)step;
    }
    const Kind *edge = is_diagonal(step) ? NULL : model_edge((Model *)model, state.at, to);
    EACH_THING(door, model, edge)
        move.barred |= !pass(level, &move.state, door);
    EACH_THING(door, model, model_tile(model, to))
        move.barred |= !pass(level, &move.state, door);
    enter(level, &move.state, to, true);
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
