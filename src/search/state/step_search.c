#include "search/state/step_search.h"

#include "map/atlas.h"

// A state takes 9 bytes. With headings, most are never expanded.
enum { PAGE_SPOTS = 64, MOST_STATES = 1 << 25, MOST_STATES_WITH_HEADINGS = 1 << 26 };

// A state's mark is the step onto it, the heading before that, and two flags.
enum { STEP_MASK = 7, HEADING_SHIFT = 3, HAS_FAR_PARENT = 64, IS_SETTLED = 128 };

// Estimates are rounded down to bands as wide as a turn, within which the search goes depth first.
// A few states are then expanded twice, but it stays where memory is in the cache.
enum { WIDEST_BAND = 2 * STRAIGHT };

#define NO_STATE UINT32_MAX

typedef struct {
    StepSearch *search;
    ProgressSet *progress;
    const RouteTask *task;
    const SearchGrid *grid;
    unsigned heading_bits; // of a state's number
    size_t pages_a_progress;
    double turns[DIRECTION_COUNT][DIRECTION_COUNT];
    double band;
    WalkBound bound;
    GoalSet best;
    uint32_t best_state;

    const Tiles *goals; // that `closest` is nearest to
    Tiles *closest;     // NULL in a search for a route
    int64_t least;      // squared
} StepRun;

typedef struct {
    uint32_t progress;
    Spot spot;
    Direction heading; // NORTH wherever turning is free
} StepState;

void step_search_free(StepSearch *search)
{
    free(search->page_numbers.items);
    free(search->pages.items);
    free(search->weights.items);
    free(search->marks.items);
    interner_free(&search->far_keys);
    free(search->far_parents.items);
    queue_free(&search->queue);
    for (size_t i = 0; i < LENGTH(search->floods); i++)
        tile_search_free(&search->floods[i]);
}

static bool add_page(StepRun *run, StepState state)
{
    StepSearch *search = run->search;
    size_t size = (size_t)PAGE_SPOTS << run->heading_bits;
    if (!array_reserve(&search->weights, size) || !array_reserve(&search->marks, size) ||
        !array_push(&search->pages,
                    (StatePage){state.progress, state.spot / PAGE_SPOTS * PAGE_SPOTS}))
        return false;
    for (size_t i = 0; i < size; i++)
        search->weights.items[search->weights.count++] = INFINITY;
    search->marks.count += size;
    return true;
}

static bool add_page_numbers(StepRun *run)
{
    StepSearch *search = run->search;
    size_t more = run->progress->all.count * run->pages_a_progress - search->page_numbers.count;
    if (!array_reserve(&search->page_numbers, more))
        return false;
    memset(search->page_numbers.items + search->page_numbers.count, 0, more * sizeof(uint32_t));
    search->page_numbers.count += more;
    return true;
}

// NO_STATE when memory is out.
static ALWAYS_INLINE uint32_t number_of(StepRun *run, StepState state)
{
    uint32_t *page = &run->search->page_numbers
                          .items[state.progress * run->pages_a_progress + state.spot / PAGE_SPOTS];
    if (!*page) {
        if (!add_page(run, state))
            return NO_STATE;
        *page = (uint32_t)run->search->pages.count;
    }
    return ((*page - 1) * PAGE_SPOTS + state.spot % PAGE_SPOTS) << run->heading_bits |
           state.heading;
}

static ALWAYS_INLINE StepState state_at(const StepRun *run, uint32_t number)
{
    uint32_t slot = number >> run->heading_bits;
    StatePage page = run->search->pages.items[slot / PAGE_SPOTS];
    return (StepState){page.progress, page.first + slot % PAGE_SPOTS,
                       (Direction)(number - (slot << run->heading_bits))};
}

// Whether some state on the same spot can face this one's way for no more than `weight`.
static ALWAYS_INLINE bool is_beaten(const StepRun *run, uint32_t number, Direction heading,
                                    double weight)
{
    const double *weights = run->search->weights.items + number - heading;
    bool beaten = weights[heading] <= weight;
    for (size_t other = 0; run->heading_bits && other < DIRECTION_COUNT; other++)
        beaten |= weights[other] + run->turns[heading][other] <= weight;
    return beaten;
}

// The moves for which no other state on the same spot is cheaper, with the turn counted in.
static ALWAYS_INLINE Moves best_moves(const StepRun *run, uint32_t number, Direction heading)
{
    const double *weights = run->search->weights.items + number - heading;
    unsigned worse = 0;
    for (size_t other = 0; run->heading_bits && other < DIRECTION_COUNT; other++) {
        if (weights[other] == INFINITY || other == heading)
            continue;
        for (size_t step = 0; step < DIRECTION_COUNT; step++)
            worse |= (unsigned)(weights[other] + run->turns[other][step] <
                                weights[heading] + run->turns[heading][step])
                     << step;
    }
    return (Moves)~worse;
}

static bool note_far_parent(StepSearch *search, uint32_t number, Pair parent)
{
    uint32_t entry = interner_add(&search->far_keys, (Pair){number});
    if (entry == NOT_INTERNED ||
        (entry == search->far_parents.count && !array_push(&search->far_parents, parent)))
        return false;
    search->far_parents.items[entry] = parent;
    search->marks.items[number] = HAS_FAR_PARENT;
    return true;
}

// Only what the task has a use for goes into the inventory, or each key passed would double the
// states. NO_STATE if a door bars the step, or with `failed` set if memory is out.
static uint32_t progress_after(StepRun *run, Tile from, Direction step, Tile to, bool *failed)
{
    ProgressSet *progress = run->progress;
    const RouteTask *task = run->task;
    DoorOutlook doors =
        task->ignores_doors ? DOORS_OPEN : walker_preview(&progress->walker, from, step);
    if (doors == DOORS_BAR)
        return NO_STATE;
    if (doors == DOORS_OPEN && to != progress_next_via(progress) && !task_flips(task, from, to) &&
        !task_wants_from(task, &progress->walker, to))
        return progress->loaded;
    uint32_t next = progress_of(progress, progress_try_step(progress, from, step));
    *failed = next == NOT_INTERNED || !add_page_numbers(run);
    return *failed ? NO_STATE : next;
}

static ALWAYS_INLINE bool offer_step(StepRun *run, uint32_t parent, StepState from, Direction step)
{
    StepSearch *search = run->search;
    const MoveTable *table = run->grid->table;
    const Map *map = table->map;
    Tile tile = spot_tile(table, from.spot);
    bool turns = run->heading_bits && step != USE;
    StepState to = {from.progress, step_target(map, tile, step), turns ? step : from.heading};
    if (map_kind(map, to.spot)->feature != FLOOR || map->east_edges ||
        to.spot == progress_next_via(run->progress)) {
        bool failed = false;
        to.progress = progress_after(run, tile, step, to.spot, &failed);
        if (to.progress == NO_STATE)
            return !failed;
        to.spot = spot_after(table, tile, step);
    }
    uint32_t number = number_of(run, to);
    if (number == NO_STATE)
        return false;
    double weight = search->weights.items[parent] + (turns ? run->turns[from.heading][step] : 0);
    if (weight + STRAIGHT >= search->weights.items[number])
        return true;
    weight += weights_step(run->grid->weights, tile, step);
    // Sums of the same costs in another order may differ in their last digits.
    if (is_beaten(run, number, to.heading, weight * (1 + 1e-11)))
        return true;

    search->weights.items[number] = weight;
    search->marks.items[number] = (uint8_t)(step | from.heading << HEADING_SHIFT);
    weight += walk_bound_from(&run->bound, to.spot, run->progress->all.items[to.progress].stage);
    if (weight < run->best.cutoff)
        queue_push(&search->queue, floor(weight / run->band) * run->band, number);
    return (step != USE && to.progress == from.progress) ||
           note_far_parent(search, number, (Pair){parent, step});
}

// In a game, only the goals in the tile's own map count.
static bool note_if_closest(StepRun *run, Tile tile)
{
    const Map *map = run->grid->table->map;
    Point at = map_point(map, tile);
    EACH(const Tile, goal, run->goals) {
        int64_t distance = squared_distance(at, map_point(map, *goal));
        if (distance > run->least ||
            atlas_part_at(map->atlas, at) != atlas_part_at(map->atlas, map_point(map, *goal)))
            continue;
        run->closest->count *= distance == run->least;
        run->least = distance;
        if (!array_push(run->closest, tile))
            return false;
    }
    return true;
}

static ALWAYS_INLINE bool expand(StepRun *run, uint32_t number)
{
    StepSearch *search = run->search;
    const MoveTable *table = run->grid->table;
    const RouteTask *task = run->task;
    StepState state = state_at(run, number);
    double weight = search->weights.items[number];
    if (search->marks.items[number] & IS_SETTLED)
        return true;
    search->marks.items[number] |= IS_SETTLED;
    search->work++;
    if (state.progress != run->progress->loaded)
        progress_load(run->progress, state.progress);
    Tile tile = spot_tile(table, state.spot);
    if (task->searched)
        bits_set(task->searched, tile);
    bool is_done = progress_loaded(run->progress)->is_done;
    if (is_done && run->closest && !note_if_closest(run, tile))
        return false;
    if (is_done && !run->closest && (task->goals->count == 0 || tiles_contain(task->goals, tile))) {
        run->best_state = goal_set_offer(&run->best, tile, weight) ? number : run->best_state;
        return true;
    }
    for (Moves moves = spot_moves(table, state.spot) & best_moves(run, number, state.heading);
         moves;)
        if (!offer_step(run, number, state, moves_take(&moves) % DIRECTION_COUNT))
            return false;
    return !spot_destination(table, state.spot) || offer_step(run, number, state, USE);
}

// A walker that faces no way yet may set out in any.
static bool offer_start(StepRun *run)
{
    const Walker *walker = run->task->walker;
    StepState start = {0, spot_of_walker(run->grid->table, walker)};
    for (; start.heading < 1U << run->heading_bits; start.heading++) {
        if (run->heading_bits && walker->heading != NO_HEADING && walker->heading != start.heading)
            continue;
        uint32_t number = number_of(run, start);
        if (number == NO_STATE)
            return false;
        run->search->weights.items[number] = 0;
        run->search->marks.items[number] = 0;
        queue_push(&run->search->queue, 0, number);
    }
    return true;
}

static bool begin(StepRun *run)
{
    StepSearch *search = run->search;
    const MoveTable *table = run->grid->table;
    run->heading_bits = table->rules.turn_cost > 0 ? HEADING_SHIFT : 0;
    run->pages_a_progress = spot_count(table) / PAGE_SPOTS + 1;
    for (Direction heading = NORTH; heading <= NORTHWEST; heading++)
        for (Direction step = NORTH; step <= NORTHWEST; step++)
            run->turns[heading][step] =
                STRAIGHT * turn_cost(table->rules, heading, step) / run->grid->weights->cheapest;
    run->band = MAX(1, MIN(run->turns[NORTH][EAST], WIDEST_BAND));
    goal_set_init(&run->best, table->map, table->rules, run->task->goals);
    run->best.several &= run->task->orders_ties;
    search->page_numbers.count = search->pages.count = search->far_parents.count = 0;
    search->weights.count = search->marks.count = 0;
    interner_clear(&search->far_keys);
    queue_restart(&search->queue, STRAIGHT / 64.0);
    return walk_bound_init(&run->bound, run->task, *run->grid, search->floods) &&
           progress_begin(run->progress, run->task) && add_page_numbers(run) && offer_start(run);
}

// `bound` becomes what no route can beat.
CPU_DISPATCHED static bool search_states(StepRun *run, double *bound, Error *error)
{
    StepSearch *search = run->search;
    size_t most = run->heading_bits ? MOST_STATES_WITH_HEADINGS : MOST_STATES;
    for (uint32_t number = 0;
         queue_pop(&search->queue, &number) && search->queue.least < run->best.cutoff;) {
        *bound = search->queue.least;
        size_t size = search->weights.count + search->page_numbers.count +
                      search->far_parents.count * sizeof(Pair);
        if (size > most && run->progress->all.count > 1)
            return progress_fail_over_budget(run->progress, most, error);
        if (!expand(run, number))
            return false;
    }
    return !search->queue.failed;
}

static bool trace(StepRun *run, Path *path)
{
    const StepSearch *search = run->search;
    const MoveTable *table = run->grid->table;
    size_t first = path->count;
    for (uint32_t number = run->best_state; search->weights.items[number] > 0;) {
        uint8_t mark = search->marks.items[number];
        Pair parent = {.narrow = mark & STEP_MASK};
        if (mark & HAS_FAR_PARENT) {
            parent = search->far_parents.items[interner_find(&search->far_keys, (Pair){number})];
        } else {
            StepState state = state_at(run, number);
            state.spot =
                map_step(table->map, spot_tile(table, state.spot), opposite(mark & STEP_MASK));
            state.heading = mark >> HEADING_SHIFT & STEP_MASK;
            parent.wide = number_of(run, state);
        }
        if (!array_push(path, (uint8_t)parent.narrow))
            return false;
        number = (uint32_t)parent.wide;
    }
    path_reverse_from(path, first);
    return true;
}

bool step_search_run(StepSearch *search, ProgressSet *progress, const SearchGrid *grid,
                     const RouteTask *task, Path *path, TaskOutcome *outcome, Error *error)
{
    StepRun run = {search, progress, task, grid};
    double bound = 0;
    bool ok =
        begin(&run) && search_states(&run, &bound, error) && (!run.best.goal || trace(&run, path));
    *outcome =
        (TaskOutcome){ok ? run.best.goal : 0, !ok, weights_proven_cost(grid->weights, bound)};
    walk_bound_free(&run.bound);
    return ok;
}

bool step_search_closest(StepSearch *search, ProgressSet *progress, const SearchGrid *grid,
                         const RouteTask *task, Tiles *closest, Error *error)
{
    RouteTask anywhere = *task;
    anywhere.goals = &(Tiles){0};
    StepRun run = {search, progress, &anywhere, grid, .goals = task->goals, closest, INT64_MAX};
    closest->count = 0;
    bool ok = begin(&run) && search_states(&run, &(double){0}, error);
    walk_bound_free(&run.bound);
    tiles_make_set(closest);
    return ok;
}
