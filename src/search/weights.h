// Costs as the searches see them: scaled so that a straight step on the cheapest ground weighs
// STRAIGHT. With whole-number costs every sum is then exact, and ties really tie.
#pragma once

#include "base/compiler.h"
#include "map/rules.h"

// Unless the rules set another price for diagonals. Their ratio is within 5 parts in 10^8 of the
// square root of 2.
enum { STRAIGHT = 2378, DIAGONAL = 3363 };

typedef struct {
    const Map *map;
    Rules rules;
    double diagonal;
    double cheapest;
    double highest_ground; // the most expensive, as a multiple of the cheapest
} Weights;

static inline double weights_diagonal(Rules rules)
{
    return rules.diagonal_cost > 0 ? STRAIGHT * rules.diagonal_cost : DIAGONAL;
}

static inline void weights_init(Weights *weights, const Map *map, Rules rules)
{
    *weights = (Weights){map, rules, weights_diagonal(rules)};
    map_cost_range(map, &weights->cheapest, &weights->highest_ground);
    weights->highest_ground /= weights->cheapest;
}

static inline double weights_length(const Weights *weights, Direction direction)
{
    return is_diagonal(direction) ? weights->diagonal : STRAIGHT;
}

static inline double weights_ground(const Weights *weights, Tile tile)
{
    return map_cost(weights->map, tile) / weights->cheapest;
}

// A step's weight without its tolls.
static ALWAYS_INLINE double weights_ground_step(const Weights *weights, Tile from,
                                                Direction direction)
{
    return weights_length(weights, direction) *
           (step_ground(weights->map, weights->rules, from, direction) / weights->cheapest);
}

static ALWAYS_INLINE double weights_step(const Weights *weights, Tile from, Direction direction)
{
    return weights_ground_step(weights, from, direction) +
           STRAIGHT * (step_toll(weights->map, from, direction) / weights->cheapest);
}

// Entering a tile costs more than leaving it. Half of that, taken off each step onto the tile and
// put on each step off it, makes straight steps weigh the same both ways and changes no route.
static inline double weights_potential(const Weights *weights, Tile tile)
{
    double ground = weights->rules.step_cost == COST_ENTER ? weights_ground(weights, tile) : 0;
    return STRAIGHT * (ground + map_kind(weights->map, tile)->toll / weights->cheapest) / 2;
}

// A step's weight less the rise in potential, in whichever direction that is lower. One search by
// these weights bounds routes both to and from its source.
static ALWAYS_INLINE double weights_symmetric(const Weights *weights, Tile from,
                                              Direction direction)
{
    Tile to = map_step(weights->map, from, direction);
    double rise = weights_potential(weights, to) - weights_potential(weights, from);
    return MIN(weights_step(weights, from, direction) - rise,
               weights_step(weights, to, opposite(direction)) + rise);
}

// What a diagonal step saves beside two straight ones.
static inline double weights_diagonal_saves(Rules rules)
{
    return rules.four_moves ? 0 : 2 * STRAIGHT - weights_diagonal(rules);
}

// The weight of the shortest walk between two points on the cheapest ground, with nothing between.
static inline double weights_open_distance(Rules rules, int dx, int dy)
{
    return (double)(dx + dy) * STRAIGHT - MIN(dx, dy) * weights_diagonal_saves(rules);
}
