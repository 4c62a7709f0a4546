#include "search/tile/tile_search.h"

// A search runs up to this many tiles straight across even ground before it queues one again.
enum { LONGEST_RUN = 8 };

void tile_search_free(TileSearch *search)
{
    free(search->weights);
    free(search->marks);
    free(search->origins);
    search->origins = NULL;
    search->weights = NULL;
    search->marks = NULL;
    search->room = 0;
    queue_free(&search->queue);
    transfers_free(&search->transfers);
}

static bool begin(TileSearch *search, SearchGrid grid, Flow flow)
{
    size_t size = spot_count(grid.table);
    search->grid = grid;
    search->flow = flow;
    if (size > search->room) {
        tile_search_free(search);
        search->weights = memory_alloc(size, sizeof *search->weights);
        search->marks = memory_zeroed(size, sizeof *search->marks);
        if (!search->weights || !search->marks)
            return false;
        search->room = size;
    }
    if (grid.first_source_wins && !search->origins) {
        search->origins = memory_alloc(search->room, sizeof *search->origins);
        if (!search->origins)
            return false;
    }
    if (grid.follows_links && !transfers_find(&search->transfers, grid.table))
        return false;
    search->heeds_portals = grid.follows_links;
    search->aimed = false;
    search->stamp += STAMP_STEP;
    if (search->stamp == 0) {
        memset(search->marks, 0, search->room * sizeof *search->marks);
        search->stamp = STAMP_STEP;
    }
    return true;
}

static void add_source(TileSearch *search, Tile tile)
{
    search->weights[tile] = 0;
    search->marks[tile] = search->stamp;
    if (search->grid.first_source_wins)
        search->origins[tile] = tile;
    queue_push(&search->queue, 0, tile);
}

static ALWAYS_INLINE bool settle_next(TileSearch *search, Tile *tile)
{
    do {
        if (!queue_pop(&search->queue, tile))
            return false;
    } while (search->marks[*tile] & MARK_SETTLED);
    search->marks[*tile] |= MARK_SETTLED;
    search->work++;
    return true;
}

// The estimate of A*. Without one, the search is Dijkstra's.
typedef struct {
    const GoalSet *goal_set;
    const LandmarkBounds *bounds;
    Tile first_goal;
    Tile last_goal;
} Heuristic;

static ALWAYS_INLINE double estimate(const TileSearch *search, Heuristic heuristic, Tile tile)
{
    if (!heuristic.goal_set)
        return 0;
    double least = goal_set_estimate(heuristic.goal_set, map_point(search->grid.table->map, tile));
    if (!heuristic.bounds)
        return least;
    double bound = landmark_bounds_bound(heuristic.bounds, tile, LANDMARK_LANES) -
                   weights_potential(search->grid.weights, tile);
    return MAX(least, bound);
}

static ALWAYS_INLINE Moves moves_into(const MoveTable *table, Tile tile)
{
    Moves moves = 0;
    for (Direction side = NORTH; side <= NORTHWEST; side++)
        if (move_table_allows(table, map_step(table->map, tile, side), opposite(side)))
            moves |= move_of(side);
    return moves;
}

static ALWAYS_INLINE bool improve(TileSearch *search, Tile tile, double weight, Direction arrival)
{
    uint16_t mark = search->marks[tile];
    if (mark >= search->stamp && (weight >= search->weights[tile] || mark & MARK_SETTLED))
        return false;
    search->weights[tile] = weight;
    search->marks[tile] = (uint16_t)(search->stamp | arrival);
    return true;
}

static ALWAYS_INLINE bool improve_from(TileSearch *search, Tile from, Tile tile, double weight,
                                       Direction arrival)
{
    if (!search->grid.first_source_wins)
        return improve(search, tile, weight, arrival);
    if (tile_search_has_seen(search, tile) && !clearly_less(weight, search->weights[tile]) &&
        (clearly_less(search->weights[tile], weight) ||
         search->origins[from] >= search->origins[tile]))
        return false;
    search->weights[tile] = weight;
    search->marks[tile] = (uint16_t)(search->stamp | arrival);
    search->origins[tile] = search->origins[from];
    return true;
}

// Moves `tile` on for as long as there is only one way to go. False if a better route is there.
static ALWAYS_INLINE bool run_on(TileSearch *search, Heuristic heuristic, Tile *tile, Direction way,
                                 double step)
{
    const MoveTable *table = search->grid.table;
    if (even_ground_onward(table->rules, way) != move_of(way))
        return true;
    double weight = search->weights[*tile];
    for (int run = 1; run < LONGEST_RUN && search->grid.even[*tile] &&
                      (*tile < heuristic.first_goal || *tile > heuristic.last_goal);
         run++) {
        *tile = map_step(table->map, *tile, way);
        weight += step;
        search->work++;
        if (!improve(search, *tile, weight, way))
            return false;
    }
    return true;
}

// The weight that the search gives to a move from `tile`; INFINITY if a door bars it.
static ALWAYS_INLINE double weigh_move(const TileSearch *search, Flow flow, Tile tile,
                                       Direction way)
{
    const SearchGrid *grid = &search->grid;
    if (flow == FLOW_SYMMETRIC)
        return (double)(int64_t)weights_symmetric(grid->weights, tile, way);
    if (flow == FLOW_TO_SOURCES) {
        tile = map_step(grid->table->map, tile, way);
        way = opposite(way);
    }
    if (grid->table->passages.count == 0 || is_diagonal(way))
        return weights_ground_step(grid->weights, tile, way);
    if (grid->walker && !step_is_plain(grid->table->map, tile, way) &&
        walker_barred_by(grid->walker, tile, way))
        return INFINITY;
    return weights_step(grid->weights, tile, way);
}

static void offer_spot(TileSearch *search, const GoalSet *goal_set, Spot from, Spot to, double step,
                       Direction way)
{
    if (step < INFINITY && !tile_search_is_settled(search, to) &&
        improve_from(search, from, to, search->weights[from] + step, way))
        queue_push(&search->queue,
                   search->weights[to] +
                       estimate(search, (Heuristic){goal_set}, spot_tile(search->grid.table, to)),
                   to);
}

static void expand_spot(TileSearch *search, Spot spot, Moves allowed, const GoalSet *goal_set)
{
    const MoveTable *table = search->grid.table;
    Tile tile = spot_tile(table, spot);
    for (Moves moves = spot_moves(table, spot) & allowed; moves;) {
        Direction way = moves_take(&moves);
        offer_spot(search, goal_set, spot, spot_after(table, tile, way),
                   weigh_move(search, FLOW_FROM_SOURCES, tile, way), way);
    }
    Tile arrival = search->grid.follows_links ? spot_destination(table, spot) : 0;
    if (arrival)
        offer_spot(search, goal_set, spot, arrival, weights_step(search->grid.weights, tile, USE),
                   USE);
}

static void expand_spot_back(TileSearch *search, Spot spot, Moves allowed)
{
    const MoveTable *table = search->grid.table;
    Tile tile = spot_tile(table, spot);
    for (Moves sides = moves_into(table, tile) & allowed; sides;) {
        Direction side = moves_take(&sides);
        Tile from = map_step(table->map, tile, side);
        if (spot_moves(table, from) && spot_after(table, from, opposite(side)) == spot)
            offer_spot(search, NULL, spot, from, weigh_move(search, FLOW_TO_SOURCES, tile, side),
                       side);
    }
    TransferList transfers = transfers_to(&search->transfers, spot);
    EACH(const Transfer, transfer, &transfers)
        offer_spot(search, NULL, spot, transfer->from,
                   weights_step(search->grid.weights, spot_tile(table, transfer->from), USE), USE);
}

// Whether it is even ground that no USE has to do with.
static ALWAYS_INLINE bool is_clear_of_links(const TileSearch *search, Spot spot, Flow flow)
{
    return spot < search->grid.table->map->size && search->grid.even && search->grid.even[spot] &&
           (flow == FLOW_TO_SOURCES ? !transfers_lead_to(&search->transfers, spot)
                                    : (search->marks[spot] & MARK_DIRECTION) != USE);
}

static ALWAYS_INLINE void expand(TileSearch *search, Tile tile, Moves allowed, Flow flow,
                                 Heuristic heuristic)
{
    if (search->heeds_portals && !is_clear_of_links(search, tile, flow)) {
        if (flow == FLOW_TO_SOURCES)
            expand_spot_back(search, tile, allowed);
        else
            expand_spot(search, tile, allowed, heuristic.goal_set);
        return;
    }
    const MoveTable *table = search->grid.table;
    double so_far = search->weights[tile];
    bool even = search->grid.even && search->grid.even[tile] && so_far > 0;
    Moves moves = even ? even_ground_onward(table->rules, search->marks[tile] & MARK_DIRECTION)
                  : flow == FLOW_TO_SOURCES ? moves_into(table, tile)
                                            : table->moves[tile];
    double ground = even ? weights_ground(search->grid.weights, tile) : 0;
    bool runs = even && (heuristic.goal_set || flow == FLOW_SYMMETRIC);

    for (moves &= allowed; moves;) {
        Direction way =
            moves_take(&moves) % DIRECTION_COUNT; // tells the compiler that it is not USE
        Tile next = map_step(table->map, tile, way);
        if (tile_search_is_settled(search, next))
            continue;
        double step = even ? weights_length(search->grid.weights, way) * ground
                           : weigh_move(search, flow, tile, way);
        if (even && flow == FLOW_SYMMETRIC)
            step = (double)(int64_t)step;
        if (step == INFINITY || !improve_from(search, tile, next, so_far + step, way))
            continue;
        if (!runs || run_on(search, heuristic, &next, way, step))
            queue_push(&search->queue, search->weights[next] + estimate(search, heuristic, next),
                       next);
    }
}

static ALWAYS_INLINE void run_astar(TileSearch *search, const Tiles *goals, GoalSet *goal_set,
                                    const LandmarkBounds *bounds)
{
    Tile first_goal = goals->items[0];
    Tile last_goal = array_last(goals);
    for (Tile tile = 0; settle_next(search, &tile) && search->queue.least < goal_set->cutoff;) {
        if (tile >= first_goal && tile <= last_goal && tiles_contain(goals, tile))
            (void)goal_set_offer(goal_set, tile, search->weights[tile]);
        else
            expand(search, tile, ALL_MOVES, FLOW_FROM_SOURCES,
                   (Heuristic){goal_set, bounds, first_goal, last_goal});
    }
}

CPU_DISPATCHED static void run_astar_with(TileSearch *search, const Landmarks *landmarks,
                                          const Tiles *goals, GoalSet *goal_set)
{
    if (!landmarks->distances) {
        run_astar(search, goals, goal_set, NULL);
        return;
    }
    LandmarkBounds bounds;
    landmark_bounds_start(&bounds, landmarks);
    EACH(const Tile, goal, goals)
        landmark_bounds_add_exit(&bounds, *goal, weights_potential(search->grid.weights, *goal));
    run_astar(search, goals, goal_set, &bounds);
}

static bool begin_astar(TileSearch *search, SearchGrid grid, const Tiles *sources)
{
    if (!begin(search, grid, FLOW_FROM_SOURCES))
        return false;
    // The ring should span the most that one step can add to an estimate, within reason.
    double span = 2 * DIAGONAL * MIN(grid.weights->highest_ground, 32);
    queue_restart(&search->queue, grid.even ? span / QUEUE_BUCKETS : 0);
    EACH(const Tile, source, sources)
        add_source(search, *source);
    return true;
}

bool tile_search_to_goals(TileSearch *search, SearchGrid grid, const Landmarks *landmarks,
                          Tile start, const Tiles *goals, GoalSet *goal_set)
{
    if (!begin_astar(search, grid, &(Tiles){&start, 1, 1}))
        return false;
    run_astar_with(search, landmarks, goals, goal_set);
    return !search->queue.failed;
}

bool tile_search_walk(TileSearch *search, SearchGrid grid, Spot start, const Tiles *goals,
                      WalkEnd ending, Path *path, Tile *end)
{
    const MoveTable *table = grid.table;
    grid.follows_links = ending == WALK_BY_LINKS;
    if (!begin_astar(search, grid, &(Tiles){&start, 1, 1}))
        return false;
    search->heeds_portals = true;
    GoalSet best;
    goal_set_init(&best, table->map, table->rules, goals);
    Heuristic heuristic = {grid.follows_links ? NULL : &best, NULL, goals->items[0],
                           array_last(goals)};
    Spot last = start;
    for (Spot spot = 0; settle_next(search, &spot) && search->queue.least < best.cutoff;) {
        Tile tile = spot_tile(table, spot);
        if (tile >= heuristic.first_goal && tile <= heuristic.last_goal &&
            tiles_contain(goals, tile) && (ending != WALK_TO_USE || spot_destination(table, spot)))
            last = goal_set_offer(&best, tile, search->weights[spot]) ? spot : last;
        else
            expand(search, spot, ALL_MOVES, FLOW_FROM_SOURCES, heuristic);
    }
    *end = best.goal;
    return !search->queue.failed && tile_search_trace(search, last, path);
}

bool tile_search_start(TileSearch *search, SearchGrid grid, Flow flow, const Spot *sources,
                       size_t count)
{
    if (!begin(search, grid, flow))
        return false;
    queue_restart_rough(&search->queue, STRAIGHT - (flow == FLOW_SYMMETRIC ? 2 : 1));
    for (size_t i = 0; i < count; i++)
        add_source(search, sources[i]);
    for (size_t i = 0; grid.follows_links && flow == FLOW_TO_SOURCES && i < count; i++)
        add_source(search, spot_in_portal(grid.table, sources[i]));
    return !search->queue.failed;
}

bool tile_search_start_towards(TileSearch *search, SearchGrid grid, const Tiles *sources, Tile tile)
{
    if (grid.follows_links) // which could beat any estimate
        return tile_search_start(search, grid, FLOW_FROM_SOURCES, sources->items, sources->count);
    if (!begin_astar(search, grid, sources))
        return false;
    goal_set_init(&search->aim, grid.table->map, grid.table->rules, &(Tiles){&tile, 1, 1});
    search->aimed = true;
    return !search->queue.failed;
}

bool tile_search_next(TileSearch *search, Tile *tile)
{
    // Nobody stays in a portal.
    while (settle_next(search, tile)) {
        if (*tile < search->grid.table->map->size)
            return true;
        tile_search_expand(search, *tile, ALL_MOVES);
    }
    return false;
}

void tile_search_expand(TileSearch *search, Tile tile, Moves allowed)
{
    // A constant flow compiles to a tighter loop.
    if (search->flow == FLOW_FROM_SOURCES)
        expand(search, tile, allowed, FLOW_FROM_SOURCES, (Heuristic){0});
    else
        expand(search, tile, allowed, FLOW_TO_SOURCES, (Heuristic){0});
}

CPU_DISPATCHED static void run_dijkstra(TileSearch *search, Spot last, Spot or_last)
{
    for (Tile tile = 0; !tile_search_is_settled(search, last) &&
                        !tile_search_is_settled(search, or_last) && settle_next(search, &tile);) {
        if (search->flow == FLOW_SYMMETRIC)
            expand(search, tile, ALL_MOVES, FLOW_SYMMETRIC, (Heuristic){0});
        else if (search->aimed)
            expand(search, tile, ALL_MOVES, FLOW_FROM_SOURCES,
                   (Heuristic){&search->aim, NULL, 0, UINT32_MAX});
        else
            tile_search_expand(search, tile, ALL_MOVES);
    }
}

bool tile_search_until(TileSearch *search, Tile tile)
{
    run_dijkstra(search, tile, tile);
    return !search->queue.failed;
}

bool tile_search_weigh(TileSearch *search, Tile tile, double *weight)
{
    Spot spots[] = {tile, spot_in_portal(search->grid.table, tile)};
    run_dijkstra(search, spots[0], spots[1]);
    *weight = INFINITY;
    for (size_t i = 0; i < LENGTH(spots); i++)
        if (tile_search_is_settled(search, spots[i]))
            *weight = MIN(*weight, search->weights[spots[i]]);
    return !search->queue.failed;
}

// Of the spots from which USE leads to this tile, the one that the search came by.
static Spot entrance_taken(const TileSearch *search, Tile tile)
{
    Spot best = 0;
    double least = INFINITY;
    TransferList transfers = transfers_to(&search->transfers, tile);
    EACH(const Transfer, transfer, &transfers) {
        if (!tile_search_is_settled(search, transfer->from))
            continue;
        Tile from = spot_tile(search->grid.table, transfer->from);
        double weight =
            search->weights[transfer->from] + weights_step(search->grid.weights, from, USE);
        best = weight < least ? transfer->from : best;
        least = MIN(least, weight);
    }
    return best;
}

bool tile_search_trace(const TileSearch *search, Tile tile, Path *path)
{
    const MoveTable *table = search->grid.table;
    size_t first = path->count;
    bool outward = search->flow == FLOW_FROM_SOURCES;
    while (search->weights[tile] > 0) {
        Direction back = tile_search_way_back(search, tile);
        if (!array_push(path, (uint8_t)(outward ? search->marks[tile] & MARK_DIRECTION : back)))
            return false;
        if (outward && back == USE)
            tile = entrance_taken(search, tile);
        else if (!outward && search->heeds_portals)
            tile = spot_after(table, spot_tile(table, tile), back);
        else
            tile = map_step(table->map, spot_tile(table, tile), back);
    }
    if (outward)
        path_reverse_from(path, first);
    return true;
}

static bool is_walkable(const void *context, uint32_t tile)
{
    return !map_is_wall(((const TileSearch *)context)->grid.table->map, tile);
}

static bool measure(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    TileSearch *search = context;
    if (!tile_search_start(search, search->grid, FLOW_SYMMETRIC, sources, count))
        return false;
    bool finished = tile_search_until(search, 0);
    for (Tile tile = 0; tile < search->room; tile++)
        if (tile_search_has_seen(search, tile))
            distances[tile] = (int32_t)MIN(search->weights[tile], FAR_AWAY);
    return finished;
}

bool tile_landmarks_init(Landmarks *landmarks, SearchGrid grid)
{
    TileSearch search = {.grid = {grid.table, grid.weights, grid.even}};
    LandmarkGraph graph = {grid.table->map->size, &search, is_walkable, measure};
    bool two_way = traits_have(grid.table->traits, TRAIT_REVERSIBLE);
    bool ok = landmarks_init(landmarks, &graph, LANDMARK_LANES, two_way);
    tile_search_free(&search);
    return ok;
}
