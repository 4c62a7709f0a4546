#include "search/state/key_search.h"

#include "base/interner.h"
#include "search/state/stop_cache.h"

// The names are 0 to 63, so the goal can stand among them as one more place to visit.
enum { THE_GOAL = 64, PLACES };

typedef struct {
    double to[PLACES];
} Distances;

typedef struct {
    double weight;
    uint32_t parent;
    bool settled;
} State;

typedef struct {
    const KeyQuery *query;
    QueryGraph joined;
    KeySet essential;
    uint32_t *row_of; // by node, for those that give a key; the start's row is the last
    ARRAY(Distances) rows;
    Distances between[64];
    StopCache cache;
    Interner tree_keys;
    ARRAY(double) trees;
    Interner state_keys; // the keys held, and the node
    ARRAY(State) states;
    Queue queue;
} Search;

static bool find_essential_keys(Search *search, Error *error)
{
    const KeyQuery *query = search->query;
    KeySet wanted = search->joined.wanted;
    for (KeySet rest = wanted; rest;) {
        KeySet key = (KeySet)1 << word_take_lowest(&rest);
        ReachQuery without = {regions_at(query->regions, query->start), query->held, wanted & ~key};
        if (!reach_explore(query->reach, query->regions, without, error))
            return false;
        if (!reach_has_any(query->reach, query->goals))
            search->essential |= key;
    }
    return true;
}

static void lower(double *distance, double other)
{
    *distance = MIN(*distance, other);
}

static bool measure_from(Search *search, uint32_t node)
{
    QueryGraph *joined = &search->joined;
    if (!query_graph_spread(joined, node, ALL_KEYS) || !array_reserve(&search->rows, 1))
        return false;
    search->row_of[node] = (uint32_t)search->rows.count;
    Distances *row = &search->rows.items[search->rows.count++];
    for (int place = 0; place < PLACES; place++)
        row->to[place] = INFINITY;
    row->to[THE_GOAL] = joined->visits[joined->goal].weight;
    for (uint32_t other = 0; other < joined->start; other++)
        if (joined->gives[other])
            lower(&row->to[__builtin_ctzll(joined->gives[other])], joined->visits[other].weight);

    int name = __builtin_ctzll(joined->gives[node]);
    lower(&search->between[name].to[THE_GOAL], row->to[THE_GOAL]);
    for (int other = 0; other < 64; other++) {
        lower(&search->between[name].to[other], row->to[other]);
        lower(&search->between[other].to[name], row->to[other]);
    }
    return true;
}

static bool measure_keys(Search *search)
{
    for (int name = 0; name < 64; name++)
        for (int place = 0; place < PLACES; place++)
            search->between[name].to[place] = INFINITY;
    search->row_of = memory_alloc(search->joined.start + 1, sizeof *search->row_of);
    if (!search->row_of)
        return false;
    for (uint32_t node = 0; node < search->joined.start; node++)
        if (search->joined.gives[node] && !measure_from(search, node))
            return false;
    search->row_of[search->joined.start] = (uint32_t)search->rows.count;
    return stop_cache_init(&search->cache, search->rows.count + 1);
}

static double nearest_of(const Distances *distances, KeySet names)
{
    double least = INFINITY;
    while (names)
        lower(&least, distances->to[word_take_lowest(&names)]);
    return least;
}

// No walk past all these keys and on to the goal weighs less than a tree that spans them (by Prim's
// method) and the shortest way from any of them to the goal.
static double span_keys(const Search *search, KeySet names)
{
    double to_goal = INFINITY;
    double total = 0;
    Distances to_tree = search->between[__builtin_ctzll(names)];
    while (names) {
        int next = __builtin_ctzll(names);
        for (KeySet rest = names; rest;) {
            int name = (int)word_take_lowest(&rest);
            next = to_tree.to[name] < to_tree.to[next] ? name : next;
        }
        names &= ~((KeySet)1 << next);
        total += to_tree.to[next];
        lower(&to_goal, search->between[next].to[THE_GOAL]);
        for (KeySet rest = names; rest;) {
            unsigned name = word_take_lowest(&rest);
            lower(&to_tree.to[name], search->between[next].to[name]);
        }
    }
    return total + to_goal;
}

static bool estimate(Search *search, uint32_t node, KeySet keys, double *weight)
{
    *weight = 0;
    if (node >= search->joined.start)
        return true;
    const Distances *row = &search->rows.items[search->row_of[node]];
    KeySet missing = search->essential & ~keys;
    *weight = row->to[THE_GOAL];
    if (!missing)
        return true;
    uint32_t tree = interner_add(&search->tree_keys, (Pair){missing, 0});
    if (tree == NOT_INTERNED ||
        (tree == search->trees.count && !array_push(&search->trees, span_keys(search, missing))))
        return false;
    *weight = MAX(*weight, nearest_of(row, missing) + search->trees.items[tree]);
    for (KeySet rest = missing; rest;) {
        unsigned name = word_take_lowest(&rest);
        *weight = MAX(*weight, row->to[name] + search->between[name].to[THE_GOAL]);
    }
    return true;
}

// With several keys of one name the estimate can fall faster than the walk grows, so a settled
// state is opened again if a cheaper way to it turns up.
static bool relax(Search *search, uint32_t node, KeySet keys, State state, Error *error)
{
    uint32_t number = interner_add(&search->state_keys, (Pair){keys, node});
    if (number == NOT_INTERNED || !array_reserve(&search->states, 1))
        return false;
    if (number >= KEY_STATE_BUDGET)
        return reach_fail_over_budget(error);
    if (number == search->states.count)
        search->states.count++;
    else if (!clearly_less(state.weight, search->states.items[number].weight))
        return true;
    search->states.items[number] = state;
    double ahead = 0;
    if (!estimate(search, node, keys, &ahead))
        return false;
    if (isfinite(ahead))
        queue_push(&search->queue, state.weight + ahead, number);
    return true;
}

static bool expand(Search *search, uint32_t number, Error *error)
{
    QueryGraph *joined = &search->joined;
    Pair at = interner_pair(&search->state_keys, number);
    double so_far = search->states.items[number].weight;
    const Spread *spread = stop_cache_spread(
        &search->cache, joined, search->row_of[(uint32_t)at.narrow], (uint32_t)at.narrow, at.wide);
    if (!spread)
        return false;
    joined->work += spread->stops.count;
    EACH(const Stop, stop, &spread->stops) {
        // A walk that passes another new key is made from there instead.
        KeySet keys = stop->node == joined->goal ? 0 : at.wide | joined->gives[stop->node];
        if ((stop->node == joined->goal || keys != at.wide) && !(stop->passes & ~at.wide) &&
            !relax(search, stop->node, keys, (State){so_far + stop->weight, number, false}, error))
            return false;
    }
    return true;
}

static bool find_last_state(Search *search, uint32_t *number, Error *error)
{
    queue_restart(&search->queue, 0);
    if (!relax(search, search->joined.start, search->query->held, (State){0, NO_NODE, false},
               error))
        return false;
    while (queue_pop(&search->queue, number)) {
        if (interner_pair(&search->state_keys, *number).narrow == search->joined.goal)
            return !search->queue.failed;
        if (search->states.items[*number].settled)
            continue;
        search->states.items[*number].settled = true;
        if (!expand(search, *number, error))
            return false;
    }
    return false;
}

static bool trace(Search *search, uint32_t number, Path *path)
{
    uint32_t parent = search->states.items[number].parent;
    if (parent == NO_NODE)
        return true;
    Pair from = interner_pair(&search->state_keys, parent);
    Pair to = interner_pair(&search->state_keys, number);
    return trace(search, parent, path) &&
           query_graph_spread(&search->joined, (uint32_t)from.narrow, from.wide) &&
           query_graph_walk(&search->joined, search->query->flood, (uint32_t)to.narrow,
                            search->query->goals, path);
}

bool key_search(const KeyQuery *query, Path *path, Error *error)
{
    Search *search = memory_zeroed(1, sizeof *search);
    if (!search)
        return false;
    search->query = query;
    uint32_t last = 0;
    bool ok = query_graph_init(&search->joined, query->graph, query->flood, query->start,
                               query->goals, query->held) &&
              find_essential_keys(search, error) && measure_keys(search) &&
              find_last_state(search, &last, error) && trace(search, last, path);
    query->flood->work += search->joined.work;
    query_graph_free(&search->joined);
    stop_cache_free(&search->cache);
    free(search->row_of);
    free(search->rows.items);
    interner_free(&search->tree_keys);
    free(search->trees.items);
    interner_free(&search->state_keys);
    free(search->states.items);
    queue_free(&search->queue);
    free(search);
    return ok;
}
