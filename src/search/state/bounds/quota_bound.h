// A lower bound for a door that needs some of many keys: the cheapest walk past that many more of
// them, and on through such a door to a goal.
//
// Dynamic programming finds it, by letting the walk take a key again once it has moved away from it
// (the ng-routes of Baldacci, Mingozzi and Roberti). A penalty on each key discourages that.
#pragma once

#include "search/state/bounds/essentials.h"

typedef struct {
    Stops keys;     // those of the name; none if there is no such door
    size_t quota;   // how many of them must be taken
    size_t recalls; // a walk at a key recalls whether it has taken this many of the nearest
    uint8_t *nearest;
    uint8_t *recalled; // by key, memory and the next key: the memory there, or FORBIDDEN
    double *exits;     // by key: the way on, if it is the last
    double *penalties;
    double *table; // by how many more are needed, key and memory
} QuotaBound;

// It serves the name that leaves the most choice. `bound` starts zeroed, and is to be freed even
// after a failure.
bool quota_bound_init(QuotaBound *bound, const TaskGraph *graph, const Candidates *candidates);
void quota_bound_free(QuotaBound *bound);

// Adds its work to `spent`.
double quota_bound_from(const QuotaBound *bound, uint32_t node, const Word *inventory,
                        uint64_t *spent);
