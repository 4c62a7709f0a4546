// The naive judge of a level: every state that a walker can get to, tile by tile, on the model's
// own reading of the rules.
#pragma once

#include "support/model.h"

// What it takes to win.
typedef struct {
    const Points *goals;
    double within;
    uint32_t keys; // a bit for each key tile that is to be collected
} JudgeAim;

bool judge_has_won(const JudgeAim *aim, ModelState state);

// All may be left zero.
typedef struct {
    bool ignores_doors;
    bool avoids_locks;
    Name avoids_key;     // never stands on one
    unsigned leaves;     // a bit for each Name whose keys stay lying
    const JudgeAim *aim; // its keys are picked up even when doors are ignored
    bool stops;          // a walk that has won goes no further
} JudgeRules;

typedef struct {
    uint32_t from;
    uint32_t to;
} JudgedStep;

// Zeroed at first.
typedef struct {
    Interner states; // each a ModelState
    ARRAY(JudgedStep) steps;
    ARRAY(bool) wins; // by state, after judge_mark_wins()
    bool gets_to[MODEL_TILES];
} Judgement;

void judge_explore(Judgement *found, const ModelLevel *level, Point start, JudgeRules rules);
bool judge_gets_to(const Judgement *found, const ModelLevel *level, Point point);
bool judge_wins(const Judgement *found, const JudgeAim *aim);
ModelState judge_state(const Judgement *found, uint32_t number);

// Marks the states that lead to a win.
void judge_mark_wins(Judgement *found, const JudgeAim *aim);
bool judge_wins_from(const Judgement *found, ModelState state);

// Takes the first `steps` of a path, and fails the test at one that the rules do not allow.
ModelState judge_replay(const ModelLevel *level, Point start, const Path *path, size_t steps,
                        JudgeRules rules);

// As model_level_random(), with turning free.
void judge_random_level(ModelLevel *level, uint64_t *seed, int most_tiles);
