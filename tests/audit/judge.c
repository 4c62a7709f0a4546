#include "judge.h"

#include "support/test.h"

bool judge_has_won(const JudgeAim *aim, ModelState state)
{
    bool arrived = aim->goals->count == 0;
    EACH(const Point, goal, aim->goals)
        arrived |= (double)squared_distance(*goal, state.at) <= aim->within * aim->within;
    return arrived && (state.taken & aim->keys) == aim->keys;
}

// Returns false if the rules forbid standing there.
static bool settle(const ModelLevel *level, ModelState *state, JudgeRules rules)
{
    for (int key = 0; key < level->key_count; key++)
        if ((rules.ignores_doors && !(rules.aim && rules.aim->keys >> key & 1)) ||
            rules.leaves >> level->keys[key]->name & 1)
            state->taken &= ~(1U << key);
    if (rules.ignores_doors)
        state->paid = state->flipped = 0;
    EACH_THING(thing, &level->model, model_tile(&level->model, state->at))
        if (thing->feature == KEY && thing->name == rules.avoids_key)
            return false;
    return true;
}

static bool try_step(const ModelLevel *level, ModelState *state, Direction step, JudgeRules rules)
{
    ModelMove move = model_level_step(level, *state, step);
    if ((rules.stops && judge_has_won(rules.aim, *state)) || move.cost == INFINITY ||
        (move.barred && !rules.ignores_doors))
        return false;
    Model *model = (Model *)&level->model;
    bool has_edge = step != USE && !is_diagonal(step);
    if (rules.avoids_locks &&
        ((step != USE && model_tile(model, move.state.at)->feature == LOCK) ||
         (has_edge && model_edge(model, state->at, move.state.at)->feature == LOCK)))
        return false;
    *state = move.state;
    return settle(level, state, rules);
}

ModelState judge_state(const Judgement *found, uint32_t number)
{
    return *(const ModelState *)interner_key(&found->states, number);
}

static uint32_t add_state(Judgement *found, const ModelLevel *level, ModelState state)
{
    uint32_t number = interner_add_bytes(&found->states, &state, sizeof state);
    REQUIRE(number != NOT_INTERNED, "out of memory");
    found->gets_to[state.at.y * level->model.width + state.at.x] = true;
    return number;
}

void judge_explore(Judgement *found, const ModelLevel *level, Point start, JudgeRules rules)
{
    interner_clear(&found->states);
    found->steps.count = 0;
    memset(found->gets_to, 0, sizeof found->gets_to);
    ModelState first = model_level_start(level, start);
    if (settle(level, &first, rules))
        add_state(found, level, first);
    for (uint32_t from = 0; from < found->states.count; from++) {
        for (Direction step = NORTH; step <= USE; step++) {
            ModelState state = judge_state(found, from);
            if (!try_step(level, &state, step, rules))
                continue;
            JudgedStep taken = {from, add_state(found, level, state)};
            REQUIRE(array_push(&found->steps, taken), "out of memory");
        }
    }
}

bool judge_gets_to(const Judgement *found, const ModelLevel *level, Point point)
{
    return found->gets_to[point.y * level->model.width + point.x];
}

bool judge_wins(const Judgement *found, const JudgeAim *aim)
{
    for (uint32_t state = 0; state < found->states.count; state++)
        if (judge_has_won(aim, judge_state(found, state)))
            return true;
    return false;
}

void judge_mark_wins(Judgement *found, const JudgeAim *aim)
{
    found->wins.count = 0;
    for (uint32_t state = 0; state < found->states.count; state++)
        REQUIRE(array_push(&found->wins, judge_has_won(aim, judge_state(found, state))),
                "out of memory");
    bool *wins = found->wins.items;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = found->steps.count; i-- > 0;) {
            JudgedStep step = found->steps.items[i];
            changed |= wins[step.to] && !wins[step.from];
            wins[step.from] |= wins[step.to];
        }
    }
}

bool judge_wins_from(const Judgement *found, ModelState state)
{
    uint32_t number = interner_find_bytes(&found->states, &state, sizeof state);
    REQUIRE(number != NOT_INTERNED, "no walker gets to this state");
    return found->wins.items[number];
}

ModelState judge_replay(const ModelLevel *level, Point start, const Path *path, size_t steps,
                        JudgeRules rules)
{
    ModelState state = model_level_start(level, start);
    REQUIRE(settle(level, &state, rules), "the start is not allowed");
    for (size_t i = 0; i < steps; i++)
        REQUIRE(try_step(level, &state, path->items[i], rules), "step %zu is not allowed", i + 1);
    return state;
}

void judge_random_level(ModelLevel *level, uint64_t *seed, int most_tiles)
{
    model_level_random(level, seed, most_tiles);
    level->model.rules.turn_cost = 0;
}

static void scatter(Model *model, uint64_t *seed, Kind kind)
{
    Kind *tile = NULL;
    do
        tile = &model->tiles[random_below(seed, (uint32_t)(model->width * model->height))];
    while (tile->feature != FLOOR);
    *tile = kind;
    tile->cost = 1;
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

static void add_things(Model *model, uint64_t *seed, unsigned mechanics)
{
    for (uint32_t keys = 2 + random_below(seed, 4); keys > 0; keys--)
        scatter(model, seed, (Kind){KEY, .name = keys == 2 ? 2 : 1});
    for (uint32_t switches = mechanics & 2 ? 1 + random_below(seed, 2) : 0; switches > 0;
         switches--)
        scatter(model, seed, (Kind){SWITCH, .name = 3});
    if (!random_below(seed, 3)) {
        scatter(model, seed, (Kind){LINK, .name = 1});
        scatter(model, seed, (Kind){LINK, .name = 1});
    }
    if (mechanics & 4 && !random_below(seed, 3)) {
        scatter(model, seed, (Kind){WARP, .name = 2});
        scatter(model, seed, (Kind){LANDING, .name = 2});
    }
}

void judge_random_dungeon(ModelLevel *level, uint64_t *seed, int most_rooms_across)
{
    enum { PITCH = 3, MOST_SPENDING_DOORS = 12 };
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
        if (tile->spends && ++spending > MOST_SPENDING_DOORS)
            *tile = (Kind){DOOR, .cost = 1};
    }
    add_things(model, seed, mechanics);
    model_level_number(level);
}
