#include "search/state/places/pose_search.h"

bool pose_grid_init(PoseGrid *grid, const SearchGrid *tiles)
{
    const MoveTable *table = tiles->table;
    const Weights *weights = tiles->weights;
    bool turns = table->rules.turn_cost > 0;
    *grid = (PoseGrid){table, weights, .even = turns ? NULL : tiles->even, turns ? USE + 1 : 1};
    for (Direction heading = NORTH; heading <= NO_HEADING; heading++)
        for (Direction step = NORTH; step <= USE; step++)
            grid->turns[heading][step] =
                STRAIGHT * turn_cost(table->rules, heading, step) / weights->cheapest;
    return transfers_find(&grid->transfers, table);
}

void pose_search_free(PoseSearch *search)
{
    free(search->visits);
    search->visits = NULL;
    search->room = 0;
    queue_free(&search->queue);
}

static bool begin(PoseSearch *search, const PoseGrid *grid, const Word *places, bool backward)
{
    size_t size = spot_count(grid->table) * grid->headings;
    if (size > search->room || ++search->stamp == 0) {
        free(search->visits);
        search->visits = memory_zeroed(size, sizeof *search->visits);
        search->room = search->visits ? size : 0;
        search->stamp = 1;
    }
    search->grid = grid;
    search->places = places;
    search->backward = backward;
    search->targets = 0;
    queue_restart_rough(&search->queue, STRAIGHT - 1);
    return search->visits != NULL;
}

static ALWAYS_INLINE void relax(PoseSearch *search, Pose pose, PoseVisit arrival)
{
    PoseVisit *visit = &search->visits[pose];
    if (visit->stamp == search->stamp) {
        bool ties = search->backward && !clearly_less(visit->weight, arrival.weight) &&
                    !clearly_less(arrival.weight, visit->weight);
        if (visit->settled ||
            (ties ? arrival.origin >= visit->origin : arrival.weight >= visit->weight))
            return;
    }
    arrival.stamp = search->stamp;
    *visit = arrival;
    queue_push(&search->queue, arrival.weight, pose);
}

static ALWAYS_INLINE bool is_settled(const PoseSearch *search, Pose pose)
{
    return pose_search_visit(search, pose) != NULL;
}

// `here` is NULL for the source.
static ALWAYS_INLINE void step_forward(PoseSearch *search, Pose pose, const PoseVisit *here,
                                       Tile tile, Direction step)
{
    const PoseGrid *grid = search->grid;
    Direction heading = pose_heading(grid, pose);
    Pose next = pose_of(grid, spot_after(grid->table, tile, step), step == USE ? heading : step);
    if (is_settled(search, next) ||
        (!here && step_is_direct(grid->table, search->places, tile, step)))
        return;
    double weight = (here ? here->weight : 0) + pose_step_weight(grid, tile, heading, step);
    relax(search, next,
          (PoseVisit){weight, pose, 0, (uint8_t)step, (here ? here->first : step) & 15, !here});
}

static ALWAYS_INLINE void expand_forward(PoseSearch *search, Pose pose, const PoseVisit *here)
{
    const MoveTable *table = search->grid->table;
    Spot spot = pose_place(search->grid, pose);
    for (Moves moves = spot_moves(table, spot); moves;)
        step_forward(search, pose, here, spot, moves_take(&moves) % DIRECTION_COUNT);
    if (search->grid->transfers.all.count > 0 && spot_destination(table, spot))
        step_forward(search, pose, here, spot_tile(table, spot), USE);
}

static void step_backward(PoseSearch *search, const PoseVisit *here, Pose before, Direction step)
{
    const PoseGrid *grid = search->grid;
    if (is_settled(search, before))
        return;
    double weight = pose_step_weight(grid, spot_tile(grid->table, pose_place(grid, before)),
                                     pose_heading(grid, before), step);
    relax(search, before, (PoseVisit){here->weight + weight, here->origin, 0, (uint8_t)step});
}

static void expand_backward(PoseSearch *search, Pose pose, const PoseVisit *here)
{
    const PoseGrid *grid = search->grid;
    const MoveTable *table = grid->table;
    Spot spot = pose_place(grid, pose);
    Direction heading = pose_heading(grid, pose);
    for (Moves steps = grid->headings > 1 ? move_of(heading) : ALL_MOVES; steps;) {
        Direction step = moves_take(&steps);
        Tile from = map_step(table->map, spot_tile(table, spot), opposite(step));
        if (!(spot_moves(table, from) & move_of(step)) || spot_after(table, from, step) != spot)
            continue;
        for (uint32_t i = 0; i < grid->headings; i++)
            step_backward(search, here, pose_of(grid, from, (Direction)i), step);
    }
    TransferList transfers = transfers_to(&grid->transfers, spot);
    EACH(const Transfer, transfer, &transfers)
        step_backward(search, here, pose_of(grid, transfer->from, heading), USE);
}

// Pruning could lose a tie between targets, or a link that leads here.
static ALWAYS_INLINE bool is_even(const PoseSearch *search, Spot spot, const PoseVisit *here)
{
    const PoseGrid *grid = search->grid;
    return grid->even && spot < grid->table->map->size && grid->even[spot] && here->step != USE &&
           search->targets < 2 && !(search->backward && transfers_lead_to(&grid->transfers, spot));
}

// On even ground a step weighs the same both ways, and most directions are served by other tiles.
static ALWAYS_INLINE void expand_evenly(PoseSearch *search, Tile tile, const PoseVisit *here)
{
    const MoveTable *table = search->grid->table;
    int turn = search->backward ? 4 : 0;
    double ground = weights_ground(search->grid->weights, tile);
    for (Moves moves = even_ground_onward(table->rules, turned(here->step, turn)); moves;) {
        Direction way = moves_take(&moves);
        relax(search, map_step(table->map, tile, way),
              (PoseVisit){here->weight + weights_length(search->grid->weights, way) * ground,
                          search->backward ? here->origin : tile, 0, (uint8_t)turned(way, turn),
                          here->first});
    }
}

bool pose_search_from(PoseSearch *search, const PoseGrid *grid, const Word *places, Pose source)
{
    if (!begin(search, grid, places, false))
        return false;
    expand_forward(search, source, NULL);
    return true;
}

bool pose_search_to(PoseSearch *search, const PoseGrid *grid, const Word *places)
{
    return begin(search, grid, places, true);
}

void pose_search_add_target(PoseSearch *search, Pose target)
{
    search->targets++;
    Tile tile = spot_tile(search->grid->table, pose_place(search->grid, target));
    relax(search, target, (PoseVisit){0, tile, .step = USE});
}

bool pose_search_next(PoseSearch *search, Tile also, Pose *pose)
{
    while (queue_pop(&search->queue, pose)) {
        PoseVisit *visit = &search->visits[*pose];
        if (visit->settled)
            continue;
        visit->settled = true;
        search->work++;
        Spot spot = pose_place(search->grid, *pose);
        if (bits_test(search->places, spot))
            return true;
        if (is_even(search, spot, visit))
            expand_evenly(search, spot, visit);
        else if (search->backward)
            expand_backward(search, *pose, visit);
        else
            expand_forward(search, *pose, visit);
        if (also && spot_tile(search->grid->table, spot) == also)
            return true;
    }
    return false;
}

bool pose_search_trace(const PoseSearch *search, Pose pose, Path *path)
{
    size_t first = path->count;
    for (bool more = true; more;) {
        const PoseVisit *visit = &search->visits[pose];
        if (!array_push(path, visit->step))
            return false;
        pose = visit->origin;
        more = !visit->is_first;
    }
    path_reverse_from(path, first);
    return true;
}
