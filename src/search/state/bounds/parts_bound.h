// A lower bound for a level of several dungeons with keys to spend: they are solved apart, and the
// answers are added up.
//
// A part is the keys and doors of one such name, and the essentials behind those doors. Each of its
// stops has a depth, and no way to a stop of another part is shorter than the two depths and the
// gap between the parts. So a route weighs at least the best tour of each part, in from the outside
// and out again, plus the best tour of the gaps. Where each part hangs off one door, that is exact.
//
// Where a game's maps share a name, each map is a part, which buys the keys that it lacks and sells
// those that it has to spare. No route ends in debt, so that is a bound at any price (a Lagrangian
// relaxation), and the price is chosen to make it highest.
#pragma once

#include "search/state/bounds/essentials.h"

enum { MOST_TOUR_STOPS = 24, MOST_PARTS = 12 };

// A tour that is small enough to solve exactly, by Held and Karp's recursion.
typedef struct {
    size_t count;
    uint32_t stops[MOST_TOUR_STOPS];
    double distances[MOST_TOUR_STOPS + 1][MOST_TOUR_STOPS + 1]; // after the stops: where it ends
    Word needs[MOST_TOUR_STOPS];   // the stops that must come before each
    double gains[MOST_TOUR_STOPS]; // in keys
    double held;                   // at the start; INFINITY if it can buy them
    double price;                  // of a key
    Word essentials;
    Interner known; // the stops made and the last of them
    ARRAY(double) weights;
} SmallTour;

typedef struct {
    Stops stops;
    size_t count; // of parts; 0 if there are not several that spend keys
    SmallTour *parts;
    SmallTour gaps;
    Name shared;  // or NO_NAME
    double spare; // its keys that are held at the start, or lie in no part
    double price;
    bool awaits_price; // and says nothing until then
} PartsBound;

// `bound` starts zeroed, and is to be freed even after a failure.
bool parts_bound_init(PartsBound *bound, const TaskGraph *graph, const Candidates *candidates);
void parts_bound_free(PartsBound *bound);

// This solves every part several times.
void parts_bound_find_price(PartsBound *bound);

// Adds its work to `spent`.
double parts_bound_from(PartsBound *bound, uint32_t node, const Word *inventory, uint64_t *spent);
