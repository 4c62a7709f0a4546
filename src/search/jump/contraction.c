#include "search/jump/contraction.h"

// A round that removes less than this share of the corners raises the limit on neighbours.
enum { SLOW_ROUND = 24 };

// Makes `arc_to` say which arc joins `corner` to each of its neighbours, or clears that again.
static void look_from(Contraction *contraction, uint32_t corner, bool clear)
{
    const Neighbour *list = contraction_neighbours(contraction, corner);
    for (uint32_t i = 0, count = contraction->lists[corner].count; i < count; i++)
        contraction->arc_to[list[i].corner] = clear ? NO_ARC : list[i].arc;
}

static ALWAYS_INLINE bool add_neighbour(Contraction *contraction, uint32_t corner, Neighbour added)
{
    NeighbourList *list = &contraction->lists[corner];
    if (list->count == list->room) {
        list->room = 2 * list->room + 2;
        if (!array_reserve(&contraction->neighbours, list->room))
            return false;
        memcpy(contraction->neighbours.items + contraction->neighbours.count,
               contraction_neighbours(contraction, corner), list->count * sizeof added);
        list->first = (uint32_t)contraction->neighbours.count;
        contraction->neighbours.count += list->room;
    }
    contraction_neighbours(contraction, corner)[list->count++] = added;
    return true;
}

// Adds the arc unless one as cheap joins its ends. `arc_to` is looking from its first end.
static ALWAYS_INLINE bool offer_arc(Contraction *contraction, HierarchyArc arc, uint64_t weight)
{
    uint32_t number = contraction->arc_to[arc.ends[1]];
    if (number != NO_ARC) {
        if (weight < contraction->weights.items[number]) {
            contraction->weights.items[number] = weight;
            contraction->arcs->items[number] = arc;
        }
        return true;
    }
    number = contraction->arc_to[arc.ends[1]] = (uint32_t)contraction->arcs->count;
    if (!array_push(contraction->arcs, arc) || !array_push(&contraction->weights, weight))
        return false;
    return add_neighbour(contraction, arc.ends[0], (Neighbour){arc.ends[1], number}) &&
           add_neighbour(contraction, arc.ends[1], (Neighbour){arc.ends[0], number});
}

// Each jump is in the graph once from either end.
static bool add_jumps(Contraction *contraction, const CornerGraph *graph, uint32_t count)
{
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t room = graph->corners[corner + 1].first - graph->corners[corner].first + 1;
        contraction->lists[corner] =
            (NeighbourList){graph->corners[corner].first + corner, 0, room};
    }
    contraction->neighbours.count = (size_t)graph->corners[count].first + count;
    for (uint32_t corner = 0; corner < count; corner++) {
        for (uint32_t i = graph->corners[corner].first; i < graph->corners[corner + 1].first; i++) {
            const Jump *jump = &graph->jumps[i];
            if (jump->corner > corner &&
                !offer_arc(contraction, (HierarchyArc){{corner, jump->corner}, {i, NO_ARC}},
                           (uint64_t)jump->weight))
                return false;
        }
        look_from(contraction, corner, true);
    }
    return true;
}

static bool remove_corner(Contraction *contraction, uint32_t corner, uint32_t round)
{
    uint32_t count = contraction->lists[corner].count;
    for (uint32_t i = 0; i < count; i++) {
        Neighbour near = contraction_neighbours(contraction, corner)[i];
        NeighbourList *list = &contraction->lists[near.corner];
        Neighbour *theirs = contraction_neighbours(contraction, near.corner);
        while (theirs->corner != corner)
            theirs++;
        *theirs = contraction_neighbours(contraction, near.corner)[--list->count];
        list->touched_in = round;
        if (i + 1 == count)
            break;

        look_from(contraction, near.corner, false);
        for (uint32_t j = i + 1; j < count; j++) {
            Neighbour far = contraction_neighbours(contraction, corner)[j];
            const uint64_t *weights = contraction->weights.items;
            if (!offer_arc(contraction,
                           (HierarchyArc){{near.corner, far.corner}, {near.arc, far.arc}},
                           weights[near.arc] + weights[far.arc]))
                return false;
        }
        look_from(contraction, near.corner, true);
        contraction->work += list->count;
    }
    return true;
}

// A guess. Removing a corner joins its neighbours in pairs, and the more they are, the faster that
// adds to the neighbours of the rest.
static double work_left(uint32_t corners, double neighbours)
{
    double each = neighbours / corners;
    double if_all_joined = (double)corners * corners * corners / 3;
    return MIN(corners * each * each * MAX(1, each / 3), if_all_joined);
}

// No round removes two neighbours, which keeps the tree low: a chain halves each time.
static bool remove_corners(Contraction *contraction, uint32_t count, double budget)
{
    uint32_t *order = contraction->order;
    double limit = 2;
    for (uint32_t round = 1; contraction->removed < count; round++) {
        uint32_t left = count - contraction->removed;
        double degrees = 0;
        for (uint32_t i = contraction->removed; i < count; i++)
            degrees += contraction->lists[order[i]].count;
        if (contraction->work + work_left(left, degrees) > budget)
            return true;
        for (uint32_t i = contraction->removed; i < count; i++) {
            uint32_t corner = order[i];
            const NeighbourList *list = &contraction->lists[corner];
            if (list->count > limit || list->touched_in == round)
                continue;
            if (!remove_corner(contraction, corner, round))
                return false;
            order[i] = order[contraction->removed];
            order[contraction->removed++] = corner;
        }
        if ((double)(left - (count - contraction->removed)) * MAX(SLOW_ROUND, 2 * limit) < left)
            limit += MAX(1, limit / 8);
    }
    return true;
}

bool contraction_run(Contraction *contraction, const CornerGraph *graph, const JumpGrid *grid,
                     double budget)
{
    uint32_t count = (uint32_t)grid->corner_count;
    double jumps = graph->corners[count].first;
    // Above three jumps a corner, graphs are seldom as sparse as they look.
    if (work_left(count, jumps) * MAX(1, jumps / count / 3) > budget)
        return true;
    contraction->lists = memory_alloc(count, sizeof *contraction->lists);
    contraction->arc_to = memory_alloc(count, sizeof *contraction->arc_to);
    contraction->order = memory_alloc(count, sizeof *contraction->order);
    if (!contraction->lists || !contraction->arc_to || !contraction->order ||
        !array_reserve(&contraction->neighbours, 2 * (size_t)jumps + count))
        return false;
    for (uint32_t corner = 0; corner < count; corner++) {
        contraction->arc_to[corner] = NO_ARC;
        contraction->order[corner] = corner;
    }
    return add_jumps(contraction, graph, count) && remove_corners(contraction, count, budget);
}

void contraction_free(Contraction *contraction)
{
    array_free(&contraction->weights);
    array_free(&contraction->neighbours);
    free(contraction->lists);
    free(contraction->arc_to);
    free(contraction->order);
}
