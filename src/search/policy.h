// Every choice of how to search: which engine answers a query, when an index pays, how links are
// crossed, and which search over states is used.
//
// Callers gather facts and counts, and carry out the answer. No choice changes a route's cost, and
// none goes by the clock, so output is repeatable. An engine that is chosen always answers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Which engine answers a query.

typedef enum {
    ENGINE_GOAL_TREE,
    ENGINE_HIERARCHY,
    ENGINE_CORRIDORS,
    ENGINE_JUMP_POINTS,
    ENGINE_CORNERS,
    ENGINE_BLOCKS,
    ENGINE_TILES,
} Engine;

typedef enum {
    FACT_ANY_ENGINE = 1 << 0,  // the caller did not ask for a search by tiles
    FACT_CAN_JUMP = 1 << 1,    // all plain tiles cost the same
    FACT_EQUAL_STEPS = 1 << 2, // so do the doors, and none has a toll
    FACT_OCTILE = 1 << 3,      // 8 moves, and none cuts a corner
    FACT_NARROW = 1 << 4,      // see policy_is_narrow()
    FACT_SPECKLED = 1 << 5,    // see policy_is_speckled()
    FACT_INDEXED = 1 << 6,     // it has a corner graph or landmarks
    FACT_HAS_HIERARCHY = 1 << 7,
    FACT_GOALS_HAVE_TREE = 1 << 8,
    FACT_STEPS_MAY_VANISH = 1 << 9, // a cheap step could be lost in rounding a very dear route
} Fact;

Engine policy_engine(unsigned facts, size_t goals);

// Whether block search uses its landmarks, for goals that are this many blocks away.
bool policy_block_landmarks_help(size_t goals, double blocks);

// Whether a map is a maze, from a sample of its tiles counted by their straight ways out, 0 to 4.
bool policy_is_narrow(const int by_exits[5], bool cuts_corners);

// Whether a map's walls are scattered islands, from how many corners jut out and how many are
// nooks.
bool policy_is_speckled(size_t corners, size_t nooks);

// Whether to take those two looks again, on a map that changes.
bool policy_rejudges_narrow(size_t changed_tiles, size_t tiles);
bool policy_rejudges_speckled(size_t corners_then, size_t corners_now);

// When an index pays.

// Each level includes the corner graph, where there can be one.
typedef enum { INDEX_NONE, INDEX_GRAPH, INDEX_LANDMARKS, INDEX_HIERARCHY } IndexLevel;

typedef struct {
    Engine engine; // that the index would serve: by corners, blocks or tiles
    double tiles;
    double nodes; // corners, or else tiles
    bool is_speckled;
    double work;             // nodes expanded since the ground last changed
    double work_since_doors; // and since anything did
    double squared_spans;    // of the queries known to be coming
    double failed_budget;    // the last that was too small for a hierarchy, or 0
} IndexDemand;

typedef struct {
    IndexLevel level;
    double budget;     // for a hierarchy, in arcs; if it is too small, there are landmarks instead
    bool learns_locks; // a second set of landmarks, for the usual keys
} IndexPlan;

IndexPlan policy_index(IndexDemand demand);

// Whether one search back from the goals beats a search for each of the queries that share them.
bool policy_tree_pays(size_t queries, size_t goals, bool can_jump, size_t tiles);

// How links, warps and portals are crossed: by legs between them, or by one flood over the tiles.

// Whether that flood is by blocks, and not by tiles.
bool policy_floods_by_blocks(unsigned facts);

// The nodes that could be expanded in the time that it takes to list and weigh a leg's steps.
uint64_t policy_steps_as_work(size_t steps);

bool policy_legs_can_win(bool can_jump, size_t hops, size_t legs);

// Whether to go by legs that have not been measured, of which there are this many.
bool policy_tries_legs(size_t legs, size_t tiles);

// Whether to go on with a query that has searched for this many legs, and expanded this many nodes.
bool policy_keeps_to_legs(size_t legs, uint64_t work, size_t tiles);

// With a hop every few rooms, a longer leg than these is beaten by some way round through others.
enum { MEASURED_LEGS_A_HOP = 24 };

typedef struct {
    size_t hops;
    size_t legs;
    size_t tiles;
    bool can_jump;
    bool is_narrow;
    uint64_t work;        // of the queries since the map last changed
    double squared_spans; // of those known to be coming
} LegDemand;

bool policy_measuring_legs_pays(LegDemand demand);

// Whether a table of the distances between all hops beats a search over the legs for each query.
bool policy_tabulates_hops(size_t hops, size_t legs);

// When the regions are asked whether a task can be done at all.

typedef struct {
    bool is_quick;         // to search for: a failure costs no more than a flood or two
    bool is_in_doubt;      // a like task has just failed
    bool is_one_of_many;   // so the cost of building regions is shared
    bool regions_lapsed;   // see policy_regions_pay()
    bool has_many_regions; // one for each door, or for each tile of a portal
} ReachFacts;

bool policy_asks_regions(ReachFacts facts);

// Since the regions were last built. A round is the queries between two checkpoints.
typedef struct {
    uint64_t work;
    uint64_t rounds;
    uint64_t quiet_rounds; // since the last change
} RegionDemand;

// Whether regions that a change has undone are worth building again.
bool policy_regions_pay(RegionDemand demand, size_t tiles);

// Which search over states is used; see state/spaces.h.

typedef enum { SPACE_ANY, SPACE_LEGS, SPACE_PLACES, SPACE_STEPS } Space;

typedef struct {
    double tiles;
    double stages; // one more than the vias
    double keys;   // tiles with one that the task may want
    double bits;   // of the inventory, that it may change
    bool turns;    // have a cost
    bool has_legs; // an engine, which judges doors by one inventory, can find them
    bool legs_jump;
} TaskSize;

typedef struct {
    double most_graph_work; // the place graph is used if it takes no more than this to build
    Space otherwise;
} SpaceChoice;

// Beyond these, the search by legs is too slow, for it has only straight lines to go by.
enum { MOST_LEGS = 4096 };

// `forced` is SPACE_ANY but in tests.
SpaceChoice policy_space(TaskSize size, Space forced);

// Whether the plain doors and links in a zone become places, given the tiles that its places flood
// without them and with them.
bool policy_divides_zone(double whole_work, double divided_work);

// When a stream of queries stops to ask.

// After how many queries the index is next considered.
size_t policy_next_checkpoint(size_t asked);

// Whether to make a map that has changed fit for threads, after this much work without a change.
bool policy_sharing_pays(uint64_t quiet_work, size_t tiles);

// By how much work a map that changes is next cleared of unused kinds, which loses its indexes.
uint64_t policy_next_compaction(uint64_t work_done, size_t tiles);
