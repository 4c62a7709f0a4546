#include "search/jump/jump_search.h"

typedef struct {
    JumpSearch *jumper;
    JumpMap map;
    GoalSet *goal_set;
    LandmarkBounds bounds;
    uint32_t last_corner; // of the best route so far, and how that leaves it or the start
    Course last_course;
} Search;

static void free_visits(JumpSearch *jumper)
{
    free(jumper->visits);
    free(jumper->exit_of);
    jumper->visits = NULL;
    jumper->exit_of = NULL;
    jumper->room = 0;
}

void jump_search_free(JumpSearch *jumper)
{
    free_visits(jumper);
    array_free(&jumper->exits);
    array_free(&jumper->jumps);
    array_free(&jumper->trail);
    queue_free(&jumper->queue);
}

static bool begin(JumpSearch *jumper, size_t corner_count)
{
    if (++jumper->stamp == 0 || corner_count >= jumper->room) {
        free_visits(jumper);
        jumper->visits = memory_zeroed(corner_count + 1, sizeof *jumper->visits);
        jumper->exit_of = memory_alloc(corner_count + 1, sizeof *jumper->exit_of);
        if (!jumper->visits || !jumper->exit_of)
            return false;
        jumper->room = corner_count + 1;
        jumper->stamp = 1;
    }
    jumper->exits.count = 0;
    queue_restart(&jumper->queue, STRAIGHT / 16.0);
    return true;
}

static bool scan_end(JumpSearch *jumper, const JumpGrid *grid, Tile end, Tile other_end)
{
    jumper->jumps.count = 0;
    return scan_from_end(grid, end, other_end, &jumper->jumps);
}

static void offer(Search *search, uint32_t corner, double so_far, Exit exit)
{
    if (goal_set_offer(search->goal_set, exit.goal, so_far + exit.weight)) {
        search->last_corner = corner;
        search->last_course = exit.course;
    }
}

static ALWAYS_INLINE bool add_exit(Search *search, uint32_t corner, Exit exit)
{
    JumpSearch *jumper = search->jumper;
    if (search->map.landmarks->distances)
        landmark_bounds_add_exit(&search->bounds, corner, exit.weight);
    if (jumper->visits[corner].stamp == jumper->stamp) {
        Exit *earlier = &jumper->exits.items[jumper->exit_of[corner]];
        if (clearly_less(exit.weight, earlier->weight))
            *earlier = exit;
        return true;
    }
    jumper->visits[corner] = (CornerVisit){INFINITY, .stamp = jumper->stamp, .flags = VISIT_EXIT};
    jumper->exit_of[corner] = (uint32_t)jumper->exits.count;
    return array_push(&jumper->exits, exit);
}

// Jumps weigh the same both ways, which leaves each goal's potential to be paid at the end.
CPU_DISPATCHED static bool connect_goals(Search *search, Tile start, const Tiles *goals)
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
            offer(search, NO_CORNER, 0, (Exit){straight + rise, *goal});
            if (grid->ground == 1)
                continue; // no route by corners can be cheaper
        }
        if (!scan_end(search->jumper, grid, *goal, start))
            return false;
        EACH(const Jump, jump, &search->jumper->jumps) {
            Exit exit = {jump->weight + rise, *goal, course_reversed(jump->course)};
            if (jump->corner == NO_CORNER)
                offer(search, NO_CORNER, 0, exit);
            else if (!add_exit(search, jump->corner, exit))
                return false;
        }
    }
    return true;
}

static ALWAYS_INLINE double estimate(const Search *search, uint32_t corner)
{
    JumpMap map = search->map;
    Point point = map.graph->corners
                      ? map.graph->corners[corner].point
                      : map_point(map.grid->table->map, map.grid->corner_tiles[corner]);
    double least = goal_set_estimate(search->goal_set, point);
    if (!map.landmarks->distances)
        return least;
    double bound = landmark_bounds_bound(&search->bounds, corner, MOST_LANDMARKS);
    return MAX(least, bound);
}

static ALWAYS_INLINE void relax(Search *search, uint32_t parent, double so_far, const Jump *jump)
{
    JumpSearch *jumper = search->jumper;
    CornerVisit *visit = &jumper->visits[jump->corner];
    double weight = so_far + jump->weight;
    bool seen = visit->stamp == jumper->stamp;
    if (seen && (weight >= visit->weight || visit->flags & VISIT_SETTLED))
        return;
    *visit = (CornerVisit){weight, parent, jumper->stamp, jump->course, seen ? visit->flags : 0};
    // The start may be a closed lock, about which landmarks know nothing.
    if (weight == 0) {
        queue_push(&jumper->queue, 0, jump->corner);
        return;
    }
    if (jump->dead_ends && !(visit->flags & VISIT_EXIT))
        return;
    const CornerGraph *graph = search->map.graph;
    if (graph->corners)
        __builtin_prefetch(&graph->jumps[graph->corners[jump->corner].first]);
    double total = weight + estimate(search, jump->corner);
    if (total < search->goal_set->cutoff)
        queue_push(&jumper->queue, total, jump->corner);
}

static ALWAYS_INLINE Headings onward_from(const CornerVisit *visit, Moves moves)
{
    return visit->weight == 0 ? ALL_HEADINGS : headings_onward(visit->course.arrives, moves);
}

static ALWAYS_INLINE bool expand_by_scanning(Search *search, uint32_t corner, CornerVisit visit)
{
    const JumpGrid *grid = search->map.grid;
    Tile tile = grid->corner_tiles[corner];
    Headings onward = onward_from(&visit, grid->table->moves[tile]);
    Jumps *jumps = &search->jumper->jumps;
    jumps->count = 0;
    if (!scan_from_corner(grid, tile, headings_to_moves(onward), jumps) ||
        !scan_passages(grid, tile, jumps))
        return false;
    EACH(const Jump, jump, jumps)
        if (jump->leaves & onward)
            relax(search, corner, visit.weight, jump);
    return true;
}

static ALWAYS_INLINE void expand_in_graph(Search *search, uint32_t corner, CornerVisit visit)
{
    enum { BATCH = 32 };
    const CornerGraph *graph = search->map.graph;
    const int32_t *rows = search->map.landmarks->distances;
    Headings onward = onward_from(&visit, graph->corners[corner].moves);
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
        for (size_t i = 0; rows && i < count; i++) {
            __builtin_prefetch(&search->jumper->visits[taut[i]->corner]);
            __builtin_prefetch(&graph->corners[taut[i]->corner]);
            __builtin_prefetch(&rows[taut[i]->corner * (size_t)MOST_LANDMARKS]);
        }
        for (size_t i = 0; i < count; i++)
            relax(search, corner, visit.weight, taut[i]);
    }
}

CPU_DISPATCHED static bool run(Search *search, Tile start)
{
    JumpSearch *jumper = search->jumper;
    if (!scan_end(jumper, search->map.grid, start, 0))
        return false;
    EACH(const Jump, jump, &jumper->jumps)
        relax(search, NO_CORNER, 0, jump);

    uint32_t corner = 0;
    while (queue_pop(&jumper->queue, &corner) && jumper->queue.least < search->goal_set->cutoff) {
        CornerVisit *visit = &jumper->visits[corner];
        if (visit->flags & VISIT_SETTLED)
            continue;
        visit->flags |= VISIT_SETTLED;
        jumper->work++;
        if (visit->flags & VISIT_EXIT)
            offer(search, corner, visit->weight, jumper->exits.items[jumper->exit_of[corner]]);
        if (search->map.graph->corners)
            expand_in_graph(search, corner, *visit);
        else if (!expand_by_scanning(search, corner, *visit))
            return false;
    }
    return !jumper->queue.failed;
}

static bool trace(const Search *search, Tile from, Path *path)
{
    JumpSearch *jumper = search->jumper;
    const JumpGrid *grid = search->map.grid;
    jumper->trail.count = 0;
    for (uint32_t at = search->last_corner; at != NO_CORNER; at = jumper->visits[at].parent)
        if (!array_push(&jumper->trail, at))
            return false;
    while (jumper->trail.count > 0) {
        uint32_t corner = jumper->trail.items[--jumper->trail.count];
        if (!scan_walk(grid, from, grid->corner_tiles[corner], jumper->visits[corner].course, path))
            return false;
        from = grid->corner_tiles[corner];
    }
    return scan_walk(grid, from, search->goal_set->goal, search->last_course, path);
}

bool jump_to_goals(JumpSearch *jumper, JumpMap map, Tile start, const Tiles *goals,
                   GoalSet *goal_set, Path *path)
{
    Search search = {.jumper = jumper, .map = map, .goal_set = goal_set};
    return begin(jumper, map.grid->corners.total) && connect_goals(&search, start, goals) &&
           (jumper->exits.count == 0 || run(&search, start)) &&
           (!goal_set->goal || trace(&search, start, path));
}

bool jump_from_goal(JumpSearch *jumper, JumpMap map, Tile goal)
{
    GoalSet everywhere = {
        .box_count = 1, .boxes = {{.high = {MAX_SIDE, MAX_SIDE}}}, .cutoff = INFINITY};
    map.landmarks = &(Landmarks){0};
    Search search = {.jumper = jumper, .map = map, .goal_set = &everywhere};
    return begin(jumper, map.grid->corners.total) && run(&search, goal);
}

static double weight_from(const JumpSearch *tree, uint32_t corner)
{
    return tree->visits[corner].stamp == tree->stamp ? tree->visits[corner].weight : INFINITY;
}

bool jump_follow(JumpSearch *jumper, JumpMap map, Tile start, Tile goal, Path *path, bool *found)
{
    const JumpGrid *grid = map.grid;
    Jump next = {scan_straight_to(grid, start, goal), NO_CORNER};
    if (!scan_end(jumper, grid, start, goal))
        return false;
    EACH(const Jump, jump, &jumper->jumps) {
        double rest = jump->corner == NO_CORNER ? 0 : weight_from(jumper, jump->corner);
        if (jump->weight + rest < next.weight)
            next = (Jump){jump->weight + rest, jump->corner, .course = jump->course};
    }
    *found = next.weight < INFINITY;
    while (next.corner != NO_CORNER) {
        const CornerVisit *visit = &jumper->visits[next.corner];
        if (!scan_walk(grid, start, grid->corner_tiles[next.corner], next.course, path))
            return false;
        start = grid->corner_tiles[next.corner];
        next = (Jump){0, visit->parent, .course = course_reversed(visit->course)};
    }
    return !*found || scan_walk(grid, start, goal, next.course, path);
}
