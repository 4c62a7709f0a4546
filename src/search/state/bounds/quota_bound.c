#include "search/state/bounds/quota_bound.h"

enum { MOST_KEYS = 255, MOST_RECALLS = 5, FORBIDDEN = UINT8_MAX };
enum { MOST_ROUNDS = 60, WORK_A_ROUND = 1 << 22, MOST_WORK = 1 << 28 };

// What a task must take of one name.
typedef struct {
    Name name;
    size_t keys;   // that it can take
    uint32_t held; // at once, at some door
    size_t spent;  // on the essential doors
    size_t to_take;
} Quota;

static bool find_quota(const TaskGraph *graph, const Candidates *candidates, Quota *quota)
{
    const Walker *walker = graph->task->walker;
    size_t essential_keys = 0;
    if (task_collects(graph->task, quota->name))
        return true;
    EACH(const Candidate, candidate, candidates) {
        const Kind *kind = candidate->kind;
        quota->keys += kind->name == quota->name && kind->feature == KEY;
        if (kind->name == quota->name && candidate->is_essential && kind->feature == KEY)
            essential_keys++;
        else if (kind->name == quota->name && candidate->is_essential)
            quota->spent += mechanics_keys_needed(walker->mechanics, kind);
    }
    if (quota->keys == essential_keys || quota->keys > MOST_KEYS)
        return true;
    if (!essentials_most_held(graph, quota->name, &quota->held))
        return false;
    size_t needed = MAX(quota->held, quota->spent);
    needed -= MIN(needed, walker_key_count(walker, quota->name));
    quota->to_take = needed > essential_keys && needed < quota->keys ? needed : 0;
    return true;
}

// Whether the last key of the quota may be for a door on this arc.
static bool meets_last_door(const TaskGraph *graph, const Arc *arc, const Quota *quota)
{
    const Mechanics *mechanics = graph->task->walker->mechanics;
    const Map *map = mechanics->map;
    Tile from = 0;
    if (!task_graph_meets_door(graph, arc, &from))
        return false;
    const Kind *chains[] = {step_edge(map, from, arc->last), step_entry(map, from, arc->last)};
    for (size_t i = 0; i < LENGTH(chains); i++)
        EACH_KIND(door, map, chains[i])
            if (door->feature == LOCK && door->name == quota->name &&
                (door->spends || mechanics_keys_needed(mechanics, door) >= quota->held))
                return true;
    return false;
}

// `to_goal` and `by_door` are scratch, by node.
static bool measure_exits(QuotaBound *bound, const Quota *quota, double *to_goal, double *by_door)
{
    const TaskGraph *graph = bound->keys.graph;
    for (uint32_t node = 0; node < graph->count; node++) {
        to_goal[node] = graph->task->goals->count ? graph->nodes[node].exit_weight : 0;
        by_door[node] = INFINITY;
    }
    if (!stops_spread(&bound->keys, to_goal))
        return false;
    EACH(const Arc, arc, &graph->arcs)
        if (meets_last_door(graph, arc, quota))
            by_door[arc->to] = to_goal[arc->to];
    if (!stops_spread(&bound->keys, by_door))
        return false;
    for (size_t key = 0; key < bound->keys.count; key++) {
        bound->exits[key] = INFINITY;
        for (uint32_t node = 0; node < graph->count; node++)
            if (stops_made_at(&bound->keys, key, node))
                bound->exits[key] = MIN(bound->exits[key], by_door[node]);
    }
    return true;
}

static const uint8_t *nearest_to(const QuotaBound *bound, size_t key)
{
    return bound->nearest + key * MOST_RECALLS;
}

static void list_nearest(QuotaBound *bound, size_t key)
{
    uint8_t *nearest = bound->nearest + key * MOST_RECALLS;
    for (size_t listed = 0; listed < bound->recalls; listed++) {
        size_t best = key;
        for (size_t other = 0; other < bound->keys.count; other++)
            if (other != key && !memchr(nearest, (int)other, listed) &&
                (best == key ||
                 stops_between(&bound->keys, key, other) < stops_between(&bound->keys, key, best)))
                best = other;
        nearest[listed] = (uint8_t)best;
    }
}

static bool knows_taken(const QuotaBound *bound, size_t key, size_t memory, size_t other)
{
    const uint8_t *slot = memchr(nearest_to(bound, key), (int)other, bound->recalls);
    return other == key || (slot && memory >> (slot - nearest_to(bound, key)) & 1);
}

static void list_memories(QuotaBound *bound)
{
    size_t count = bound->keys.count;
    for (size_t key = 0; key < count; key++)
        list_nearest(bound, key);
    for (size_t cell = 0; cell < count << bound->recalls; cell++) {
        size_t key = cell >> bound->recalls;
        for (size_t next = 0; next < count; next++) {
            unsigned memory = 0;
            for (size_t i = 0; i < bound->recalls; i++)
                memory |= (unsigned)knows_taken(bound, key, cell, nearest_to(bound, next)[i]) << i;
            bound->recalled[cell * count + next] =
                knows_taken(bound, key, cell, next) ? FORBIDDEN : (uint8_t)memory;
        }
    }
}

// A cell is a key and a memory. This is what is left on coming to one, its penalty too.
static double *cells_for(const QuotaBound *bound, size_t more)
{
    return bound->table + (more * bound->keys.count << bound->recalls);
}

static ALWAYS_INLINE double go_on(const QuotaBound *bound, size_t cell, size_t more, size_t *best)
{
    size_t count = bound->keys.count;
    const uint8_t *memories = bound->recalled + cell * count;
    const double *walks = bound->keys.between + (cell >> bound->recalls) * (count + 1);
    const double *after = cells_for(bound, more - 1);
    double least = INFINITY;
    for (size_t next = 0; next < count; next++) {
        size_t there = next << bound->recalls | memories[next];
        if (memories[next] != FORBIDDEN && walks[next] + after[there] < least) {
            least = walks[next] + after[there];
            *best = there;
        }
    }
    return least;
}

static void fill_table(QuotaBound *bound)
{
    for (size_t more = 0; more < bound->quota; more++) {
        for (size_t cell = 0; cell < bound->keys.count << bound->recalls; cell++) {
            size_t key = cell >> bound->recalls;
            cells_for(bound, more)[cell] =
                bound->penalties[key] +
                (more ? go_on(bound, cell, more, &(size_t){0}) : bound->exits[key]);
        }
    }
}

// `first` becomes the cell to which the cheapest walk goes.
static double set_out(const QuotaBound *bound, uint32_t node, const Word *inventory, size_t *first)
{
    const uint32_t *bits = bound->keys.bits.items;
    size_t taken = 0;
    for (size_t key = 0; key < bound->keys.count; key++)
        taken += bits_test(inventory, bits[key]);
    if (taken >= bound->quota)
        return 0;
    const double *row = stops_row(&bound->keys, node);
    const double *cells = cells_for(bound, bound->quota - taken - 1);
    double least = INFINITY;
    double penalties = 0;
    for (size_t key = 0; key < bound->keys.count; key++) {
        if (bits_test(inventory, bits[key]))
            continue;
        size_t cell = key << bound->recalls;
        for (size_t i = 0; i < bound->recalls; i++)
            cell |= (size_t)bits_test(inventory, bits[nearest_to(bound, key)[i]]) << i;
        penalties += bound->penalties[key];
        *first = row[key] + cells[cell] < least ? cell : *first;
        least = MIN(least, row[key] + cells[cell]);
    }
    return least - penalties;
}

double quota_bound_from(const QuotaBound *bound, uint32_t node, const Word *inventory,
                        uint64_t *spent)
{
    *spent += bound->keys.count * (2 + bound->recalls);
    return set_out(bound, node, inventory, &(size_t){0});
}

// Subgradient ascent: a key that the walk takes twice costs more, and one that it leaves less.
static void choose_penalties(QuotaBound *bound, size_t rounds)
{
    const TaskGraph *graph = bound->keys.graph;
    size_t count = bound->keys.count;
    double best[MOST_KEYS] = {0};
    double drift[MOST_KEYS] = {0};
    double shrink = pow(0.03, 1.0 / (double)rounds);
    double highest = 0;
    double step = 0;
    for (size_t round = 0; round < rounds; round++) {
        size_t cell = 0;
        fill_table(bound);
        double weight = set_out(bound, graph->start, graph->task->walker->inventory, &cell);
        if (!isfinite(weight))
            break;
        if (weight > highest)
            memcpy(best, bound->penalties, count * sizeof *best);
        highest = MAX(highest, weight);
        int visits[MOST_KEYS] = {0};
        for (size_t more = bound->quota; more-- > 0;) {
            visits[cell >> bound->recalls]++;
            if (more > 0)
                (void)go_on(bound, cell, more, &cell);
        }
        step = round == 0 ? weight / (double)bound->quota / 6 : step * shrink;
        bool moves = false;
        for (size_t key = 0; key < count; key++) {
            drift[key] = 0.6 * (MIN(visits[key], 3) - 1) + 0.4 * drift[key];
            moves |= visits[key] > 1 || (visits[key] == 0 && bound->penalties[key] > 0);
            // Whole numbers keep sums exact, so that ties stay ties.
            bound->penalties[key] = MAX(0, rint(bound->penalties[key] + step * drift[key]));
        }
        if (!moves)
            break;
    }
    memcpy(bound->penalties, best, count * sizeof *best);
    fill_table(bound);
}

static bool tabulate(QuotaBound *bound, const Quota *quota)
{
    size_t count = bound->keys.count;
    size_t work = count * count * quota->to_take;
    for (bound->recalls = 1; bound->recalls < MIN(MOST_RECALLS, count - 1) &&
                             work << (bound->recalls + 1) <= WORK_A_ROUND;)
        bound->recalls++;
    size_t nodes = bound->keys.graph->count;
    size_t cells = count << bound->recalls;
    bound->quota = quota->to_take;
    bound->nearest = memory_alloc(count, MOST_RECALLS);
    bound->recalled = memory_alloc(cells, count);
    bound->exits = memory_alloc(count, sizeof(double));
    bound->penalties = memory_zeroed(count, sizeof(double));
    bound->table = memory_alloc(cells * bound->quota, sizeof(double));
    double *scratch = memory_alloc(2 * nodes, sizeof *scratch);
    bool ok = bound->nearest && bound->recalled && bound->exits && bound->penalties &&
              bound->table && scratch && measure_exits(bound, quota, scratch, scratch + nodes);
    free(scratch);
    if (ok) {
        list_memories(bound);
        choose_penalties(bound, MIN(MOST_ROUNDS, MOST_WORK / (work << bound->recalls)));
    }
    return ok;
}

bool quota_bound_init(QuotaBound *bound, const TaskGraph *graph, const Candidates *candidates)
{
    const Mechanics *mechanics = graph->task->walker->mechanics;
    Quota most = {0};
    for (Name name = 1; name <= (Name)mechanics->map->name_count; name++) {
        Quota quota = {name};
        if (mechanics->names[name].counter && !find_quota(graph, candidates, &quota))
            return false;
        most = quota.to_take > most.to_take ? quota : most;
    }
    if (most.to_take < 2)
        return true;
    Stops *keys = &bound->keys;
    if (!stops_init(keys, graph))
        return false;
    if (most.keys > stops_limit(keys))
        return true;
    EACH(const Candidate, key, candidates)
        if (key->kind->name == most.name && key->kind->feature == KEY &&
            !array_push(&keys->bits, key->bit))
            return false;
    keys->count = keys->bits.count;
    return stops_measure(keys) && tabulate(bound, &most);
}

void quota_bound_free(QuotaBound *bound)
{
    stops_free(&bound->keys);
    free(bound->nearest);
    free(bound->recalled);
    free(bound->exits);
    free(bound->penalties);
    free(bound->table);
}
