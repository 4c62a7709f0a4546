// The movement rules: whether a step is legal, what it needs and what it costs.
// Nothing else in doorpath decides these things.
#pragma once

#include "map/map.h"

#include <math.h>

typedef enum { CUT_NEVER, CUT_ONE, CUT_BOTH } CornerRule;
typedef enum { COST_ENTER, COST_MEAN } StepCost;

typedef struct {
    bool four_moves;
    CornerRule corners;
    StepCost step_cost;
} Rules;

typedef enum {
    STEP_LEGAL,
    STEP_OFF_MAP,
    STEP_INTO_WALL,
    STEP_THROUGH_THIN_WALL,
    STEP_AGAINST_ONEWAY,
    STEP_DIAGONAL_FORBIDDEN,
    STEP_DIAGONAL_AT_DOOR,
    STEP_CUTS_CORNER,
} StepVerdict;

// Judges a step from a tile that is not a wall, with every lock open.
StepVerdict rules_judge(const Map *map, Rules rules, Tile from, Direction direction);
const char *verdict_text(StepVerdict verdict);

// The edge that a step crosses. A legal diagonal crosses only bare ones.
static inline const Kind *step_edge(const Map *map, Tile from, Direction direction)
{
    return is_diagonal(direction) ? &map->kinds[KIND_BARE_EDGE] : map_edge(map, from, direction);
}

static inline KeySet step_needs(const Map *map, Tile from, Direction direction)
{
    return key_needed(step_edge(map, from, direction)) |
           key_needed(map_kind(map, map_step(map, from, direction)));
}

static inline double step_toll(const Map *map, Tile from, Direction direction)
{
    return step_edge(map, from, direction)->toll +
           map_kind(map, map_step(map, from, direction))->toll;
}

// The cost of the ground under a step, for each unit of its length.
static inline double step_ground(const Map *map, Rules rules, Tile from, Direction direction)
{
    double entered = map_cost(map, map_step(map, from, direction));
    return rules.step_cost == COST_MEAN ? (map_cost(map, from) + entered) / 2 : entered;
}

static inline double step_cost(const Map *map, Rules rules, Tile from, Direction direction)
{
    return (is_diagonal(direction) ? M_SQRT2 : 1) * step_ground(map, rules, from, direction) +
           step_toll(map, from, direction);
}

// Floor or a key: a tile that a diagonal may start on, end on or pass.
static inline bool is_plain(const Map *map, Tile tile)
{
    return map_kind(map, tile)->feature <= KEY;
}

// Whether a step stays on plain tiles and crosses a bare edge.
static inline bool step_is_plain(const Map *map, Tile from, Direction direction)
{
    return is_plain(map, from) && is_plain(map, map_step(map, from, direction)) &&
           step_edge(map, from, direction)->feature == FLOOR;
}

typedef struct {
    Direction direction;
    int steps; // may be 0
} Leg;

// The shortest way across open ground with one turn: diagonally, or with 4 moves vertically, first.
static inline void legs_between(Rules rules, Point from, Point to, Leg legs[2])
{
    int dx = abs(to.x - from.x);
    int dy = abs(to.y - from.y);
    Direction across = to.x > from.x ? EAST : WEST;
    Direction along = to.y > from.y ? SOUTH : NORTH;
    if (rules.four_moves) {
        legs[0] = (Leg){along, dy};
        legs[1] = (Leg){across, dx};
    } else {
        legs[0] = (Leg){direction_towards(from, to), MIN(dx, dy)};
        legs[1] = (Leg){dx > dy ? across : along, abs(dx - dy)};
    }
}
