// Generated maps of one cost, and a walker and a searcher to try on them.
#pragma once

#include "search/index.h"
#include "search/searcher.h"
#include "support/model.h"
#include "support/painter.h"
#include "support/test.h"

// Every way to move: 8 moves with each corner rule, and 4.
enum { RULE_COUNT = 4 };
Rules rules_number(int number);

typedef struct {
    TestMap painter;
    Rules rules;
    Mechanics mechanics;
    Walker walker; // holds the key "a" of a generated map, and not "b"
    Searcher *searcher;
    Path path;
} Setting;

// `doors` puts doors, locks, one-way tiles and keys on some of the floor.
void setting_generate(Setting *setting, Layout layout, int side, bool doors);

// For a map made in any way. `held` may be NULL.
void setting_open(Setting *setting, const Names *held);
void setting_close(Setting *setting);

Kind setting_random_fixture(Setting *setting, bool one_way);

// Up to `most`, as a set in `items`.
Tiles setting_random_goals(Setting *setting, Tile *items, uint32_t most);
SearchIndex *setting_index(Setting *setting, Method method, IndexLevel level);

typedef struct {
    Tile end; // 0 if there is no route
    double cost;
} Answer;

// Leaves the route in `setting->path`, and fails the test unless every step of it is legal.
Answer setting_ask(Setting *setting, SearchIndex *index, PathQuery query);

// Fails the test unless the two indexes lead to the same goal at the same cost.
void setting_compare(Setting *setting, SearchIndex *index, SearchIndex *judge, PathQuery query);
