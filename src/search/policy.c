#include "search/policy.h"

#include "search/landmarks.h"

#include <math.h>

// Which engine answers a query.

enum {
    MOST_JUMP_GOALS = 256, // they scan from each
};

// The first row that fits is used, and the last fits all.
static const struct {
    Engine engine;
    unsigned needs;
    unsigned unless;
    size_t most_goals;
} ENGINES[] = {
    // The search is already done.
    {ENGINE_GOAL_TREE, FACT_GOALS_HAVE_TREE, 0, SIZE_MAX},
    {ENGINE_HIERARCHY, FACT_HAS_HIERARCHY, 0, MOST_JUMP_GOALS},
    // In a maze an estimate does not help and there is no room to jump.
    {ENGINE_CORRIDORS, FACT_ANY_ENGINE | FACT_EQUAL_STEPS | FACT_NARROW, FACT_INDEXED, SIZE_MAX},
    // It passes by the corners of a slanting wall, but among specks each point sees hundreds.
    {ENGINE_JUMP_POINTS, FACT_CAN_JUMP | FACT_OCTILE, FACT_SPECKLED | FACT_INDEXED,
     MOST_JUMP_GOALS},
    {ENGINE_CORNERS, FACT_CAN_JUMP, 0, MOST_JUMP_GOALS},
    // A maze would enter each block many times, and take a sweep for each bend. A route is read
    // back from its distances, so every step must add to them.
    {ENGINE_BLOCKS, FACT_ANY_ENGINE, FACT_NARROW | FACT_STEPS_MAY_VANISH, SIZE_MAX},
    {ENGINE_TILES, 0, 0, SIZE_MAX},
};

Engine policy_engine(unsigned facts, size_t goals)
{
    size_t row = 0;
    while ((facts & (ENGINES[row].needs | ENGINES[row].unless)) != ENGINES[row].needs ||
           goals > ENGINES[row].most_goals)
        row++;
    return ENGINES[row].engine;
}

// Each goal's block is solved once for each landmark, which a short search would not win back.
enum { MOST_BOUNDED_GOALS = 4, FEWEST_BOUNDED_BLOCKS = 2 };

bool policy_block_landmarks_help(size_t goals, double blocks)
{
    return goals <= MOST_BOUNDED_GOALS && blocks > FEWEST_BOUNDED_BLOCKS;
}

// Of a maze's open tiles, few are forks. Where corners may be cut a grid of streets is as good as
// open ground, so there it must have dead ends too.
static const double MOST_FORKS = 0.4;
static const double FEWEST_DEAD_ENDS = 0.02;

bool policy_is_narrow(const int by_exits[5], bool cuts_corners)
{
    int forks = by_exits[3] + by_exits[4];
    int open = by_exits[1] + by_exits[2] + forks;
    return forks < MOST_FORKS * open && (!cuts_corners || by_exits[1] > FEWEST_DEAD_ENDS * open);
}

// A slanting or winding wall has a nook for each corner, and an island has four corners more.
static const double MOST_NOOKS_A_CORNER = 0.5;

bool policy_is_speckled(size_t corners, size_t nooks)
{
    return (double)nooks < MOST_NOOKS_A_CORNER * (double)corners;
}

// Less of a change than these seldom alters what kind of map it is.
static const double SHARE_OF_TILES_CHANGED = 1.0 / 16;
static const double SHARE_OF_CORNERS_CHANGED = 0.25;
enum { FEWEST_CORNERS_CHANGED = 64 };

bool policy_rejudges_narrow(size_t changed_tiles, size_t tiles)
{
    return (double)changed_tiles > SHARE_OF_TILES_CHANGED * (double)tiles;
}

bool policy_rejudges_speckled(size_t corners_then, size_t corners_now)
{
    return fabs((double)corners_now - (double)corners_then) >
           SHARE_OF_CORNERS_CHANGED * (double)corners_then + FEWEST_CORNERS_CHANGED;
}

// When an index pays. Work is counted in floods: searches of the whole map.

// A search covers about half of the square on the line between its ends.
static const double FLOODED_SHARE_OF_SPAN = 0.5;

// A graph takes about one flood to build, and saves about half of each search.
static const double FLOODS_FOR_A_GRAPH = 2;

// A landmark takes a little less than one flood. A second set only improves on the first.
static const double FLOODS_FOR_A_LANDMARK = 1;
static const double FLOODS_FOR_A_LOCKED_LANDMARK = 4;

// Landmarks may take a gibibyte. Those of blocks keep only the tiles on the blocks' borders.
static const double MOST_LANDMARK_DISTANCES = 1 << 28;
static const double BORDER_SHARE_OF_BLOCK = 1.0 / 7;

// Whether a hierarchy suits a map shows only in building it. So a try may take as long as the
// landmarks would, and a third of the searches that it would speed up. The next must have far more.
static const double ARCS_FOR_A_CORNERS_LANDMARKS = 200;
static const double ARCS_TRIED_FOR_AN_EXPANSION = 4;
static const double BUDGET_GROWTH = 2;
static const double MOST_HIERARCHY_WORK = 1 << 26; // which also bounds its memory

// A search with landmarks expands about the square root of the corners.
static const double SEARCHES_IN_A_FLOOD = 5;

// Among specks every corner is on some taut route, and the shortcuts multiply: a hierarchy takes
// about this many arcs for each corner, times the square root of the corners.
static const double SPECKLED_WORK = 8;

// 0 if it is not worth a try.
static double hierarchy_budget(IndexDemand demand, double coming_floods)
{
    double expansions = demand.work + SEARCHES_IN_A_FLOOD * coming_floods * sqrt(demand.nodes);
    double budget =
        MIN(ARCS_FOR_A_CORNERS_LANDMARKS * demand.nodes + ARCS_TRIED_FOR_AN_EXPANSION * expansions,
            MOST_HIERARCHY_WORK);
    double expected = demand.is_speckled ? SPECKLED_WORK * demand.nodes * sqrt(demand.nodes) : 0;
    return budget < MAX(expected, BUDGET_GROWTH * demand.failed_budget) ? 0 : budget;
}

IndexPlan policy_index(IndexDemand demand)
{
    double coming = FLOODED_SHARE_OF_SPAN * demand.squared_spans / demand.tiles;
    double floods = demand.work / (demand.nodes + 1) + coming;
    double landmarks = demand.engine == ENGINE_TILES ? LANDMARK_LANES : MOST_LANDMARKS;
    double rows = demand.nodes * (demand.engine == ENGINE_BLOCKS ? BORDER_SHARE_OF_BLOCK : 1);
    if (floods < FLOODS_FOR_A_LANDMARK * landmarks || rows * landmarks > MOST_LANDMARK_DISTANCES)
        return (IndexPlan){floods < FLOODS_FOR_A_GRAPH ? INDEX_NONE : INDEX_GRAPH};

    double budget = hierarchy_budget(demand, coming);
    double floods_since_doors = demand.work_since_doors / (demand.nodes + 1) + coming;
    return (IndexPlan){budget > 0 ? INDEX_HIERARCHY : INDEX_LANDMARKS, budget,
                       .learns_locks =
                           floods_since_doors >= FLOODS_FOR_A_LOCKED_LANDMARK * landmarks};
}

enum {
    FEWEST_QUERIES_FOR_A_TREE = 8, // it floods the map, where a search covers a part
    TILES_IN_A_SCAN = 64,          // a scan from a goal takes as long as a search over these
};

bool policy_tree_pays(size_t queries, size_t goals, bool can_jump, size_t tiles)
{
    // Several goals get a tree of tiles, which has to beat scanning from each goal for each query.
    return queries >= FEWEST_QUERIES_FOR_A_TREE &&
           (goals == 1 || !can_jump ||
            (double)queries * (double)goals * TILES_IN_A_SCAN >= (double)tiles);
}

// How links, warps and portals are crossed.

enum {
    TILES_FOR_AN_UNMEASURED_LEG = 16, // with more legs, their lines say too little to save a flood
    TILES_FOR_A_NODE = 4,             // an engine's node costs as much as flooding these
    NODES_IN_A_LEG = 32,              // for setting out and tracing, beside its search
    STEPS_IN_A_NODE = 32,
    FEW_HOPS = 2,                       // as of one pair of stairs
    MOST_MEASURED_LEGS = 1 << 23,       // which take 64 MB
    MOST_TABULATED_HOPS = 2048,         // which take 16 MB, and a second
    TABLE_STEPS_IN_A_NODE = 256,        // of the table's cubic work, which runs in vectors
    FEWEST_LEGS_A_HOP_FOR_A_TABLE = 32, // with fewer, a search costs no more than its route's legs
};

// Nothing can jump, since a link may lie anywhere.
bool policy_floods_by_blocks(unsigned facts)
{
    unsigned for_tiles = FACT_ANY_ENGINE | FACT_NARROW | FACT_STEPS_MAY_VANISH;
    return policy_engine(facts & for_tiles, 1) == ENGINE_BLOCKS;
}

uint64_t policy_steps_as_work(size_t steps)
{
    return steps / STEPS_IN_A_NODE;
}

// On costed ground a leg takes much of a flood, so legs gain only by leaving whole areas out.
bool policy_legs_can_win(bool can_jump, size_t hops, size_t legs)
{
    return can_jump || hops <= FEW_HOPS || legs < hops * hops;
}

bool policy_tries_legs(size_t legs, size_t tiles)
{
    return legs <= tiles / TILES_FOR_AN_UNMEASURED_LEG;
}

// As with renting skis: giving up at the price of a flood never costs more than twice the best.
bool policy_keeps_to_legs(size_t legs, uint64_t work, size_t tiles)
{
    return (work + NODES_IN_A_LEG * legs) * TILES_FOR_A_NODE <= tiles;
}

bool policy_tabulates_hops(size_t hops, size_t legs)
{
    return hops <= MOST_TABULATED_HOPS && legs >= FEWEST_LEGS_A_HOP_FOR_A_TABLE * hops;
}

// A stream is next asked after three times as many more queries.
static const double FLOODS_TO_COME = 3;

// Queries that are still to come count only if each would be a flood.
bool policy_measuring_legs_pays(LegDemand demand)
{
    uint64_t hops = demand.hops;
    uint64_t table = policy_tabulates_hops(hops, demand.legs) ? hops * hops * hops : 0;
    uint64_t price = NODES_IN_A_LEG * MIN(demand.legs, MEASURED_LEGS_A_HOP * hops) +
                     table / TABLE_STEPS_IN_A_NODE;
    if (!policy_legs_can_win(demand.can_jump, demand.hops, demand.legs))
        return false;
    bool floods = !policy_tries_legs(demand.legs, demand.tiles);
    if (floods && demand.is_narrow) // where a line says nothing of which hops are near
        return false;
    double coming = floods ? MAX(demand.squared_spans, FLOODS_TO_COME * (double)demand.work) : 0;
    return demand.legs <= MOST_MEASURED_LEGS && (double)demand.work + coming > (double)price;
}

// When the regions are asked whether a task can be done at all.

bool policy_asks_regions(ReachFacts facts)
{
    // A search over states that is bound to fail tries every state first.
    if (!facts.is_quick)
        return true;
    // Building regions costs about as much as a search, and so does a walk through very many.
    return !facts.regions_lapsed &&
           (facts.is_in_doubt || (facts.is_one_of_many && !facts.has_many_regions));
}

enum {
    TILES_LABELLED_FOR_A_NODE = 128, // building regions costs as much as expanding so few nodes
    NODES_IN_A_ROUND = 16,           // for the queries that expand none
    QUIET_ROUNDS = 3,                // after which the map is taken to have stopped changing
};

bool policy_regions_pay(RegionDemand demand, size_t tiles)
{
    return demand.work + NODES_IN_A_ROUND * demand.rounds >= tiles / TILES_LABELLED_FOR_A_NODE ||
           demand.quiet_rounds > QUIET_ROUNDS;
}

// Which search over states is used. Work is counted in poses settled; a sweep is all of the map's.

static const double POSES_A_TILE_WITH_TURNS = 9;
static const double SWEEPS_FOR_A_JUMP_LEG = 0.02;
static const double SWEEPS_FOR_A_TILE_LEG = 0.3;
static const double SWEEPS_FOR_AN_INVENTORY = 2; // a step at a time, each costs more than a flood's
static const double FEWEST_GRAPH_SWEEPS = 2;     // one from the start, and one back from the goal
static const double MOST_GRAPH_WORK = 1 << 28;   // a few seconds
static const double MOST_GRAPH_POSES = 1 << 25;  // with turns; its floods take 16 bytes for each
static const double MOST_STEP_POSES = 1 << 25;   // what that search's budget is sure to hold

// On average a state lacks half of the keys, but with only one name it lacks none.
static double count_legs(TaskSize size, double inventories)
{
    double states = size.stages * (1 + size.keys * inventories / 2);
    return size.keys + states * (1 + size.keys * (1 - 1 / MAX(size.bits, 1)) / 2);
}

SpaceChoice policy_space(TaskSize size, Space forced)
{
    bool has_legs = size.has_legs && !size.turns;
    if (forced)
        return (SpaceChoice){forced == SPACE_PLACES ? INFINITY : 0,
                             forced == SPACE_LEGS && has_legs ? SPACE_LEGS : SPACE_STEPS};
    double sweep = size.tiles * (size.turns ? POSES_A_TILE_WITH_TURNS : 1);
    double inventories = exp2(MIN(size.bits, 64));
    double legs = count_legs(size, inventories);
    double by_legs =
        legs * sweep * (size.legs_jump ? SWEEPS_FOR_A_JUMP_LEG : SWEEPS_FOR_A_TILE_LEG);
    double step_poses = size.stages * inventories * sweep;
    by_legs = has_legs && (legs <= MOST_LEGS || size.keys == 0) ? by_legs : INFINITY;
    double by_steps =
        step_poses <= MOST_STEP_POSES ? SWEEPS_FOR_AN_INVENTORY * step_poses : INFINITY;

    // With one inventory there is nothing that a graph could save.
    bool skips_graph = size.bits == 0 || by_legs <= FEWEST_GRAPH_SWEEPS * sweep ||
                       (size.turns && sweep > MOST_GRAPH_POSES);
    return (SpaceChoice){skips_graph ? 0 : MIN(MIN(by_legs, by_steps), MOST_GRAPH_WORK),
                         by_legs < by_steps || (has_legs && size.bits == 0) ? SPACE_LEGS
                                                                            : SPACE_STEPS};
}

// The search over states walks the graph once for each state, so a larger one must save a lot.
static const double SAVING_FOR_DIVIDERS = 4;

bool policy_divides_zone(double whole_work, double divided_work)
{
    return whole_work > SAVING_FOR_DIVIDERS * divided_work;
}

// When a stream of queries stops to ask.

enum {
    CHECKPOINT_GROWTH = 4,       // threads wait at each, so they come ever more rarely
    TILES_SHARED_FOR_A_NODE = 8, // sharing these costs as much as expanding one node
    COMPACTION_GROWTH = 2,       // the indexes that it loses then cost a bounded share of the work
};

size_t policy_next_checkpoint(size_t asked)
{
    return MAX(asked, 1) * CHECKPOINT_GROWTH;
}

bool policy_sharing_pays(uint64_t quiet_work, size_t tiles)
{
    return quiet_work >= tiles / TILES_SHARED_FOR_A_NODE;
}

uint64_t policy_next_compaction(uint64_t work_done, size_t tiles)
{
    return COMPACTION_GROWTH * work_done + tiles;
}
