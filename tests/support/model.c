#include "support/model.h"

#include "support/test.h"

static const int DX[] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int DY[] = {-1, -1, 0, 1, 1, 1, 0, -1};

bool model_holds(const Model *model, Point point)
{
    return point.x >= 0 && point.y >= 0 && point.x < model->width && point.y < model->height;
}

static int index_of(const Model *model, Point point)
{
    return point.y * model->width + point.x;
}

const Kind *model_tile(const Model *model, Point point)
{
    return &model->tiles[index_of(model, point)];
}

const Kind *model_find(const Model *model, Point point, Feature feature)
{
    EACH_THING(thing, model, model_tile(model, point))
        if (thing->feature == feature)
            return thing;
    return NULL;
}

void model_add_thing(Model *model, Kind *first, Kind thing)
{
    thing.cost = first->feature == WALL || first->cost == 0 ? 1 : first->cost;
    thing.toll = is_door(&thing) ? first->toll : 0;
    if (first->feature == FLOOR || first->feature == WALL) {
        *first = thing;
        return;
    }
    REQUIRE(model->more_count < MODEL_TILES, "too many things for the model");
    Kind *second = &model->more[model->more_count++];
    thing.also = first->also;
    *second = thing.feature > first->feature ? *first : thing;
    *first = thing.feature > first->feature ? thing : *first;
    first->also = (KindNumber)model->more_count;
}

static const Kind *edge_between(const Model *model, Point a, Point b)
{
    int owner = MIN(index_of(model, a), index_of(model, b));
    return a.y == b.y ? &model->east[owner] : &model->south[owner];
}

Kind *model_edge(Model *model, Point a, Point b)
{
    return (Kind *)edge_between(model, a, b);
}

bool model_has_post(const Model *model, Point a, Point b)
{
    return model->thin_walls && model_holds(model, a) && model_holds(model, b) &&
           model->posts[index_of(model, (Point){MIN(a.x, b.x), MIN(a.y, b.y)})];
}

static bool is_special(const Kind *kind)
{
    return kind->feature == DOOR || kind->feature == LOCK || kind->feature == GATE ||
           kind->feature == ONEWAY;
}

static bool diagonal_is_legal(const Model *model, Point from, Point to)
{
    if (model->rules.four_moves || is_special(model_tile(model, from)) ||
        is_special(model_tile(model, to)))
        return false;
    Point sides[] = {{from.x, to.y}, {to.x, from.y}};
    int bare = 0;
    int clear = 0;
    for (int i = 0; i < 2; i++) {
        const Kind *side = model_tile(model, sides[i]);
        if (edge_between(model, from, sides[i])->feature == FLOOR &&
            edge_between(model, sides[i], to)->feature == FLOOR) {
            bare++;
            clear += side->feature != WALL && !is_special(side);
        }
    }
    return model->rules.corners == CUT_NEVER ? clear == 2 && !model_has_post(model, from, to)
           : model->rules.corners == CUT_ONE ? clear >= 1
                                             : bare >= 1;
}

double model_move_cost(const Model *model, Point from, Direction way)
{
    Point to = {from.x + DX[way], from.y + DY[way]};
    if (!model_holds(model, to))
        return INFINITY;
    const Kind *left = model_tile(model, from);
    const Kind *entered = model_tile(model, to);
    const Kind *arrows[] = {model_find(model, from, ONEWAY), model_find(model, to, ONEWAY)};
    if (left->feature == WALL || entered->feature == WALL || (arrows[0] && arrows[0]->way != way) ||
        (arrows[1] && arrows[1]->way != way))
        return INFINITY;
    double ground =
        model->rules.step_cost == COST_MEAN ? (left->cost + entered->cost) / 2 : entered->cost;
    double diagonal = model->rules.diagonal_cost > 0 ? model->rules.diagonal_cost : sqrt(2);
    if (DX[way] && DY[way])
        return diagonal_is_legal(model, from, to) ? diagonal * ground : INFINITY;
    const Kind *edge = edge_between(model, from, to);
    if (edge->feature == WALL)
        return INFINITY;
    return ground + edge->toll + entered->toll;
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

static uint32_t bit_of(const ModelLevel *level, const Kind *thing)
{
    int number = number_of(level, thing);
    REQUIRE(number >= 0, "the level has not been numbered");
    return number >= 0 ? 1U << number : 0;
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

static void take_keys(const ModelLevel *level, ModelState *state)
{
    EACH_THING(thing, &level->model, model_tile(&level->model, state->at))
        if (thing->feature == KEY)
            state->taken |= bit_of(level, thing);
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
    uint32_t bit = door->spends ? bit_of(level, door) : 0;
    if (door->feature == GATE)
        return door->open != (state->flipped >> door->name & 1);
    if (door->feature != LOCK || state->paid & bit)
        return true;
    int needed = door->count == NEEDS_ALL ? 0 : (int)MAX(door->count, 1);
    for (int i = 0; door->count == NEEDS_ALL && i < level->key_count; i++)
        needed += level->keys[i]->name == door->name;
    if (model_level_keys_held(level, state, door->name) < needed)
        return false;
    state->paid |= bit;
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
    ModelMove move = {model_move_cost(model, state.at, step), false, state};
    if (move.cost == INFINITY || state.in_portal || model_find(model, state.at, WARP))
        return (ModelMove){INFINITY, false, state};
    Point to = point_step(state.at, step);
    if (model->rules.turn_cost > 0) {
        int degrees = state.heading == NO_HEADING ? 0 : 45 * abs((int)step - state.heading);
        move.cost += model->rules.turn_cost * MIN(degrees, 360 - degrees) / 90;
        move.state.heading = (uint8_t)step;
    }
    const Kind *edge = is_diagonal(step) ? NULL : edge_between(model, state.at, to);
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
    if (search.leaves_keys)
        state.taken = 0;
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
        for (Direction step = NORTH; step <= USE; step++) {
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

void model_flood(const ModelLevel *level, ModelState start, ModelSearch search, ModelCosts *costs)
{
    ModelStates found = {0};
    model_level_explore(level, start, search, &found);
    for (size_t i = 0; i < LENGTH(costs->costs); i++)
        costs->costs[i] = INFINITY;
    for (uint32_t i = 0; i < found.states.count; i++) {
        double *least = &costs->costs[index_of(&level->model, model_states_at(&found, i).at)];
        *least = fmin(*least, found.costs.items[i]);
    }
    model_states_free(&found);
}

double model_cost_to(const Model *model, const ModelCosts *costs, Point point)
{
    return costs->costs[index_of(model, point)];
}

double model_cost_to_any(const Model *model, const ModelCosts *costs, const Points *points)
{
    double least = INFINITY;
    EACH(const Point, point, points)
        least = fmin(least, model_cost_to(model, costs, *point));
    return least;
}

ModelWalk model_walk(const ModelLevel *level, ModelState start, const Path *path)
{
    ModelWalk walk = {start, 0, start.at};
    for (size_t i = 0; i < path->count; i++) {
        ModelMove move = model_level_step(level, walk.state, path->items[i]);
        REQUIRE(move.cost < INFINITY, "step %zu, from %d,%d, is illegal", i + 1, walk.state.at.x,
                walk.state.at.y);
        walk.state = move.state;
        walk.cost += move.cost;
        if (walk.stop_steps == i && !move.barred) {
            walk.stop = move.state.at;
            walk.stop_steps++;
        }
    }
    return walk;
}
