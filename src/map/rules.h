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
    double diagonal_cost; // from 1 to 2, or 0; see rules_diagonal()
    double turn_cost;     // for each 90 degrees
    bool has_facing;      // else the first step turns nothing
    Direction facing;
} Rules;

// The length of a diagonal step.
static inline double rules_diagonal(Rules rules)
{
    return rules.diagonal_cost > 0 ? rules.diagonal_cost : M_SQRT2;
}

typedef enum {
    STEP_LEGAL,
    STEP_OFF_MAP,
    STEP_INTO_WALL,
    STEP_THROUGH_THIN_WALL,
    STEP_AGAINST_ONEWAY,
    STEP_DIAGONAL_FORBIDDEN,
    STEP_DIAGONAL_AT_DOOR,
    STEP_CUTS_CORNER,
    STEP_NOTHING_TO_USE,
    STEP_OFF_WARP, // these three are from walker_judge() alone
    STEP_OFF_PORTAL,
    STEP_BACK_THROUGH_PORTAL,
} StepVerdict;

// Judges a step from a tile that is not a wall, with every door open. It takes warps and portals
// for floor from which USE is one more step; walker_judge() knows when that is the only one.
StepVerdict rules_judge(const Map *map, Rules rules, Tile from, Direction direction);
const char *verdict_text(StepVerdict verdict);

static inline Tile step_target(const Map *map, Tile from, Direction direction)
{
    return direction == USE ? map_partner(map, from) : map_step(map, from, direction);
}

// The edge that a step crosses. A legal diagonal crosses only open ones, and USE crosses none.
static inline const Kind *step_edge(const Map *map, Tile from, Direction direction)
{
    return is_diagonal(direction) || direction == USE ? &map->kinds[KIND_BARE_EDGE]
                                                      : map_edge(map, from, direction);
}

// What a step has to pass on the tile that it enters. USE passes nothing: arriving on a door is
// like starting on it.
static inline const Kind *step_entry(const Map *map, Tile from, Direction direction)
{
    return direction == USE ? &map->kinds[KIND_BARE_EDGE]
                            : map_kind(map, map_step(map, from, direction));
}

static inline double step_toll(const Map *map, Tile from, Direction direction)
{
    return step_edge(map, from, direction)->toll + step_entry(map, from, direction)->toll;
}

// Whether a step walks into a portal from outside it, so that the next must be USE.
bool step_sets_off_portal(const Map *map, Tile from, Direction direction);

// Whether a step flips this switch, which is on the tile that it enters. Moving within one does
// not.
bool step_flips(const Map *map, Tile from, const Kind *lever);

// The cost of the ground under a step, for each unit of its length.
static inline double step_ground(const Map *map, Rules rules, Tile from, Direction direction)
{
    double entered = map_cost(map, step_target(map, from, direction));
    return rules.step_cost == COST_MEAN ? (map_cost(map, from) + entered) / 2 : entered;
}

static inline double step_cost(const Map *map, Rules rules, Tile from, Direction direction)
{
    return (is_diagonal(direction) ? rules_diagonal(rules) : 1) *
               step_ground(map, rules, from, direction) +
           step_toll(map, from, direction);
}

static inline double turn_cost(Rules rules, Direction heading, Direction step)
{
    unsigned eighths = ((unsigned)step - (unsigned)heading) & 7;
    return heading == NO_HEADING || step == USE ? 0
                                                : rules.turn_cost * MIN(eighths, 8 - eighths) / 2;
}

// Neither a wall, a door nor one-way: a tile that a diagonal may end on or pass.
static inline bool is_plain(const Map *map, Tile tile)
{
    return map_kind(map, tile)->feature < ONEWAY;
}

// Whether a step stays on plain tiles and crosses a bare edge.
static inline bool step_is_plain(const Map *map, Tile from, Direction direction)
{
    return direction != USE && is_plain(map, from) &&
           is_plain(map, step_target(map, from, direction)) &&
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
