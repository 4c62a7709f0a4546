#include "search/corner_graph.h"

#include "search/queue.h"

bool corner_graph_init(CornerGraph *graph, const Sight *sight)
{
    size_t count = sight->corners.total;
    graph->corners = memory_alloc(count + 1, sizeof *graph->corners);
    bool ok = graph->corners && array_reserve(&graph->jumps, 8 * count + 1);
    for (size_t corner = 0; ok && corner < count; corner++) {
        Tile tile = sight->corner_tiles[corner];
        uint32_t first = (uint32_t)graph->jumps.count;
        ok = scan_from_corner(sight, tile, ALL_MOVES, &graph->jumps) &&
             scan_passages(sight, tile, &graph->jumps) && graph->jumps.count < UINT32_MAX;
        Headings leaves = 0;
        for (size_t i = first; i < graph->jumps.count; i++)
            leaves |= graph->jumps.items[i].leaves;
        graph->corners[corner] =
            (Corner){map_point(sight->board->map, tile), first, leaves, sight->board->moves[tile]};
    }
    if (ok)
        graph->corners[count].first = (uint32_t)graph->jumps.count;
    else
        corner_graph_free(graph);
    return ok;
}

void corner_graph_free(CornerGraph *graph)
{
    free(graph->corners);
    free(graph->jumps.items);
    *graph = (CornerGraph){0};
}

typedef struct {
    const CornerGraph *graph;
    size_t count;
    uint8_t *settled;
    Queue queue;
} Surveyor;

static bool flood_corners(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    Surveyor *surveyor = context;
    const CornerGraph *graph = surveyor->graph;
    Queue *queue = &surveyor->queue;
    memset(surveyor->settled, 0, surveyor->count);
    queue_restart_rough(queue, STRAIGHT - 2);
    for (size_t i = 0; i < count; i++) {
        distances[sources[i]] = 0;
        queue_push(queue, 0, sources[i]);
    }
    for (uint32_t corner = 0; queue_pop(queue, &corner);) {
        if (surveyor->settled[corner])
            continue;
        surveyor->settled[corner] = true;
        int64_t so_far = distances[corner];
        for (uint32_t i = graph->corners[corner].first; i < graph->corners[corner + 1].first; i++) {
            const Jump *jump = &graph->jumps.items[i];
            int64_t distance = so_far + (int64_t)MIN(jump->weight, FAR_AWAY);
            if (distance < distances[jump->corner]) {
                distances[jump->corner] = (int32_t)distance;
                queue_push(queue, (double)distance, jump->corner);
                __builtin_prefetch(&graph->jumps.items[graph->corners[jump->corner].first]);
            }
        }
    }
    return !queue->failed;
}

bool corner_landmarks_init(Landmarks *landmarks, const CornerGraph *graph, const Sight *sight)
{
    size_t count = sight->corners.total;
    Surveyor surveyor = {.graph = graph, .count = count, .settled = memory_alloc(count, 1)};
    LandmarkGraph survey = {count, &surveyor, NULL, flood_corners};
    bool two_way = !map_has(sight->board->map, ONEWAY);
    bool ok = surveyor.settled && landmarks_init(landmarks, &survey, MOST_LANDMARKS, two_way);
    free(surveyor.settled);
    queue_free(&surveyor.queue);
    return ok;
}
