#include "search/jump.h"

// A mark is the stamp, three flags, and the heading of the jump that arrived.
enum { MARK_HEADING = 7, MARK_EXIT = 8, MARK_BEND = 16, MARK_SETTLED = 32, STAMP_STEP = 64 };
#define NO_CORNER UINT32_MAX

typedef struct {
    Jumper *jumper;
    JumpMap map;
    Aim *aim;
    Bearings bearings;
    uint32_t last_corner; // of the best route so far
} Search;

static void free_visits(Jumper *jumper)
{
    free(jumper->visits);
    free(jumper->exit_of);
    jumper->visits = NULL;
    jumper->exit_of = NULL;
    jumper->room = 0;
}

void jumper_free(Jumper *jumper)
{
    free_visits(jumper);
    array_free(&jumper->exits);
    array_free(&jumper->jumps);
    array_free(&jumper->trail);
    queue_free(&jumper->queue);
}

static bool begin(Jumper *jumper, size_t corner_count)
{
    jumper->stamp += STAMP_STEP;
    if (corner_count >= jumper->room || jumper->stamp == 0) {
        free_visits(jumper);
        jumper->visits = memory_zeroed(corner_count + 1, sizeof *jumper->visits);
        jumper->exit_of = memory_alloc(corner_count + 1, sizeof *jumper->exit_of);
        if (!jumper->visits || !jumper->exit_of)
            return false;
        jumper->room = corner_count + 1;
        jumper->stamp = STAMP_STEP;
    }
    jumper->exits.count = 0;
    queue_restart(&jumper->queue, STRAIGHT / 16.0);
    return true;
}

static bool scan_from_end(Jumper *jumper, const Sight *sight, Tile end)
{
    jumper->jumps.count = 0;
    return sight_scan_end(sight, end, &jumper->jumps);
}

static ALWAYS_INLINE bool add_exit(Search *search, uint32_t corner, Exit exit)
{
    Jumper *jumper = search->jumper;
    if (search->map.landmarks->distances)
        bearings_add_exit(&search->bearings, corner, exit.weight);
    if (jumper->visits[corner].mark >= jumper->stamp) {
        Exit *earlier = &jumper->exits.items[jumper->exit_of[corner]];
        if (clearly_less(exit.weight, earlier->weight))
            *earlier = exit;
        return true;
    }
    jumper->visits[corner] = (CornerVisit){INFINITY, NO_CORNER, jumper->stamp | MARK_EXIT};
    jumper->exit_of[corner] = (uint32_t)jumper->exits.count;
    return array_push(&jumper->exits, exit);
}

static double open_jump(const Sight *sight, Tile from, Tile to)
{
    Point a = map_point(sight->board->map, from);
    Point b = map_point(sight->board->map, to);
    return sight->ground * open_distance(sight->board->rules, abs(a.x - b.x), abs(a.y - b.y));
}

// Jumps weigh the same both ways, which leaves each goal's potential to be paid at the end.
CPU_DISPATCHED static bool connect_goals(Search *search, Tile start, const Tiles *goals)
{
    const Sight *sight = search->map.sight;
    double lowest = INFINITY;
    EACH(const Tile, goal, goals)
        lowest = MIN(lowest, weights_potential(sight->weights, *goal));
    bearings_start(&search->bearings, search->map.landmarks);

    EACH(const Tile, goal, goals) {
        double rise = weights_potential(sight->weights, *goal) - lowest;
        if (sight_is_clear(sight, start, *goal)) {
            (void)aim_offer(search->aim, *goal, open_jump(sight, start, *goal) + rise);
            if (sight->ground == 1)
                continue; // no route by corners can be cheaper
        }
        if (!scan_from_end(search->jumper, sight, *goal))
            return false;
        EACH(const Jump, jump, &search->jumper->jumps)
            if (!add_exit(search, jump->corner, (Exit){jump->weight + rise, *goal}))
                return false;
    }
    return true;
}

static ALWAYS_INLINE Point corner_point(JumpMap map, uint32_t corner)
{
    return map.graph->points ? map.graph->points[corner]
                             : map_point(map.sight->board->map, map.sight->corner_tiles[corner]);
}

// A corner with one way on at most. The search passes through it at once, without an estimate or a
// wait in the queue, and again if it later gets there more cheaply.
static ALWAYS_INLINE bool is_bend(JumpMap map, uint32_t corner)
{
    if (map.graph->first)
        return map.graph->first[corner + 1] - map.graph->first[corner] <= 2;
    return __builtin_popcount(map.sight->board->moves[map.sight->corner_tiles[corner]]) <= 2;
}

static ALWAYS_INLINE void relax(Search *search, uint32_t parent, double so_far, const Jump *jump)
{
    Jumper *jumper = search->jumper;
    CornerVisit *visit = &jumper->visits[jump->corner];
    double weight = so_far + jump->weight;
    bool seen = visit->mark >= jumper->stamp;
    if (seen && (weight >= visit->weight || visit->mark & MARK_SETTLED))
        return;
    uint32_t exit_flag = seen ? visit->mark & MARK_EXIT : 0;
    *visit = (CornerVisit){weight, parent, jumper->stamp | exit_flag | jump->heading};

    // So does the start, which may be a closed lock, about which landmarks know nothing.
    if (weight == 0 || is_bend(search->map, jump->corner)) {
        visit->mark |= MARK_BEND;
        queue_push_next(&jumper->queue, jump->corner);
        return;
    }
    double estimate = aim_estimate(search->aim, corner_point(search->map, jump->corner));
    if (search->map.landmarks->distances) {
        double bound = bearings_bound(&search->bearings, jump->corner, MOST_LANDMARKS);
        estimate = MAX(estimate, bound);
    }
    if (weight + estimate < search->aim->cutoff)
        queue_push(&jumper->queue, weight + estimate, jump->corner);
}

// Up to a right angle after a straight jump, and half that after another: any sharper turn could
// be cut short.
static Moves onward_headings(const CornerVisit *visit)
{
    static const Moves AFTER[] = {0xc7, 0x07, 0x1f, 0x1c, 0x7c, 0x70, 0xf1, 0xc1};
    return visit->weight == 0 ? ALL_MOVES : AFTER[visit->mark & MARK_HEADING];
}

static ALWAYS_INLINE bool expand(Search *search, uint32_t corner, const CornerVisit *visit)
{
    const CornerGraph *graph = search->map.graph;
    Jumps *scanned = &search->jumper->jumps;
    Moves onward = onward_headings(visit);
    double so_far = visit->weight;
    const Jump *jumps = graph->jumps.items;
    size_t first = graph->first ? graph->first[corner] : 0;
    size_t end = graph->first ? graph->first[corner + 1] : 0;
    if (!graph->first) {
        const Sight *sight = search->map.sight;
        scanned->count = 0;
        if (!sight_scan_corner(sight, sight->corner_tiles[corner], onward, scanned))
            return false;
        jumps = scanned->items;
        end = scanned->count;
    }
    for (size_t i = first; i < end; i++)
        if (onward >> jumps[i].heading & 1)
            relax(search, corner, so_far, &jumps[i]);
    return true;
}

CPU_DISPATCHED static bool run(Search *search, Tile start)
{
    Jumper *jumper = search->jumper;
    if (!scan_from_end(jumper, search->map.sight, start))
        return false;
    EACH(const Jump, jump, &jumper->jumps)
        relax(search, NO_CORNER, 0, jump);

    uint32_t corner = 0;
    while (queue_pop(&jumper->queue, &corner) && jumper->queue.least < search->aim->cutoff) {
        CornerVisit *visit = &jumper->visits[corner];
        if (visit->mark & MARK_SETTLED)
            continue;
        visit->mark |= visit->mark & MARK_BEND ? 0 : MARK_SETTLED;
        jumper->work++;
        if (visit->mark & MARK_EXIT) {
            const Exit *exit = &jumper->exits.items[jumper->exit_of[corner]];
            if (aim_offer(search->aim, exit->goal, visit->weight + exit->weight))
                search->last_corner = corner;
        }
        if (!expand(search, corner, visit))
            return false;
    }
    return !jumper->queue.failed;
}

static bool trace(const Search *search, Tile start, Path *path)
{
    Jumper *jumper = search->jumper;
    const Sight *sight = search->map.sight;
    jumper->trail.count = 0;
    for (uint32_t at = search->last_corner; at != NO_CORNER; at = jumper->visits[at].parent)
        if (!array_push(&jumper->trail, at))
            return false;
    Point from = map_point(sight->board->map, start);
    while (jumper->trail.count > 0) {
        Point to = corner_point(search->map, jumper->trail.items[--jumper->trail.count]);
        if (!sight_walk(sight, from, to, path))
            return false;
        from = to;
    }
    return sight_walk(sight, from, map_point(sight->board->map, search->aim->goal), path);
}

bool jump_to_goals(Jumper *jumper, JumpMap map, Tile start, const Tiles *goals, Aim *aim,
                   Path *path)
{
    Search search = {.jumper = jumper, .map = map, .aim = aim, .last_corner = NO_CORNER};
    return begin(jumper, map.sight->corners.total) && connect_goals(&search, start, goals) &&
           (jumper->exits.count == 0 || run(&search, start)) &&
           (!aim->goal || trace(&search, start, path));
}

bool jump_from_goal(Jumper *jumper, JumpMap map, Tile goal)
{
    Aim everywhere = {
        .box_count = 1, .boxes = {{.high = {MAX_SIDE, MAX_SIDE}}}, .cutoff = INFINITY};
    map.landmarks = &(Landmarks){0};
    Search search = {.jumper = jumper, .map = map, .aim = &everywhere};
    return begin(jumper, map.sight->corners.total) && run(&search, goal);
}

bool jump_follow(Jumper *jumper, JumpMap map, Tile start, Tile goal, Path *path, bool *found)
{
    const Sight *sight = map.sight;
    double best = sight_is_clear(sight, start, goal) ? open_jump(sight, start, goal) : INFINITY;
    uint32_t corner = NO_CORNER;
    if (!scan_from_end(jumper, sight, start))
        return false;
    EACH(const Jump, jump, &jumper->jumps) {
        const CornerVisit *visit = &jumper->visits[jump->corner];
        if (visit->mark >= jumper->stamp && jump->weight + visit->weight < best) {
            best = jump->weight + visit->weight;
            corner = jump->corner;
        }
    }
    *found = best < INFINITY;
    Point from = map_point(sight->board->map, start);
    for (; corner != NO_CORNER; corner = jumper->visits[corner].parent) {
        if (!sight_walk(sight, from, corner_point(map, corner), path))
            return false;
        from = corner_point(map, corner);
    }
    return !*found || sight_walk(sight, from, map_point(sight->board->map, goal), path);
}
