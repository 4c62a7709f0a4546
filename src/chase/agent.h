// One walker of a chase, pursuer or target. It is on its new tile as soon as a step begins, and
// then rests until the step is paid for.
//
// A change to the map may lay inventories out anew, so an agent also keeps a plain record of what
// it has done, from which its walker's inventory can be made again.
#pragma once

#include "map/change.h"
#include "map/route.h"

// After `step` steps of its trail the agent went to `to`, by a link or by being put there.
typedef struct {
    size_t step;
    Point to;
} TrailJump;

// A key taken or a door paid for.
typedef struct {
    Tile tile;
    Direction side; // of the tile, for a door on an edge; else NO_HEADING
    Kind kind;
} UsedFixture;

typedef struct {
    Point from;
    Point at;
    Walker walker;
    long resting; // ticks

    bool keeps_trail;
    Path trail; // every step taken from `from`, but for the jumps
    ARRAY(TrailJump) jumps;

    Names keys;    // held
    Names flipped; // an odd number of times
    ARRAY(UsedFixture) used;
    Encounters met; // scratch
} Agent;

// `agent` starts zeroed, but for `keeps_trail`. Free it even after a failure.
bool agent_init(Agent *agent, const Mechanics *mechanics, const Names *held, Point at);
void agent_free(Agent *agent);

// The step is one that the walker can take.
bool agent_step(Agent *agent, Direction way);

// Puts it on a tile, where it takes any key but flips no switch.
bool agent_jump(Agent *agent, Point to);

// Forgets the keys and doors that the change painted over: what is there now is new.
void agent_see_change(Agent *agent, const Map *map, const MapChange *change);

// Makes the walker's inventory again, for mechanics that have changed.
bool agent_restore(Agent *agent, const Mechanics *mechanics);

typedef struct Pursuer {
    Agent agent;
    bool planned;  // in this tick
    bool is_ready; // to step in this tick
    Route plan;    // the last plan: its `status`, `from` and `path`
    size_t walked; // how many of the plan's steps it has taken
    Tile aim;      // where the target was for that plan; 0 once the map has changed

    // Among pursuers that may not overlap, a detour takes the place of the plan's path. There is no
    // new plan until it is over, and then one at once.
    bool is_on_detour;
    const struct Pursuer *lets_by; // its detour lasts as long as this one's
    size_t fewest_steps; // that it has had left to its aim; only falling, so that ranks settle
    uint32_t stuck_for;  // ticks
} Pursuer;

// Whether its plan has another step, and no door bars that.
static inline bool pursuer_can_go_on(const Pursuer *pursuer)
{
    return pursuer->walked < pursuer->plan.path.count &&
           walker_can_step(&pursuer->agent.walker, pursuer->plan.path.items[pursuer->walked]);
}
