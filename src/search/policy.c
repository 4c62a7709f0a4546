#include "search/policy.h"

#include "search/landmarks.h"

#include <math.h>

// Which engine answers a query.

enum {
    MOST_HIERARCHY_GOALS = 4, // it searches once for each
    MOST_JUMP_GOALS = 256,    // it scans from each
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
    {ENGINE_HIERARCHY, FACT_HAS_HIERARCHY, 0, MOST_HIERARCHY_GOALS},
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

// Whether a hierarchy suits a map shows only in building it. So a try may take about a sixth of the
// time of the landmarks and the searches that it would replace, and the next must have far more.
static const double ARCS_TRIED_FOR_AN_EXPANSION = 1.5;
static const double BUDGET_GROWTH = 2;
static const double MOST_HIERARCHY_WORK = 1 << 25; // which also bounds its memory

// A search with landmarks expands about the square root of the corners.
static const double SEARCHES_IN_A_FLOOD = 5;
static const double ARCS_IN_AN_EXPANSION = 60;

static HierarchyBudget hierarchy_budget(IndexDemand demand, double coming_floods)
{
    double expansions = demand.work + SEARCHES_IN_A_FLOOD * coming_floods * sqrt(demand.nodes);
    double arcs = MOST_LANDMARKS * demand.nodes + ARCS_TRIED_FOR_AN_EXPANSION * expansions;
    return (HierarchyBudget){MIN(arcs, MOST_HIERARCHY_WORK),
                             ARCS_IN_AN_EXPANSION * sqrt(demand.nodes)};
}

IndexPlan policy_index(IndexDemand demand)
{
    double coming = FLOODED_SHARE_OF_SPAN * demand.squared_spans / demand.tiles;
    double floods = demand.work / (demand.nodes + 1) + coming;
    double landmarks = demand.engine == ENGINE_TILES ? LANDMARK_LANES : MOST_LANDMARKS;
    double rows = demand.nodes * (demand.engine == ENGINE_BLOCKS ? BORDER_SHARE_OF_BLOCK : 1);
    if (floods < FLOODS_FOR_A_LANDMARK * landmarks || rows * landmarks > MOST_LANDMARK_DISTANCES)
        return (IndexPlan){floods < FLOODS_FOR_A_GRAPH ? INDEX_NONE : INDEX_GRAPH};

    HierarchyBudget budget = hierarchy_budget(demand, coming);
    double floods_since_doors = demand.work_since_doors / (demand.nodes + 1) + coming;
    return (IndexPlan){
        budget.to_build < BUDGET_GROWTH * demand.failed_budget ? INDEX_LANDMARKS : INDEX_HIERARCHY,
        budget, .learns_locks = floods_since_doors >= FLOODS_FOR_A_LOCKED_LANDMARK * landmarks};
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
