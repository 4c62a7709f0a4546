#include "search/state/state_search.h"

enum { WORK_PER_PROGRESS_WORD = 16 };

static const uint64_t MOST_WORK = (uint64_t)STATE_BUDGET * WORK_PER_STATE;
static const uint64_t FIRST_WORK = (uint64_t)STATE_BUDGET * WORK_PER_STATE / 8;

void state_search_free(StateSearch *search)
{
    progress_free(&search->progress);
    interner_free(&search->state_keys);
    free(search->states.items);
    free(search->beam.items);
    queue_free(&search->queue);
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
    size_t fresh = search->progress.all.count - search->paid_progress;
    search->spent += search->task->walker->mechanics->width * (1 + WORK_PER_PROGRESS_WORD * fresh);
    search->paid_progress += fresh;
    uint32_t number =
        interner_add_bytes(&search->state_keys, (uint32_t[]){node, progress}, 2 * sizeof node);
    if (number == NOT_INTERNED)
        return false;
    if (number == search->states.count) {
        search->states.count++;
        search->spent += WORK_PER_STATE;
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
    progress_load(&search->progress, search->state.progress);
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
    interner_clear(&search->state_keys);
    search->states.count = search->beam.count = search->paid_progress = 0;
    search->number = search->best_state = NO_STATE;
    search->state = (State){0};
    return progress_begin(&search->progress, search->task) &&
           state_search_offer(search, search->space->start, 0, 0, 0);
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
static bool search_exactly(StateSearch *search, const Weights *weights, uint64_t most_work,
                           double *bound)
{
    search->spent = 0;
    goal_set_init(&search->best, weights->map, weights->rules, search->task->goals);
    search->best.several &= search->task->orders_ties;
    queue_restart(&search->queue, 0);
    if (!offer_start(search))
        return false;
    uint32_t number = 0;
    while (search->spent <= most_work) {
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

bool state_search_run(StateSearch *search, const StateSpace *space, const RouteTask *task,
                      const Weights *weights, Path *path, TaskOutcome *outcome, Error *error)
{
    search->task = task;
    search->space = space;
    search->in_beam = search->is_guided = false;

    size_t first = path->count;
    double bound = 0;
    if (!search_exactly(search, weights, space->improve ? FIRST_WORK : MOST_WORK, &bound))
        return false;
    if (search->spent > 0 && space->improve) {
        space->improve(space->context);
        if (!search_exactly(search, weights, MOST_WORK, &bound))
            return false;
    }
    bool past_budget = search->spent > 0;
    if (past_budget && !task->approximate)
        return progress_fail_over_budget(&search->progress, STATE_BUDGET, error);
    if (!trace(search, path) || (past_budget && !approximate(search, path, first)))
        return false;
    *outcome = (TaskOutcome){search->best.goal, past_budget, weights_proven_cost(weights, bound)};
    return outcome->end || !past_budget ||
           progress_fail_over_budget(&search->progress, STATE_BUDGET, error);
}
