// A lower bound on a tour that knows which stops must come before which. It is at its best in
// mazes.
//
// A cut divides the stops in two, and has a width that every way across it pays. The widths of the
// cuts between two stops add up to no more than the distance, and in a tree to exactly that. A
// tour crosses a cut once more each time that a stop on one side waits for one on the other.
#pragma once

#include "base/bits.h"

// A set of stops is one Word.
enum { MOST_CUT_STOPS = WORD_BITS };

typedef struct {
    Word side;
    Word waiting; // the stops that need one on the other side
    double width;
} Cut;

typedef struct {
    Word needs[MOST_CUT_STOPS]; // by stop: all that must come before it
    Cut cuts[2 * MOST_CUT_STOPS];
    size_t cut_count;
} CutBound;

// `needs` is filled in already. `distances` is `count` by `count`, finite and the same both ways;
// it is used up.
void cut_bound_init(CutBound *bound, double *distances, size_t count);

// From one stop, past all of those `left`.
double cut_bound_from(const CutBound *bound, size_t stop, Word left);

// The widths of the cuts that divide two stops.
double cut_bound_between(const CutBound *bound, size_t a, size_t b);
