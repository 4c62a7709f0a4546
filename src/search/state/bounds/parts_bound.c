#include "search/state/bounds/parts_bound.h"

#include "map/atlas.h"
#include "search/goal_set.h"

// Beyond these the rest of a tour counts as no walk at all, which is still a bound.
enum { MOST_KNOWN = 1 << 17, WORK_PER_LOOKUP = 24 };

enum { MOST_PRICE_DOUBLINGS = 32, PRICE_HALVINGS = 4 };

static double count_gains(const SmallTour *tour, Word made)
{
    double gains = 0;
    while (made)
        gains += tour->gains[word_take_lowest(&made)];
    return gains;
}

// The least weight from a stop, or from the end's place, past the essentials that are left; less
// the price of the keys that are gained.
static double finish_tour(SmallTour *tour, Word made, size_t last, uint64_t *spent)
{
    double least = tour->essentials & ~made ? INFINITY : tour->distances[last][tour->count];
    if (least < INFINITY && tour->price == 0)
        return least;
    *spent += WORK_PER_LOOKUP;
    uint32_t number = interner_find(&tour->known, (Pair){made, last});
    if (number != NOT_INTERNED)
        return tour->weights.items[number];
    if (tour->known.count >= MOST_KNOWN)
        return -tour->price * (double)tour->count;
    double held = tour->held + count_gains(tour, made);
    for (size_t next = 0; next < tour->count; next++) {
        bool can_pay = tour->gains[next] >= 0 || held + tour->gains[next] >= 0;
        if (made >> next & 1 || tour->needs[next] & ~made || !can_pay)
            continue;
        double rest = finish_tour(tour, made | (Word)1 << next, next, spent);
        least = MIN(least, tour->distances[last][next] + rest - tour->price * tour->gains[next]);
    }
    if (array_reserve(&tour->weights, 1) &&
        interner_add(&tour->known, (Pair){made, last}) != NOT_INTERNED)
        tour->weights.items[tour->weights.count++] = least;
    return least;
}

// By way of the first so many places.
static void take_shortcuts(SmallTour *tour, size_t places)
{
    for (size_t by = 0; by < places; by++)
        for (size_t a = 0; a <= tour->count; a++)
            for (size_t b = 0; b <= tour->count; b++)
                tour->distances[a][b] =
                    MIN(tour->distances[a][b], tour->distances[a][by] + tour->distances[by][b]);
}

double parts_bound_from(PartsBound *bound, uint32_t node, const Word *inventory, uint64_t *spent)
{
    if (bound->awaits_price)
        return 0;
    double weight = -bound->price * bound->spare;
    size_t here = bound->count;
    Word finished = 0;
    for (size_t number = 0; number < bound->count; number++) {
        SmallTour *part = &bound->parts[number];
        size_t last = part->count;
        Word made = 0;
        for (size_t i = 0; i < part->count; i++) {
            made |= (Word)bits_test(inventory, bound->stops.bits.items[part->stops[i]]) << i;
            if (here == bound->count && stops_made_at(&bound->stops, part->stops[i], node)) {
                here = number;
                last = i;
            }
        }
        weight += finish_tour(part, made, last, spent) - part->price * count_gains(part, made);
        finished |= (Word)(here == number || !(part->essentials & ~made)) << number;
    }
    *spent += 2 * bound->stops.count;
    return here < bound->count ? weight + finish_tour(&bound->gaps, finished, here, spent) : 0;
}

// The candidates, and which of them are in a part so far.
typedef struct {
    PartsBound *bound;
    const TaskGraph *graph;
    const Candidates *candidates;
    bool *is_placed;
    bool *is_behind;
} Partition;

static bool add_stop(Partition *partition, SmallTour *part, size_t number, Name spent)
{
    const Candidate *candidate = &partition->candidates->items[number];
    const Kind *kind = candidate->kind;
    InventoryBits *bits = &partition->bound->stops.bits;
    if (kind->name == spent && kind->feature == KEY)
        part->gains[part->count] = 1;
    else if (kind->name == spent)
        part->gains[part->count] -=
            mechanics_keys_needed(partition->graph->task->walker->mechanics, kind);
    part->essentials |= (Word)candidate->is_essential << part->count;
    part->stops[part->count++] = (uint32_t)bits->count;
    partition->is_placed[number] = true;
    partition->bound->spare -=
        spent == partition->bound->shared && part->gains[part->count - 1] > 0;
    return array_push(bits, candidate->bit);
}

static bool lies_in(const Partition *partition, const Candidate *candidate, Box box)
{
    return box_holds(box,
                     map_point(partition->graph->task->walker->mechanics->map, candidate->tile));
}

// Of the candidates in a box.
static bool add_part(Partition *partition, Name name, Box box, double held)
{
    const Candidates *candidates = partition->candidates;
    const Mechanics *mechanics = partition->graph->task->walker->mechanics;
    size_t own = 0;
    EACH(const Candidate, candidate, candidates)
        own += candidate->kind->name == name && lies_in(partition, candidate, box);
    if (own == 0 || own > MOST_TOUR_STOPS || partition->bound->count == MOST_PARTS)
        return true;
    SmallTour *part = &partition->bound->parts[partition->bound->count++];
    part->held = held;
    bool ok = true;
    for (size_t i = 0; ok && i < candidates->count; i++)
        if (candidates->items[i].kind->name == name &&
            lies_in(partition, &candidates->items[i], box))
            ok = add_stop(partition, part, i, name);
    for (size_t i = 0; ok && i < candidates->count && part->count < MOST_TOUR_STOPS; i++) {
        const Candidate *candidate = &candidates->items[i];
        if (candidate->is_essential && (held == INFINITY || partition->is_behind[i]) &&
            !partition->is_placed[i] && lies_in(partition, candidate, box) &&
            !mechanics->names[candidate->kind->name].is_spent)
            ok = add_stop(partition, part, i, name);
    }
    InventoryBits bits = {partition->bound->stops.bits.items + part->stops[0], part->count};
    return ok && essentials_order(partition->graph, &bits, part->needs);
}

// A name is one part, unless it is the game's only one to be spent, or too large for that.
static bool add_parts(Partition *partition, Name name, bool is_only)
{
    PartsBound *bound = partition->bound;
    const Walker *walker = partition->graph->task->walker;
    const Map *map = walker->mechanics->map;
    size_t own = 0;
    size_t keys = 0;
    bool is_needed = false;
    EACH(const Candidate, candidate, partition->candidates) {
        own += candidate->kind->name == name;
        keys += candidate->kind->name == name && candidate->kind->feature == KEY;
        is_needed |= candidate->kind->name == name && candidate->is_essential;
    }
    if (!is_needed)
        return true;
    if (!atlas_is_game(map->atlas) || bound->shared || (!is_only && own <= MOST_TOUR_STOPS))
        return essentials_behind(partition->graph, partition->candidates, name,
                                 partition->is_behind) &&
               add_part(partition, name, map_box(map), walker_key_count(walker, name));
    bound->shared = name;
    bound->spare = (double)keys + walker_key_count(walker, name);
    EACH(const MapPart, area, &map->atlas->parts)
        if (!add_part(partition, name, area->box, INFINITY))
            return false;
    return true;
}

// Each essential that is left over is a part of its own, while there is room.
static bool list_parts(Partition *partition)
{
    PartsBound *bound = partition->bound;
    const Mechanics *mechanics = partition->graph->task->walker->mechanics;
    size_t spent_names = 0;
    for (Name name = 1; name <= (Name)mechanics->map->name_count; name++)
        spent_names += mechanics->names[name].is_spent;
    for (Name name = 1; name <= (Name)mechanics->map->name_count; name++)
        if (mechanics->names[name].is_spent && bound->count < MOST_PARTS &&
            !add_parts(partition, name, spent_names == 1))
            return false;
    if (bound->count < 2)
        return true;
    for (size_t i = 0; i < partition->candidates->count && bound->count < MOST_PARTS; i++)
        if (partition->candidates->items[i].is_essential && !partition->is_placed[i] &&
            !add_stop(partition, &bound->parts[bound->count++], i, NO_NAME))
            return false;
    return true;
}

static double *depth_of(SmallTour *part, size_t i)
{
    return &part->distances[i][part->count];
}

// A stop's depth is how much farther it is from any stop outside than the nearest of its part. All
// are then made deep enough that going out and in again is no shortcut.
static void find_depths(const Stops *stops, SmallTour *part)
{
    for (size_t i = 0; i < part->count; i++)
        *depth_of(part, i) = INFINITY;
    for (size_t other = 0; other < stops->count; other++) {
        double nearest = INFINITY;
        for (size_t i = 0; i < part->count; i++)
            nearest = MIN(nearest, stops_between(stops, part->stops[i], other));
        bool is_outside = other < part->stops[0] || other >= part->stops[0] + part->count;
        for (size_t i = 0; is_outside && nearest < INFINITY && i < part->count; i++)
            *depth_of(part, i) =
                MIN(*depth_of(part, i), stops_between(stops, part->stops[i], other) - nearest);
    }
    double extra = 0;
    for (size_t a = 0; a < part->count; a++) {
        for (size_t b = 0; b < part->count; b++) {
            double distance = stops_between(stops, part->stops[a], part->stops[b]);
            part->distances[a][b] = distance;
            extra = MAX(extra, (distance - *depth_of(part, a) - *depth_of(part, b)) / 2);
        }
    }
    for (size_t i = 0; i < part->count; i++)
        *depth_of(part, i) += extra;
}

// With `to` the count of parts, to a goal.
static double find_gap(const PartsBound *bound, size_t from, size_t to)
{
    SmallTour *a = &bound->parts[from];
    SmallTour *b = to < bound->count ? &bound->parts[to] : NULL;
    double gap = from == to ? 0 : INFINITY;
    for (size_t i = 0; from != to && i < a->count; i++) {
        for (size_t j = 0; j < (b ? b->count : 1); j++) {
            double way =
                stops_between(&bound->stops, a->stops[i], b ? b->stops[j] : bound->stops.count);
            gap = MIN(gap, way - *depth_of(a, i) - (b ? *depth_of(b, j) : 0));
        }
    }
    return gap;
}

// Where parts overlap, depths are given up until no gap between them is negative. False if that
// fails. The gap to a goal is negative if that lies deep in the part.
static bool measure_parts(PartsBound *bound)
{
    SmallTour *gaps = &bound->gaps;
    for (size_t i = 0; i < bound->stops.count * (bound->stops.count + 1); i++)
        if (bound->stops.between[i] == INFINITY)
            return false;
    for (size_t a = 0; a < bound->count; a++)
        find_depths(&bound->stops, &bound->parts[a]);
    for (size_t a = 0; a < bound->count; a++) {
        SmallTour *part = &bound->parts[a];
        double overlap = 0;
        for (size_t b = 0; b < bound->count; b++)
            overlap = MAX(overlap, -find_gap(bound, a, b));
        for (size_t i = 0; i < part->count; i++)
            part->distances[part->count][i] = *depth_of(part, i) =
                MAX(0, *depth_of(part, i) - overlap);
    }
    gaps->count = bound->count;
    gaps->essentials = ((Word)1 << bound->count) - 1;
    for (size_t a = 0; a < bound->count; a++) {
        for (size_t b = 0; b <= bound->count; b++) {
            gaps->distances[a][b] = gaps->distances[b][a] = find_gap(bound, a, b);
            if (b < bound->count && gaps->distances[a][b] < 0)
                return false;
        }
    }
    for (size_t a = 0; a < bound->count; a++)
        take_shortcuts(&bound->parts[a], bound->parts[a].count + 1);
    take_shortcuts(gaps, gaps->count);
    return true;
}

// Returns the bound at the start, but for the gaps.
static double set_price(PartsBound *bound, double price)
{
    bound->price = price;
    double weight = -price * bound->spare;
    for (SmallTour *part = bound->parts; part < bound->parts + bound->count; part++) {
        if (part->held < INFINITY)
            continue;
        part->price = price;
        interner_clear(&part->known);
        part->weights.count = 0;
        weight += finish_tour(part, 0, part->count, &(uint64_t){0});
    }
    return weight;
}

static bool raise_bound(PartsBound *bound, double offer, double *price, double *best)
{
    double weight = set_price(bound, offer);
    if (!clearly_less(*best, weight))
        return false;
    *price = offer;
    *best = weight;
    return true;
}

// As the price rises the bound rises, and then falls.
void parts_bound_find_price(PartsBound *bound)
{
    bound->awaits_price = false;
    double price = 0;
    double step = STRAIGHT;
    double best = set_price(bound, 0);
    for (int i = 0; i < MOST_PRICE_DOUBLINGS && raise_bound(bound, price + step, &price, &best);
         i++)
        step = price;
    for (int i = 0; i < PRICE_HALVINGS; i++) {
        step /= 2;
        if (!raise_bound(bound, price + step, &price, &best) && price > step)
            (void)raise_bound(bound, price - step, &price, &best);
    }
    (void)set_price(bound, price);
}

bool parts_bound_init(PartsBound *bound, const TaskGraph *graph, const Candidates *candidates)
{
    if (graph->task->walker->mechanics->door_count < 2 || graph->task->goals->count == 0)
        return true;
    Partition partition = {bound, graph, candidates, memory_zeroed(candidates->count, sizeof(bool)),
                           memory_alloc(candidates->count, sizeof(bool))};
    bound->parts = memory_zeroed(MOST_PARTS, sizeof *bound->parts);
    bool ok = partition.is_placed && partition.is_behind && bound->parts &&
              stops_init(&bound->stops, graph) && list_parts(&partition);
    free(partition.is_placed);
    free(partition.is_behind);
    bound->stops.count = bound->stops.bits.count;
    bool is_used = ok && bound->count >= 2 && bound->stops.count <= stops_limit(&bound->stops);
    ok = ok && (!is_used || stops_measure(&bound->stops));
    bound->count = ok && is_used && measure_parts(bound) ? bound->count : 0;
    bound->awaits_price = bound->count > 0 && bound->shared;
    return ok;
}

static void forget_tour(SmallTour *tour)
{
    interner_free(&tour->known);
    free(tour->weights.items);
}

void parts_bound_free(PartsBound *bound)
{
    stops_free(&bound->stops);
    for (size_t i = 0; i < bound->count; i++)
        forget_tour(&bound->parts[i]);
    forget_tour(&bound->gaps);
    free(bound->parts);
}
