#include "search/links/link_search.h"

#include "search/index.h"
#include "search/straighten.h"

// One query. A node is a hop's number. The one after the last is the start as a leg's beginning,
// and the goals as its end.
typedef struct {
    LinkSearch *search;
    SearchIndex *index;
    const LinkGraph *graph;
    PathQuery query;
    uint32_t ends; // that node
    GoalSet goals;
    uint32_t last; // the node from which the best goal so far is walked to
    size_t legs;   // that the engines have been asked for
    bool is_strict;
} LinkRun;

void link_search_free(LinkSearch *search)
{
    searcher_free(search->searcher);
    tile_search_free(&search->tiles);
    block_search_free(&search->blocks);
    free(search->visits.items);
    free(search->to_goal.items);
    free(search->has_goal.items);
    queue_free(&search->queue);
    free(search->steps.items);
}

// Weighs the steps that stay on the floor that they begin on, and returns how many they are.
static size_t cross_floor(const SearchIndex *index, Spot *at, const Path *path, size_t first,
                          double *weight)
{
    const Map *map = index->map;
    if (*at >= map->size || map->tiles[*at] < FIRST_FREE_KIND ||
        map_kind(map, *at)->feature != FLOOR || (map->east_edges && index->table.passages.count))
        return 0;
    Tile tile = *at;
    size_t diagonals = 0;
    size_t i = first;
    for (; i < path->count && map->tiles[map_step(map, tile, path->items[i])] == map->tiles[*at];
         i++) {
        tile = map_step(map, tile, path->items[i]);
        diagonals += is_diagonal(path->items[i]);
    }
    *weight +=
        weights_ground(&index->weights, tile) *
        ((double)(i - first - diagonals) * STRAIGHT + (double)diagonals * index->weights.diagonal);
    *at = tile;
    return i - first;
}

// The spot where the steps from `first` on end, or 0 if a warp or a portal ends them sooner.
static Spot follow(const SearchIndex *index, Spot at, const Path *path, size_t first,
                   double *weight)
{
    const MoveTable *table = &index->table;
    *weight = 0;
    bool is_legal = true;
    for (size_t i = first; (i += cross_floor(index, &at, path, i, weight)) < path->count; i++) {
        is_legal &= spot_moves(table, at) != 0;
        *weight += weights_step(&index->weights, spot_tile(table, at), path->items[i]);
        at = spot_after(table, spot_tile(table, at), path->items[i]);
    }
    return is_legal ? at : 0;
}

static bool search_tiles(LinkSearch *search, SearchIndex *index, const PathQuery *query,
                         WalkEnd ending, Path *path, Tile *end)
{
    const SearchGrid *shared = search_index_grid(index);
    if (!shared)
        return false;
    SearchGrid grid = *shared;
    grid.walker = query->walker;
    size_t first = path->count;
    if (!tile_search_walk(&search->tiles, grid, query->start, query->goals, ending, path, end))
        return false;
    search->work += search->tiles.work;
    search->tiles.work = 0;
    for (Tile tile = 0; query->searched && tile < index->map->size; tile++)
        if (tile_search_has_seen(&search->tiles, tile))
            bits_set(query->searched, tile);
    if (query->few_turns)
        straighten_path(&index->table, spot_tile(&index->table, query->start), path, first);
    return true;
}

// One search over the whole map, links and all.
static bool flood(LinkSearch *search, SearchIndex *index, const PathQuery *query, Path *path,
                  Tile *end)
{
    unsigned facts;
    if (!search_index_facts(index, &facts))
        return false;
    if (!policy_floods_by_blocks(facts) || query->start >= index->map->size)
        return search_tiles(search, index, query, WALK_BY_LINKS, path, end);
    BlockQuery by_links = {search_index_blocks(index, BLOCKS_BY_LINKS), &(Landmarks){0},
                           query->walker, query->start, query->goals};
    size_t first = path->count;
    if (!by_links.grid || !block_search_to_goals(&search->blocks, &by_links, path, end))
        return false;
    search->work += search->blocks.work;
    search->blocks.work = 0;
    if (query->few_turns)
        straighten_path(&index->table, query->start, path, first);
    return true;
}

// Appends the walk to a hop with its USE, or with `hop` NULL the walk to the query's goals. Unless
// it `is_strict`, the walk may run over a warp or a portal.
static bool find_leg(LinkSearch *search, SearchIndex *index, PathQuery query, const Hop *hop,
                     bool is_strict, Path *path, Tile *end, double *weight)
{
    const MoveTable *table = &index->table;
    Spot start = query.start;
    size_t first = path->count;
    query.start = spot_tile(table, start);
    query.goals = hop ? &hop->tiles : query.goals;
    if (!searcher_find(search->searcher, index, &query, path, end))
        return false;
    search->work +=
        searcher_take_work(search->searcher) + policy_steps_as_work(path->count - first);
    Spot at = follow(index, start, path, first, weight);
    if (*end && (at ? hop && !spot_destination(table, at) : is_strict)) {
        query.start = start;
        path->count = first;
        if (!search_tiles(search, index, &query, hop ? WALK_TO_USE : WALK_TO_TILE, path, end))
            return false;
        (void)follow(index, start, path, first, weight);
    }
    *weight = *end ? *weight + (hop ? hop->weight : 0) : INFINITY;
    return !hop || array_push(path, USE);
}

static const Hop *hop_at(const LinkRun *run, uint32_t node)
{
    return node == run->ends ? NULL : &run->graph->hops.items[node];
}

static PathQuery query_from(const LinkRun *run, uint32_t node)
{
    PathQuery query = run->query;
    query.start = node == run->ends ? query.start : hop_at(run, node)->arrival;
    return query;
}

// Fills in the bounds by the table. A hop from which others lead to the goals more cheaply than
// walking does would add nothing.
CPU_DISPATCHED static void estimate_by_table(const LinkRun *run)
{
    double *restrict to_goal = run->search->to_goal.items;
    size_t count = run->ends;
    for (size_t last = 0; last < count; last++) {
        double on_foot = run->search->visits.items[last].on_foot;
        const int32_t *row = run->graph->distances + last * count;
        if (to_goal[last] <= on_foot)
            continue;
        for (size_t node = 0; node < count; node++)
            to_goal[node] = MIN(to_goal[node], row[node] + on_foot);
    }
}

// Or by Dijkstra's search, back from the goals.
static bool estimate_by_search(const LinkRun *run)
{
    const LinkGraph *graph = run->graph;
    double *to_goal = run->search->to_goal.items;
    Queue *queue = &run->search->queue;
    queue_restart(queue, 0);
    for (uint32_t node = 0; node < run->ends; node++) {
        to_goal[node] = run->search->visits.items[node].on_foot;
        if (to_goal[node] < INFINITY)
            queue_push(queue, to_goal[node], node);
    }
    for (uint32_t node = 0; queue_pop(queue, &node);) {
        uint32_t area = graph->hops.items[node].area;
        for (uint32_t i = graph->first_arrival[area];
             to_goal[node] >= queue->least && i < graph->first_arrival[area + 1]; i++) {
            uint32_t from = graph->arriving[i];
            double bound = to_goal[node] + link_graph_bound(graph, &graph->hops.items[from], node);
            if (bound < to_goal[from]) {
                to_goal[from] = bound;
                queue_push(queue, bound, from);
            }
        }
    }
    return !queue->failed;
}

static uint32_t area_of(const LinkRun *run, uint32_t node)
{
    return node == run->ends
               ? regions_at(&run->graph->areas, spot_tile(run->graph->table, run->query.start))
               : hop_at(run, node)->arrival_area;
}

static Point point_of(const LinkRun *run, uint32_t node)
{
    return map_point(run->index->map, spot_tile(run->graph->table, query_from(run, node).start));
}

static bool begin(LinkRun *run)
{
    LinkSearch *search = run->search;
    const Regions *areas = &run->graph->areas;
    size_t words = areas->count / WORD_BITS + 1;
    if (!array_reserve(&search->visits, run->ends + 1) ||
        !array_reserve(&search->to_goal, run->ends + 1) || !array_reserve(&search->has_goal, words))
        return false;
    memset(search->has_goal.items, 0, words * sizeof(Word));
    EACH(const Tile, goal, run->query.goals)
        bits_set(search->has_goal.items, regions_at(areas, *goal));
    goal_set_init(&run->goals, run->index->map, run->index->rules, run->query.goals);
    for (uint32_t node = 0; node <= run->ends; node++) {
        double on_foot = bits_test(search->has_goal.items, area_of(run, node))
                             ? goal_set_estimate(&run->goals, point_of(run, node))
                             : INFINITY;
        search->visits.items[node] = (HopVisit){INFINITY, on_foot, .next = {-1}};
        search->to_goal.items[node] = INFINITY;
    }
    if (!run->graph->distances)
        return estimate_by_search(run);
    estimate_by_table(run);
    return true;
}

// The queue has two entries for each node: to settle it, and to try its next leg.
static void push(const LinkRun *run, double estimate, uint32_t node, bool tries_leg)
{
    if (estimate < run->goals.cutoff)
        queue_push(&run->search->queue, estimate, 2 * node + tries_leg);
}

static bool comes_before(LegChoice a, LegChoice b)
{
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.to < b.to);
}

// Queues the most promising of a node's legs that comes after the last one tried.
static void choose_leg(const LinkRun *run, uint32_t node)
{
    const LinkGraph *graph = run->graph;
    const HopVisit *visits = run->search->visits.items;
    const double *to_goal = run->search->to_goal.items;
    HopVisit *visit = &run->search->visits.items[node];
    const Hop *from = hop_at(run, node);
    Point at = point_of(run, node);
    uint32_t area = area_of(run, node);
    LegChoice tried = visit->next;
    LegChoice best = {visit->on_foot, run->ends};
    best.estimate = comes_before(tried, best) ? best.estimate : INFINITY;
    for (uint32_t to = graph->first_hop[area]; to < graph->first_hop[area + 1]; to++) {
        double leg = from ? link_graph_bound(graph, from, to)
                          : hop_straight_line(graph, at, &graph->hops.items[to]);
        LegChoice choice = {leg + to_goal[to], to};
        if (comes_before(choice, best) && comes_before(tried, choice) &&
            visit->weight + leg < visits[to].weight)
            best = choice;
    }
    visit->next = best;
    push(run, visit->weight + best.estimate, node, true);
}

static bool weigh_leg(LinkRun *run, uint32_t from, uint32_t to, Tile *end, double *weight)
{
    const LinkGraph *graph = run->graph;
    bool is_known = graph->legs && from != run->ends && to != run->ends && !run->query.walker &&
                    bits_test(graph->is_exact, link_graph_leg(graph, hop_at(run, from), to));
    if (is_known) {
        *weight = link_graph_bound(graph, hop_at(run, from), to);
        return true;
    }
    PathQuery query = query_from(run, from);
    query.few_turns = false;
    run->search->steps.count = 0;
    run->legs++;
    return find_leg(run->search, run->index, query, hop_at(run, to), run->is_strict,
                    &run->search->steps, end, weight);
}

static bool try_leg(LinkRun *run, uint32_t from)
{
    HopVisit *visits = run->search->visits.items;
    uint32_t to = visits[from].next.to;
    Tile end = 0;
    double weight = INFINITY;
    if ((to == run->ends || !visits[to].is_settled) && !weigh_leg(run, from, to, &end, &weight))
        return false;
    weight += visits[from].weight;
    if (to == run->ends && end && goal_set_offer(&run->goals, end, weight))
        run->last = from;
    if (to != run->ends && weight < visits[to].weight) {
        visits[to].weight = weight;
        visits[to].parent = from;
        push(run, weight + run->search->to_goal.items[to], to, false);
    }
    choose_leg(run, from);
    return true;
}

static void settle(LinkRun *run, uint32_t node)
{
    HopVisit *visit = &run->search->visits.items[node];
    if (visit->is_settled)
        return;
    visit->is_settled = true;
    choose_leg(run, node);
}

// Leaves `is_done` false if the tiles had better be flooded after all.
static bool search_legs(LinkRun *run, bool *is_done)
{
    LinkSearch *search = run->search;
    uint64_t work = search->work;
    if (!begin(run))
        return false;
    queue_restart(&search->queue, 0);
    search->visits.items[run->ends].weight = 0;
    settle(run, run->ends);
    for (uint32_t entry = 0;
         queue_pop(&search->queue, &entry) && search->queue.least < run->goals.cutoff;) {
        if (!run->graph->insists &&
            !policy_keeps_to_legs(run->legs, search->work - work, run->index->map->size))
            return true;
        if (entry % 2 == 0)
            settle(run, entry / 2);
        else if (!try_leg(run, entry / 2))
            return false;
    }
    *is_done = true;
    return !search->queue.failed;
}

// Finds the legs of the best route again, strictly, for their steps. `total` is what they weigh.
static bool trace(const LinkRun *run, Path *path, Tile *end, double *total)
{
    HopVisit *visits = run->search->visits.items;
    visits[run->last].next.to = run->ends;
    for (uint32_t node = run->last; node != run->ends; node = visits[node].parent)
        visits[visits[node].parent].next.to = node;
    uint32_t node = run->ends;
    do {
        double weight = 0;
        if (!find_leg(run->search, run->index, query_from(run, node),
                      hop_at(run, visits[node].next.to), true, path, end, &weight))
            return false;
        *total += weight;
        node = visits[node].next.to;
    } while (node != run->ends);
    return true;
}

// The first search lets legs run over warps and portals. If its route weighs no more once they go
// round, none can be better.
static bool find_by_legs(LinkRun *run, Path *path, Tile *end, bool *is_done)
{
    size_t first = path->count;
    double total = 0;
    *end = 0;
    if (!search_legs(run, is_done) ||
        (*is_done && run->goals.goal && !trace(run, path, end, &total)))
        return false;
    if (!*is_done || run->is_strict ||
        (*end == run->goals.goal && !clearly_less(run->goals.weight, total)))
        return true;
    path->count = first;
    run->is_strict = true;
    *is_done = false;
    return find_by_legs(run, path, end, is_done);
}

bool link_search_find(LinkSearch *search, SearchIndex *index, const LinkGraph *graph,
                      const PathQuery *query, Path *path, Tile *end)
{
    if (!traits_have(index->traits, TRAIT_HAS_LINKS))
        return searcher_find(search->searcher, index, query, path, end);
    LinkRun run = {search, index, graph, *query, (uint32_t)graph->hops.count};
    if (!traits_have(index->traits, TRAIT_HAS_LOCKS))
        run.query.walker = NULL;
    bool is_done = false;
    bool tries_legs = graph->insists || graph->legs ||
                      (index->method == METHOD_AUTO &&
                       policy_legs_can_win(traits_have(index->traits, JUMP_TRAITS),
                                           graph->hops.count, graph->leg_count) &&
                       policy_tries_legs(graph->leg_count, index->map->size));
    search->work += searcher_take_work(search->searcher);
    if (tries_legs && !find_by_legs(&run, path, end, &is_done))
        return false;
    return is_done || flood(search, index, &run.query, path, end);
}

typedef struct {
    LinkSearch search;
    SearchIndex *index;
} Survey;

static bool gauge_leg(void *context, Tile from, const Hop *to, double *weight)
{
    Survey *survey = context;
    survey->search.steps.count = 0;
    return find_leg(&survey->search, survey->index, (PathQuery){from}, to, true,
                    &survey->search.steps, &(Tile){0}, weight);
}

bool link_search_measure(SearchIndex *index, LinkGraph *graph)
{
    Survey survey = {{searcher_new()}, index};
    bool ok = survey.search.searcher && link_graph_measure(graph, gauge_leg, &survey);
    link_search_free(&survey.search);
    return ok;
}
