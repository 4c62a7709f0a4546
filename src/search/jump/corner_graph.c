#include "search/jump/corner_graph.h"

#include "search/queue.h"

// A jump across a quadrant is as good backwards, so only two of the four are scanned.
enum { SCANNED_WAYS = STRAIGHT_MOVES | 1 << SOUTHEAST | 1 << SOUTHWEST };

static bool is_mirrored(const Jump *jump)
{
    return jump->shape.arrives % 4 != 0;
}

// Lists the jumps, and where each corner's end. Each `first` counts the jumps that it will have.
static bool scan_corners(CornerGraph *graph, const JumpGrid *grid, Jumps *scanned, uint32_t *ends)
{
    for (size_t corner = 0; corner < grid->corner_count; corner++) {
        Tile tile = grid->corner_tiles.items[corner];
        size_t first = scanned->count;
        if (!scan_from_corner(grid, tile, SCANNED_WAYS, scanned) || scanned->count > INT32_MAX)
            return false;
        ends[corner] = (uint32_t)scanned->count;
        graph->corners[corner].point = map_point(grid->table->map, tile);
        graph->corners[corner].turns = jump_grid_turns(grid, tile);
        graph->corners[corner].first += (uint32_t)(scanned->count - first);
        for (size_t i = first; i < scanned->count; i++)
            graph->corners[scanned->items[i].corner].first += is_mirrored(&scanned->items[i]);
    }
    return true;
}

static void store_jump(CornerGraph *graph, uint32_t corner, Jump jump)
{
    graph->jumps[--graph->corners[corner].first] = jump;
    graph->corners[corner].leaves |= jump.leaves;
}

static bool store_jumps(CornerGraph *graph, uint32_t count, const Jumps *scanned,
                        const uint32_t *ends)
{
    for (uint32_t corner = 1; corner <= count; corner++)
        graph->corners[corner].first += graph->corners[corner - 1].first;
    graph->jumps = memory_alloc(graph->corners[count].first, sizeof *graph->jumps);
    for (uint32_t i = 0, corner = 0; graph->jumps && i < scanned->count; i++) {
        while (i == ends[corner])
            corner++;
        Jump jump = scanned->items[i];
        store_jump(graph, corner, jump);
        if (is_mirrored(&jump))
            store_jump(graph, jump.corner,
                       jump_in(jump.shape.arrives ^ (HEADING_COUNT / 2U), corner, jump.weight));
    }
    return graph->jumps != NULL;
}

// The longest is queued last, so that of tied jumps the search takes it first.
static void sort_jumps(Jump *first, const Jump *end)
{
    for (Jump *next = first; next < end; next++) {
        Jump jump = *next;
        Jump *at = next;
        for (; at > first && at[-1].weight > jump.weight; at--)
            *at = at[-1];
        *at = jump;
    }
}

bool corner_graph_init(CornerGraph *graph, const JumpGrid *grid)
{
    uint32_t count = (uint32_t)grid->corner_count;
    Jumps scanned = {0};
    uint32_t *ends = memory_zeroed(count, sizeof *ends);
    graph->corners = memory_zeroed((size_t)count + 1, sizeof *graph->corners);
    bool ok = ends && graph->corners && scan_corners(graph, grid, &scanned, ends) &&
              store_jumps(graph, count, &scanned, ends);
    for (uint32_t corner = 0; ok && corner < count; corner++)
        sort_jumps(graph->jumps + graph->corners[corner].first,
                   graph->jumps + graph->corners[corner + 1].first);
    for (uint32_t i = 0; ok && i < graph->corners[count].first; i++)
        graph->jumps[i].dead_ends = corner_graph_dead_ends(graph, grid, &graph->jumps[i]);
    free(scanned.items);
    free(ends);
    if (!ok)
        corner_graph_free(graph);
    return ok;
}

void corner_graph_free(CornerGraph *graph)
{
    free(graph->corners);
    free(graph->jumps);
    *graph = (CornerGraph){0};
}

typedef struct {
    const CornerGraph *graph;
    const JumpGrid *grid;
    const Walker *walker;
    uint8_t *settled;
    Queue queue;
} CornerFlood;

// A landmark in a locked door would join the areas on its two sides.
static bool may_be_landmark(const void *context, uint32_t corner)
{
    const CornerFlood *flood = context;
    const JumpGrid *grid = flood->grid;
    return !flood->walker || is_plain(grid->table->map, grid->corner_tiles.items[corner]);
}

static ALWAYS_INLINE bool is_barred(const CornerFlood *flood, uint32_t corner, const Jump *jump)
{
    return jump->is_passage && flood->walker &&
           walker_barred_by(flood->walker, flood->grid->corner_tiles.items[corner],
                            jump->shape.arrives / 2U);
}

// Landmarks need no routes, so this Dijkstra keeps a quarter of the data that a jump search does.
static bool flood_corners(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    CornerFlood *flood = context;
    const CornerGraph *graph = flood->graph;
    Queue *queue = &flood->queue;
    memset(flood->settled, 0, flood->grid->corner_count);
    queue_restart_rough(queue, STRAIGHT - 2);
    for (size_t i = 0; i < count; i++) {
        distances[sources[i]] = 0;
        queue_push(queue, 0, sources[i]);
    }
    for (uint32_t corner = 0; queue_pop(queue, &corner);) {
        if (flood->settled[corner])
            continue;
        flood->settled[corner] = true;
        int64_t so_far = distances[corner];
        for (uint32_t i = graph->corners[corner].first; i < graph->corners[corner + 1].first; i++) {
            const Jump *jump = &graph->jumps[i];
            int64_t distance = so_far + (int64_t)MIN(jump->weight, FAR_AWAY);
            if (distance < distances[jump->corner] && !is_barred(flood, corner, jump)) {
                distances[jump->corner] = (int32_t)distance;
                queue_push(queue, (double)distance, jump->corner);
                __builtin_prefetch(&graph->jumps[graph->corners[jump->corner].first]);
            }
        }
    }
    return !queue->failed;
}

bool corner_graph_add_landmarks(Landmarks *landmarks, const CornerGraph *graph,
                                const JumpGrid *grid, const Walker *walker)
{
    size_t count = grid->corner_count;
    CornerFlood flood = {graph, grid, walker, memory_alloc(count, 1)};
    LandmarkGraph nodes = {count, &flood, may_be_landmark, flood_corners};
    bool two_way = traits_have(grid->table->traits, TRAIT_REVERSIBLE);
    bool ok = flood.settled && landmarks_init(landmarks, &nodes, MOST_LANDMARKS, two_way);
    free(flood.settled);
    queue_free(&flood.queue);
    return ok;
}
