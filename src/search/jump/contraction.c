#include "search/jump/contraction.h"

#include "search/queue.h"

enum { MOST_ARCS = 1 << 28, REVERSED = HEADING_COUNT / 2 };

// A corner's priority is its level, and this much for each taut pair to an arc. Priorities are
// only told apart to within a step.
static const double WEIGHT_OF_PAIRS = 10;
static const double PRIORITY_STEP = 0.5;

typedef struct {
    Contraction *result;
    const CornerGraph *graph;
    const JumpGrid *grid;
    uint32_t count; // of corners
    double *near;   // by corner: its distance from the one being looked from, or INFINITY
    uint64_t work;
    Queue queue;
} Contractor;

static ALWAYS_INLINE void look_from(Contractor *contractor, uint32_t corner, bool clear)
{
    const Neighbour *list = contraction_neighbours(contractor->result, corner);
    for (uint32_t i = 0, count = contractor->result->lists[corner].count; i < count; i++)
        contractor->near[list[i].corner] = clear ? INFINITY : list[i].weight;
}

static ALWAYS_INLINE Neighbour *find_neighbour(const Contraction *result, uint32_t corner,
                                               uint32_t wanted)
{
    Neighbour *neighbour = contraction_neighbours(result, corner);
    while (neighbour->corner != wanted)
        neighbour++;
    return neighbour;
}

static ALWAYS_INLINE bool add_neighbour(Contraction *result, uint32_t corner, Neighbour added)
{
    NeighbourList *list = &result->lists[corner];
    if (list->count == list->room) {
        list->room += list->room / 2 + 4;
        if (!array_reserve(&result->neighbours, list->room))
            return false;
        memcpy(result->neighbours.items + result->neighbours.count,
               contraction_neighbours(result, corner), list->count * sizeof added);
        list->first = (uint32_t)result->neighbours.count;
        result->neighbours.count += list->room;
    }
    contraction_neighbours(result, corner)[list->count++] = added;
    return true;
}

// Joins the corner being looked from to another, in place of any longer arc between them.
static ALWAYS_INLINE bool join(Contractor *contractor, uint32_t corner, Neighbour there)
{
    Contraction *result = contractor->result;
    Neighbour back = {there.weight, corner & (MOST_ARCS - 1), (there.arrives ^ REVERSED) & 15,
                      (there.arc ^ 1U) & (MOST_ARCS - 1), (there.leaves ^ REVERSED) & 15};
    bool is_new = contractor->near[there.corner] == INFINITY;
    contractor->near[there.corner] = there.weight;
    if (is_new)
        return add_neighbour(result, corner, there) && add_neighbour(result, there.corner, back);
    *find_neighbour(result, corner, there.corner) = there;
    *find_neighbour(result, there.corner, corner) = back;
    return true;
}

// Each jump is in the graph once from either end. Two corridors may join the same corners.
static bool add_jumps(Contractor *contractor)
{
    Contraction *result = contractor->result;
    const Corner *corners = contractor->graph->corners;
    for (uint32_t corner = 0; corner < contractor->count; corner++) {
        uint32_t room = corners[corner + 1].first - corners[corner].first;
        result->lists[corner] = (NeighbourList){corners[corner].first, .room = room};
        contractor->near[corner] = INFINITY;
    }
    result->neighbours.count = corners[contractor->count].first;
    for (uint32_t corner = 0; corner < contractor->count; corner++) {
        for (uint32_t i = corners[corner].first; i < corners[corner + 1].first; i++) {
            const Jump *jump = &contractor->graph->jumps[i];
            Neighbour there = {jump->weight, jump->corner & (MOST_ARCS - 1),
                               (unsigned)__builtin_ctz(jump->leaves) & 15, 2 * i & (MOST_ARCS - 1),
                               jump->shape.arrives};
            if (jump->corner > corner && jump->weight < contractor->near[jump->corner] &&
                !join(contractor, corner, there))
                return false;
        }
        look_from(contractor, corner, true);
    }
    return true;
}

// The headings on which a route may leave a corner, if it came along an arc that leaves it so.
static ALWAYS_INLINE Headings taut_with(const Contractor *contractor, uint32_t corner,
                                        Heading leaves)
{
    return contractor->grid->onward[contractor->graph->corners[corner].turns][leaves ^ REVERSED];
}

// Corners go first that would add few shortcuts for their arcs, and that keep the hierarchy low.
static ALWAYS_INLINE double priority(Contractor *contractor, uint32_t corner)
{
    const NeighbourList *list = &contractor->result->lists[corner];
    const Neighbour *neighbours = contraction_neighbours(contractor->result, corner);
    uint32_t by_heading[HEADING_COUNT] = {0};
    Word used = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        by_heading[neighbours[i].leaves]++;
        used |= 1U << neighbours[i].leaves;
    }
    double pairs = 0;
    while (used) {
        Heading one = word_take_lowest(&used);
        for (Word others = taut_with(contractor, corner, one) & used; others;)
            pairs += (double)by_heading[one] * by_heading[word_take_lowest(&others)];
    }
    contractor->work += list->count;
    return list->level + WEIGHT_OF_PAIRS * pairs / (list->count + 1);
}

// Whether the corner being looked from has a way of one or two arcs to this one that is as short.
static ALWAYS_INLINE bool has_witness(Contractor *contractor, uint32_t corner, double weight)
{
    if (contractor->near[corner] <= weight)
        return true;
    const Neighbour *list = contraction_neighbours(contractor->result, corner);
    uint32_t count = contractor->result->lists[corner].count;
    contractor->work += count;
    for (uint32_t i = 0; i < count; i++)
        if (contractor->near[list[i].corner] + list[i].weight <= weight)
            return true;
    return false;
}

// Adds the shortcuts from one neighbour of a removed corner to the later ones.
static ALWAYS_INLINE bool add_shortcuts(Contractor *contractor, uint32_t corner, uint32_t first)
{
    Contraction *result = contractor->result;
    Neighbour from = contraction_neighbours(result, corner)[first];
    Headings taut = taut_with(contractor, corner, from.leaves);
    bool is_looking = false;
    for (uint32_t i = first + 1; i < result->lists[corner].count; i++) {
        Neighbour to = contraction_neighbours(result, corner)[i];
        if (!(taut >> to.leaves & 1))
            continue;
        if (!is_looking)
            look_from(contractor, from.corner, false);
        is_looking = true;
        to.weight += from.weight;
        if (has_witness(contractor, to.corner, to.weight))
            continue;
        size_t number =
            contractor->graph->corners[contractor->count].first + result->shortcuts.count;
        if (!array_push(&result->shortcuts,
                        (Shortcut){{from.arc, to.arc}, corner, (float)to.weight}))
            return false;
        to.arc = 2 * number & (MOST_ARCS - 1);
        to.leaves = (from.arrives ^ REVERSED) & 15;
        if (!join(contractor, from.corner, to))
            return false;
    }
    if (is_looking)
        look_from(contractor, from.corner, true);
    contractor->work += result->lists[from.corner].count;
    return true;
}

static ALWAYS_INLINE bool remove_corner(Contractor *contractor, uint32_t corner)
{
    Contraction *result = contractor->result;
    uint32_t count = result->lists[corner].count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = contraction_neighbours(result, corner)[i].corner;
        NeighbourList *list = &result->lists[other];
        *find_neighbour(result, other, corner) =
            contraction_neighbours(result, other)[--list->count];
        list->level = MAX(list->level, result->lists[corner].level + 1);
    }
    for (uint32_t i = 0; i + 1 < count; i++)
        if (!add_shortcuts(contractor, corner, i))
            return false;
    result->order[result->removed++] = corner;
    return true;
}

// A priority is worked out again only when its corner comes up.
CPU_DISPATCHED static bool remove_corners(Contractor *contractor, double budget)
{
    Queue *queue = &contractor->queue;
    queue_restart_rough(queue, PRIORITY_STEP);
    for (uint32_t corner = contractor->count; corner-- > 0;)
        queue_push(queue, priority(contractor, corner), corner);
    for (uint32_t corner = 0; (double)contractor->work < budget && queue_pop(queue, &corner);) {
        double now = priority(contractor, corner);
        if (now > queue->least + PRIORITY_STEP)
            queue_push(queue, now, corner);
        else if (!remove_corner(contractor, corner))
            return false;
    }
    return !queue->failed;
}

bool contraction_run(Contraction *contraction, const CornerGraph *graph, const JumpGrid *grid,
                     double budget)
{
    uint32_t count = (uint32_t)grid->corner_count;
    size_t jumps = graph->corners[count].first;
    budget = MIN(budget, MOST_ARCS / 4.0); // every arc takes some of it
    if ((double)jumps >= budget)
        return true;
    contraction->lists = memory_alloc(count, sizeof *contraction->lists);
    contraction->order = memory_alloc(count, sizeof *contraction->order);
    Contractor contractor = {contraction, graph, grid, count, memory_alloc(count, sizeof(double))};
    bool ok = contraction->lists && contraction->order && contractor.near &&
              array_reserve(&contraction->neighbours, 2 * jumps + 1) && add_jumps(&contractor) &&
              remove_corners(&contractor, budget);
    free(contractor.near);
    queue_free(&contractor.queue);
    return ok;
}

void contraction_free(Contraction *contraction)
{
    array_free(&contraction->shortcuts);
    array_free(&contraction->neighbours);
    free(contraction->lists);
    free(contraction->order);
}
