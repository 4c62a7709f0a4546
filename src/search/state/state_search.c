#include "search/state/state_search.h"

// A state of a dense space takes no hashing, and less memory.
enum { WORK_PER_DENSE_STATE = 40, WORK_PER_PROGRESS_WORD = 16 };

static const uint64_t MOST_WORK = (uint64_t)STATE_BUDGET * WORK_PER_STATE;

static size_t width_of(const StateSearch *search)
{
    return search->task->walker->mechanics->width;
}

static void forget_states(StateSearch *search)
{
    EACH(Progress, progress, &search->progress)
        free(progress->slots);
    interner_clear(&search->progress_keys);
    interner_clear(&search->state_keys);
    search->progress.count = search->states.count = search->beam.count = 0;
    search->loaded = NOT_INTERNED;
}

void state_search_free(StateSearch *search)
{
    forget_states(search);
    walker_free(&search->walker);
    walker_free(&search->next);
    array_free(&search->key);
    array_free(&search->collected);
    interner_free(&search->progress_keys);
    interner_free(&search->state_keys);
    array_free(&search->progress);
    array_free(&search->states);
    array_free(&search->beam);
    queue_free(&search->queue);
}

static uint32_t intern_progress(StateSearch *search, const Walker *walker, uint32_t stage)
{
    const Tiles *vias = search->task->vias;
    while (stage < vias->count && vias->items[stage] == walker->at)
        stage++;
    size_t width = width_of(search);
    memcpy(search->key.items, walker->inventory, width * sizeof(Word));
    search->key.items[width] = stage;
    if (!array_reserve(&search->progress, 1))
        return NOT_INTERNED;
    uint32_t number =
        interner_add_bytes(&search->progress_keys, search->key.items, (width + 1) * sizeof(Word));
    search->spent += width;
    if (number != search->progress.count)
        return number;

    Progress progress = {stage, stage == vias->count, {NAN, NAN}};
    for (size_t i = 0; i < width; i++)
        progress.is_done &= !(search->collected.items[i] & ~walker->inventory[i]);
    size_t dense = search->space->dense_nodes;
    progress.slots = dense ? memory_zeroed(dense, sizeof *progress.slots) : NULL;
    search->progress.items[search->progress.count++] = progress;
    search->spent += WORK_PER_PROGRESS_WORD * width + dense;
    return dense && !progress.slots ? NOT_INTERNED : number;
}

uint32_t state_search_enter(StateSearch *search, Tile to, Direction step)
{
    Walker *next = &search->next;
    if (!walker_copy(next, &search->walker))
        return NOT_INTERNED;
    if (step == USE || search->task->ignores_doors) {
        walker_start(next, to);
    } else {
        next->at = map_step(next->mechanics->map, to, opposite(step));
        walker_step(next, step);
    }
    return intern_progress(search, next, search->progress.items[search->state.progress].stage);
}

// The state's number, which is the old count if it is new.
static uint32_t intern_state(StateSearch *search, uint32_t node, uint32_t progress)
{
    uint32_t *slots = search->progress.items[progress].slots;
    if (!slots)
        return interner_add_bytes(&search->state_keys, (uint32_t[]){node, progress},
                                  2 * sizeof node);
    if (!slots[node])
        slots[node] = (uint32_t)search->states.count + 1;
    return slots[node] - 1;
}

// An estimate can fall faster than the walk grows, so a settled state is opened again if a cheaper
// way to it turns up.
bool state_search_offer(StateSearch *search, uint32_t node, uint32_t progress, double weight,
                        uint32_t tag)
{
    if (progress == NOT_INTERNED || !array_reserve(&search->states, 1))
        return false;
    const StateSpace *space = search->space;
    weight += search->state.weight;
    uint32_t number = intern_state(search, node, progress);
    if (number == NOT_INTERNED)
        return false;
    if (number == search->states.count) {
        search->states.count++;
        search->spent += space->dense_nodes ? WORK_PER_DENSE_STATE : WORK_PER_STATE;
    } else if (!clearly_less(weight, search->states.items[number].weight)) {
        return true;
    }
    search->states.items[number] = (State){weight, search->number, node, progress, tag & INT32_MAX};

    double total = weight + space->estimate(space->context, search, node, progress);
    if (total >= search->best.cutoff)
        return true;
    if (search->in_beam)
        return array_push(&search->beam, (BeamEntry){total, number});
    queue_push(&search->queue, total, number);
    return true;
}

void state_search_arrive(StateSearch *search, Tile goal, double weight, uint32_t tag)
{
    if (goal_set_offer(&search->best, goal, search->state.weight + weight)) {
        search->best_state = search->number;
        search->best_tag = tag;
    }
}

static void take_in_hand(StateSearch *search, uint32_t number)
{
    search->number = number;
    search->state = search->states.items[number];
    if (search->loaded != search->state.progress)
        memcpy(search->walker.inventory, state_search_inventory(search, search->state.progress),
               width_of(search) * sizeof(Word));
    search->loaded = search->state.progress;
}

static bool expand(StateSearch *search, uint32_t number)
{
    if (search->states.items[number].settled)
        return true;
    search->states.items[number].settled = true;
    search->work++;
    take_in_hand(search, number);
    return search->space->expand(search->space->context, search);
}

static bool offer_start(StateSearch *search)
{
    forget_states(search);
    search->number = search->best_state = NO_STATE;
    search->state = (State){0};
    return state_search_offer(search, search->space->start,
                              intern_progress(search, search->task->walker, 0), 0, 0);
}

static bool trace(StateSearch *search, Path *path)
{
    const StateSpace *space = search->space;
    // Turning the chain of parents round lets it be walked from the start.
    uint32_t next = NO_STATE;
    for (uint32_t at = search->best_state; at != NO_STATE;) {
        uint32_t parent = search->states.items[at].parent;
        search->states.items[at].parent = next;
        next = at;
        at = parent;
    }
    while (next != NO_STATE) {
        take_in_hand(search, next);
        next = search->state.parent;
        if (!space->trace(space->context, search,
                          next == NO_STATE ? NULL : &search->states.items[next], path))
            return false;
    }
    return true;
}

// Stops with the best route, with none, or past the budget. `bound` is what no route can beat.
static bool search_exactly(StateSearch *search, double *bound)
{
    queue_restart(&search->queue, search->space->dense_nodes ? STRAIGHT / 64.0 : 0);
    if (!offer_start(search))
        return false;
    uint32_t number = 0;
    while (search->spent <= MOST_WORK) {
        if (!queue_pop(&search->queue, &number) || search->queue.least >= search->best.cutoff) {
            search->spent = 0;
            break;
        }
        *bound = MAX(*bound, search->queue.least);
        if (!expand(search, number))
            return false;
    }
    return !search->queue.failed;
}

static int beam_order(const void *a, const void *b)
{
    const BeamEntry *p = a;
    const BeamEntry *q = b;
    return p->estimate != q->estimate ? (p->estimate < q->estimate ? -1 : 1)
                                      : tile_order(&p->state, &q->state);
}

// Goes on from only the most promising states of each depth.
static bool search_beam(StateSearch *search, uint64_t most_work)
{
    if (!offer_start(search))
        return false;
    while (search->beam.count > 0 && search->spent <= most_work) {
        array_sort(&search->beam, beam_order);
        size_t kept = search->beam.count = MIN(search->beam.count, search->beam_width);
        for (size_t i = 0; i < kept; i++)
            if (!expand(search, search->beam.items[i].state))
                return false;
        search->beam.count -= kept;
        memmove(search->beam.items, search->beam.items + kept,
                search->beam.count * sizeof(BeamEntry));
    }
    return true;
}

// Wider and wider beams, each of which has to beat the route in `path` so far.
static bool approximate(StateSearch *search, Path *path, size_t first)
{
    enum { MOST_BEAMS = 18 };
    search->in_beam = true;
    search->spent = 0;
    for (size_t round = 0; round < MOST_BEAMS; round++) {
        search->is_guided = round % 2 == 0;
        search->beam_width = (size_t)1 << (round / 2 * 2);
        uint64_t most_work = search->best.goal ? MOST_WORK / 2 : 2 * MOST_WORK;
        if (search->spent * 2 > most_work)
            break;
        if (!search_beam(search, most_work))
            return false;
        if (search->best_state == NO_STATE)
            continue;
        path->count = first;
        if (!trace(search, path))
            return false;
    }
    return true;
}

static bool begin(StateSearch *search, const StateSpace *space, const RouteTask *task)
{
    const Mechanics *mechanics = task->walker->mechanics;
    search->task = task;
    search->space = space;
    search->spent = 0;
    search->in_beam = search->is_guided = false;
    goal_set_init(&search->best, mechanics->map, mechanics->rules, task->goals);
    search->best.several &= task->orders_ties;
    if (!walker_copy(&search->walker, task->walker) ||
        !array_reserve(&search->key, mechanics->width + 1) ||
        !array_reserve(&search->collected, mechanics->width))
        return false;
    memset(search->collected.items, 0, mechanics->width * sizeof(Word));
    for (size_t i = 0; task->collects && i < mechanics->tracked_keys.count; i++)
        if (task_collects(task, map_kind(mechanics->map, mechanics->tracked_keys.items[i])->name))
            bits_set(search->collected.items, mechanics->first_key_bit + i);
    return true;
}

static bool fail_past_budget(const RouteTask *task, Error *error)
{
    return fail(error, ERROR_BUDGET,
                "the search over keys, doors and switches is past its limit of %d states; %s"
                "hold some keys from the start with " SETTING_HELD_KEYS
                ", or let several locks share a name",
                STATE_BUDGET,
                task->approximate ? ""
                                  : "add " SETTING_APPROXIMATE
                                    " for a route that may not be the cheapest, ");
}

bool state_search_run(StateSearch *search, const StateSpace *space, const RouteTask *task,
                      const Weights *weights, Path *path, TaskOutcome *outcome, Error *error)
{
    size_t first = path->count;
    double bound = 0;
    if (!begin(search, space, task) || !search_exactly(search, &bound))
        return false;
    bool past_budget = search->spent > 0;
    if (past_budget && !task->approximate)
        return fail_past_budget(task, error);
    if (!trace(search, path))
        return false;
    if (past_budget && !space->dense_nodes && !approximate(search, path, first))
        return false;
    // Weights are within a few parts in 10^8 of true costs, and the bound has to be a proof.
    *outcome = (TaskOutcome){search->best.goal, past_budget,
                             bound / STRAIGHT * weights->cheapest * (1 - 1e-7)};
    forget_states(search);
    return outcome->end || !past_budget || fail_past_budget(task, error);
}
