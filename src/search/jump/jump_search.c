#include "search/jump/jump_search.h"

typedef struct {
    JumpSearch *scratch;
    JumpMap map;
    GoalSet *goal_set;
    bool is_backward;
    bool by_jump_points;
    LandmarkBounds bounds;
    uint32_t last_corner; // of the best route so far, and how the goal gets to it or the start
    JumpShape last_shape;
} JumpRun;

void jump_search_free(JumpSearch *scratch)
{
    free(scratch->visits);
    free(scratch->exit_of);
    free(scratch->exit_tiles);
    array_free(&scratch->exits);
    array_free(&scratch->jumps);
    array_free(&scratch->trail);
    queue_free(&scratch->queue);
}

static bool begin(JumpSearch *scratch, const JumpGrid *grid)
{
    size_t corner_count = grid->corner_tiles.room; // which leaves room for updates to add some
    if (++scratch->stamp == 0 || corner_count >= scratch->room) {
        free(scratch->visits);
        free(scratch->exit_of);
        scratch->room = 0;
        scratch->visits = memory_zeroed(corner_count + 1, sizeof *scratch->visits);
        scratch->exit_of = memory_alloc(corner_count + 1, sizeof *scratch->exit_of);
        if (!scratch->visits || !scratch->exit_of)
            return false;
        scratch->room = corner_count + 1;
        scratch->stamp = 1;
    }
    scratch->exits.count = 0;
    queue_restart(&scratch->queue, STRAIGHT / 16.0);
    return true;
}

static bool scan_end(JumpSearch *scratch, const JumpGrid *grid, Tile end, Tile other_end)
{
    scratch->jumps.count = 0;
    return scan_from_end(grid, end, other_end, &scratch->jumps);
}

static void offer(JumpRun *search, uint32_t corner, double weight, Tile goal, JumpShape shape)
{
    if (goal_set_offer(search->goal_set, goal, weight)) {
        search->last_corner = corner;
        search->last_shape = shape;
    }
}

// `jump` leads from the goal to the corner, and leaving by it costs `weight`.
static ALWAYS_INLINE void add_exit(JumpRun *search, const Jump *jump, Tile goal, double weight)
{
    JumpSearch *scratch = search->scratch;
    uint32_t corner = jump->corner;
    if (search->map.landmarks->distances)
        landmark_bounds_add_exit(&search->bounds, corner, weight);
    if (scratch->visits[corner].stamp != scratch->stamp) {
        scratch->visits[corner] =
            (CornerVisit){INFINITY, .stamp = scratch->stamp, .flags = VISIT_EXIT};
        scratch->exit_of[corner] = (uint32_t)scratch->exits.count++;
    } else if (weight * search->goal_set->tie >=
               scratch->exits.items[scratch->exit_of[corner]].weight) {
        return;
    }
    scratch->exits.items[scratch->exit_of[corner]] = (GoalEdge){weight, goal, corner, jump->shape};
}

// Jumps weigh the same both ways, which leaves each goal's potential to be paid at the end.
CPU_DISPATCHED static bool connect_goals(JumpRun *search, Tile start, const Tiles *goals)
{
    const JumpGrid *grid = search->map.grid;
    double lowest = INFINITY;
    EACH(const Tile, goal, goals)
        lowest = MIN(lowest, weights_potential(grid->weights, *goal));
    landmark_bounds_start(&search->bounds, search->map.landmarks);

    EACH(const Tile, goal, goals) {
        double rise = weights_potential(grid->weights, *goal) - lowest;
        double straight = scan_straight_to(grid, start, *goal);
        if (straight < INFINITY) {
            offer(search, NO_CORNER, straight + rise, *goal, (JumpShape){0});
            if (grid->ground == 1)
                continue; // no route by corners can be cheaper
        }
        JumpSearch *scratch = search->scratch;
        if (!scan_end(scratch, grid, *goal, start) ||
            !array_reserve(&scratch->exits, scratch->jumps.count))
            return false;
        EACH(const Jump, jump, &scratch->jumps) {
            if (jump->corner == NO_CORNER)
                offer(search, NO_CORNER, jump->weight + rise, *goal, jump->shape);
            else
                add_exit(search, jump, *goal, jump->weight + rise);
        }
    }
    return true;
}

// The graph's copy is the one that a search has in its cache.
static ALWAYS_INLINE Point corner_point(JumpMap map, uint32_t corner)
{
    return map.graph->corners ? map.graph->corners[corner].point
                              : jump_grid_corner_point(map.grid, corner);
}

static ALWAYS_INLINE double estimate(const JumpRun *search, uint32_t corner)
{
    JumpMap map = search->map;
    Point point = corner_point(map, corner);
    int64_t bound = map.landmarks->distances
                        ? landmark_bounds_bound(&search->bounds, corner, MOST_LANDMARKS)
                        : 0;
    if (search->goal_set->several)
        return MAX(goal_set_estimate(search->goal_set, point), (double)bound);
    int64_t dx = abs(point.x - search->goal_set->boxes[0].low.x);
    int64_t dy = abs(point.y - search->goal_set->boxes[0].low.y);
    // As doubles, so that the larger is picked by one instruction and not by a branch.
    double open =
        (double)((dx + dy) * STRAIGHT) - (double)MIN(dx, dy) * search->goal_set->diagonal_saves;
    return MAX(open, (double)bound);
}

static bool is_barred(const JumpRun *search, uint32_t parent, const Jump *jump)
{
    const Tile *tiles = search->map.grid->corner_tiles.items;
    Direction way = jump->shape.arrives / 2U;
    return search->is_backward
               ? walker_barred_by(search->map.walker, tiles[jump->corner], opposite(way))
               : walker_barred_by(search->map.walker, tiles[parent], way);
}

static ALWAYS_INLINE void relax(JumpRun *search, uint32_t parent, double so_far, const Jump *jump)
{
    JumpSearch *scratch = search->scratch;
    CornerVisit *visit = &scratch->visits[jump->corner];
    double weight = so_far + jump->weight;
    bool seen = visit->stamp == scratch->stamp;
    if (seen && (weight >= visit->weight || visit->flags & VISIT_SETTLED))
        return;
    if (jump->is_passage && search->map.walker && is_barred(search, parent, jump))
        return;
    *visit = (CornerVisit){weight, parent, scratch->stamp, jump->shape, seen ? visit->flags : 0};
    if (jump->dead_ends && !(visit->flags & VISIT_EXIT))
        return;
    double total = weight + estimate(search, jump->corner);
    if (total < search->goal_set->cutoff)
        queue_push(&scratch->queue, total, jump->corner);
}

static ALWAYS_INLINE bool expand_by_scanning(JumpRun *search, uint32_t corner, double so_far,
                                             Headings onward)
{
    const JumpGrid *grid = search->map.grid;
    Jumps *jumps = &search->scratch->jumps;
    jumps->count = 0;
    if (!scan_from_corner(grid, grid->corner_tiles.items[corner], headings_to_moves(onward), jumps))
        return false;
    EACH(const Jump, jump, jumps)
        if (jump->leaves & onward)
            relax(search, corner, so_far, jump);
    return true;
}

static ALWAYS_INLINE Moves ways_after_jump_point(const JumpGrid *grid, Tile tile,
                                                 const CornerVisit *visit)
{
    Direction arrival = visit->shape.arrives / 2U;
    if (visit->weight == 0 || (grid->has_passages && bits_test(grid->passage_ends, tile)))
        return ALL_MOVES;
    if (is_diagonal(arrival))
        return move_of(arrival) | move_of(turned(arrival, -1)) | move_of(turned(arrival, 1));
    return move_of(arrival) | scan_forced_ways(grid->table->moves[tile], arrival);
}

static ALWAYS_INLINE bool expand_jump_point(JumpRun *search, uint32_t corner, Tile tile,
                                            double so_far, Moves ways)
{
    JumpSearch *scratch = search->scratch;
    scratch->jumps.count = 0;
    if (!scan_for_jump_points(search->map.grid, tile, ways, scratch->exit_tiles, &scratch->jumps))
        return false;
    EACH(const Jump, jump, &scratch->jumps)
        relax(search, corner, so_far, jump);
    return true;
}

static ALWAYS_INLINE void expand_in_graph(JumpRun *search, uint32_t corner, double so_far,
                                          Headings onward)
{
    enum { BATCH = 32 };
    const CornerGraph *graph = search->map.graph;
    const int32_t *rows = search->map.landmarks->distances;
    const Jump *next = graph->jumps + graph->corners[corner].first;
    const Jump *end = graph->jumps + graph->corners[corner + 1].first;
    while (next < end) {
        // Sifting without a branch, and then asking for all the data at once, hides most waits.
        const Jump *taut[BATCH];
        size_t count = 0;
        for (; next < end && count < BATCH; next++) {
            taut[count] = next;
            count += (next->leaves & onward) != 0;
        }
        for (size_t i = 0; i < count; i++) {
            __builtin_prefetch(&search->scratch->visits[taut[i]->corner]);
            if (rows)
                __builtin_prefetch(&rows[taut[i]->corner * (size_t)MOST_LANDMARKS]);
            const Jump *its_jumps = &graph->jumps[graph->corners[taut[i]->corner].first];
            __builtin_prefetch(its_jumps);
            __builtin_prefetch(its_jumps + 4);
            __builtin_prefetch(its_jumps + 8);
        }
        for (size_t i = 0; i < count; i++)
            relax(search, corner, so_far, taut[i]);
    }
}

static ALWAYS_INLINE bool expand_start(JumpRun *search, Tile start)
{
    const JumpGrid *grid = search->map.grid;
    if (search->by_jump_points && !jump_grid_is_corner(grid, start))
        return expand_jump_point(search, NO_CORNER, start, 0, ALL_MOVES);
    if (search->by_jump_points) {
        relax(search, NO_CORNER, 0, &(Jump){.corner = jump_grid_corner_at(grid, start)});
        return true;
    }
    if (!scan_end(search->scratch, grid, start, 0))
        return false;
    EACH(Jump, jump, &search->scratch->jumps) {
        jump->dead_ends = jump->weight > 0 && corner_graph_dead_ends(search->map.graph, grid, jump);
        relax(search, NO_CORNER, 0, jump);
    }
    return true;
}

static ALWAYS_INLINE bool expand(JumpRun *search, uint32_t corner, const CornerVisit *visit)
{
    const JumpGrid *grid = search->map.grid;
    const Corner *corners = search->map.graph->corners;
    Tile tile = corners ? 0 : grid->corner_tiles.items[corner];
    if (search->by_jump_points)
        return expand_jump_point(search, corner, tile, visit->weight,
                                 ways_after_jump_point(grid, tile, visit));
    Moves turns = corners ? corners[corner].turns : jump_grid_turns(grid, tile);
    Headings onward = visit->weight == 0 ? ALL_HEADINGS : grid->onward[turns][visit->shape.arrives];
    if (!corners)
        return expand_by_scanning(search, corner, visit->weight, onward);
    expand_in_graph(search, corner, visit->weight, onward);
    return true;
}

CPU_DISPATCHED static bool run(JumpRun *search, Tile start)
{
    JumpSearch *scratch = search->scratch;
    if (!expand_start(search, start))
        return false;

    uint32_t corner = 0;
    while (queue_pop(&scratch->queue, &corner) && scratch->queue.least < search->goal_set->cutoff) {
        CornerVisit *visit = &scratch->visits[corner];
        if (visit->flags & VISIT_SETTLED)
            continue;
        visit->flags |= VISIT_SETTLED;
        scratch->work++;
        if (visit->flags & VISIT_EXIT) {
            const GoalEdge *exit = &scratch->exits.items[scratch->exit_of[corner]];
            offer(search, corner, visit->weight + exit->weight, exit->goal, exit->shape);
        }
        if (!expand(search, corner, visit))
            return false;
    }
    return !scratch->queue.failed;
}

// Scans look past most corners, so they are told which ones lead to a goal.
static bool run_by_jump_points(JumpRun *search, Tile start)
{
    JumpSearch *scratch = search->scratch;
    const Tile *tiles = search->map.grid->corner_tiles.items;
    size_t size = search->map.grid->table->map->size;
    if (size > scratch->tile_room) {
        free(scratch->exit_tiles);
        scratch->exit_tiles = bits_new(size);
        scratch->tile_room = scratch->exit_tiles ? size : 0;
    }
    if (!scratch->exit_tiles)
        return false;
    EACH(const GoalEdge, exit, &scratch->exits)
        bits_set(scratch->exit_tiles, tiles[exit->corner]);
    bool ok = run(search, start);
    EACH(const GoalEdge, exit, &scratch->exits)
        bits_clear(scratch->exit_tiles, tiles[exit->corner]);
    return ok;
}

static bool find_route(JumpRun *search, Tile start, const Tiles *goals)
{
    if (!begin(search->scratch, search->map.grid) || !connect_goals(search, start, goals))
        return false;
    if (search->scratch->exits.count == 0)
        return true;
    return search->by_jump_points ? run_by_jump_points(search, start) : run(search, start);
}

static bool trace_route(const JumpRun *search, Trace *trace)
{
    JumpSearch *scratch = search->scratch;
    scratch->trail.count = 0;
    for (uint32_t at = search->last_corner; at != NO_CORNER; at = scratch->visits[at].parent)
        if (!array_push(&scratch->trail, at))
            return false;
    while (scratch->trail.count > 0) {
        uint32_t corner = scratch->trail.items[--scratch->trail.count];
        if (!trace_jump(trace, corner_point(search->map, corner), scratch->visits[corner].shape))
            return false;
    }
    return trace_end(trace, search->goal_set->goal, jump_shape_reversed(search->last_shape));
}

bool jump_search_to_goals(JumpSearch *scratch, JumpMap map, bool by_jump_points, const Tiles *goals,
                          GoalSet *goal_set, Trace *trace)
{
    goal_set->diagonal_saves = jump_grid_diagonal_saves(map.grid);
    JumpRun search = {scratch, map, goal_set, .by_jump_points = by_jump_points};
    return find_route(&search, trace->at, goals) &&
           (!goal_set->goal || trace_route(&search, trace));
}

bool jump_search_from_goal(JumpSearch *scratch, JumpMap map, Tile goal)
{
    // Every corner is inside this goal, so the estimate is 0 and A* becomes Dijkstra.
    GoalSet everywhere = {.several = true,
                          .box_count = 1,
                          .boxes = {{.high = {MAX_SIDE, MAX_SIDE}}},
                          .cutoff = INFINITY};
    map.landmarks = &(Landmarks){0};
    JumpRun search = {.scratch = scratch, .map = map, .goal_set = &everywhere, .is_backward = true};
    return begin(scratch, map.grid) && run(&search, goal);
}

bool jump_search_follow(JumpSearch *scratch, const JumpSearch *tree, JumpMap map, Tile goal,
                        GoalSet *goal_set, Trace *trace)
{
    Tile start = trace->at;
    const JumpGrid *grid = map.grid;
    Jump next = {scan_straight_to(grid, start, goal), NO_CORNER};
    if (!scan_end(scratch, grid, start, goal))
        return false;
    EACH(const Jump, jump, &scratch->jumps) {
        if (jump->corner != NO_CORNER && tree->visits[jump->corner].stamp != tree->stamp)
            continue;
        double rest = jump->corner == NO_CORNER ? 0 : tree->visits[jump->corner].weight;
        if (jump->weight + rest < next.weight)
            next = (Jump){jump->weight + rest, jump->corner, .shape = jump->shape};
    }
    goal_set->goal = next.weight < INFINITY ? goal : 0;
    while (next.corner != NO_CORNER) {
        const CornerVisit *visit = &tree->visits[next.corner];
        if (!trace_jump(trace, corner_point(map, next.corner), next.shape))
            return false;
        next = (Jump){0, visit->parent, .shape = jump_shape_reversed(visit->shape)};
    }
    return !goal_set->goal || trace_end(trace, goal, next.shape);
}
