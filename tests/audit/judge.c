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
