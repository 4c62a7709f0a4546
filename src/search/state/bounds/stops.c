#include "search/state/bounds/stops.h"

enum { MOST_STOPS = 1024, MOST_DISTANCES = 1 << 23, ARCS_IN_A_DISTANCE = 16 };

static void number_rows(Stops *stops)
{
    const TaskGraph *graph = stops->graph;
    for (uint32_t node = 0; node < graph->count; node++) {
        const TaskNode *at = &graph->nodes[node];
        bool has_row =
            at->has_key || at->has_door || at->has_switch || at->is_via || node == graph->start;
        stops->row_of[node] = has_row ? 0 : NO_ROW;
    }
    EACH(const Arc, arc, &graph->arcs)
        stops->row_of[arc->to] = arc->is_direct ? 0 : stops->row_of[arc->to];
    for (uint32_t node = 0; node < graph->count; node++)
        stops->row_of[node] = stops->row_of[node] == NO_ROW ? NO_ROW : (uint32_t)stops->row_count++;
}

bool stops_init(Stops *stops, const TaskGraph *graph)
{
    *stops = (Stops){graph, .row_of = memory_alloc(graph->count, sizeof(uint32_t)),
                     .first_in = memory_zeroed(graph->count + 1, sizeof(uint32_t)),
                     .arcs_in = memory_alloc(graph->arcs.count, sizeof(Arc))};
    if (!stops->row_of || !stops->first_in || !stops->arcs_in)
        return false;
    number_rows(stops);
    EACH(const Arc, arc, &graph->arcs)
        stops->first_in[arc->to]++;
    for (uint32_t node = 1; node <= graph->count; node++)
        stops->first_in[node] += stops->first_in[node - 1];
    for (uint32_t node = 0; node < graph->count; node++) {
        ArcList arcs = task_graph_arcs(graph, node);
        EACH(const Arc, arc, &arcs)
            stops->arcs_in[--stops->first_in[arc->to]] = (Arc){arc->weight, node};
    }
    return true;
}

void stops_free(Stops *stops)
{
    free(stops->bits.items);
    free(stops->row_of);
    free(stops->rows);
    free(stops->between);
    free(stops->first_in);
    free(stops->arcs_in);
    queue_free(&stops->queue);
}

size_t stops_limit(const Stops *stops)
{
    size_t each = stops->row_count + stops->graph->arcs.count / ARCS_IN_A_DISTANCE + 1;
    return MIN(MOST_STOPS, MOST_DISTANCES / each);
}

bool stops_made_at(const Stops *stops, size_t stop, uint32_t node)
{
    const TaskGraph *graph = stops->graph;
    if (stop < stops->bits.count)
        return task_graph_has_milestone(graph, &graph->nodes[node], stops->bits.items[stop]);
    return graph->nodes[node].tile == graph->task->vias->items[stop - stops->bits.count];
}

bool stops_spread(Stops *stops, double *distances)
{
    Queue *queue = &stops->queue;
    queue_restart(queue, STRAIGHT);
    for (uint32_t node = 0; node < stops->graph->count; node++)
        if (distances[node] < INFINITY)
            queue_push(queue, distances[node], node);
    for (uint32_t node = 0; queue_pop(queue, &node);) {
        for (uint32_t i = stops->first_in[node];
             distances[node] >= queue->least && i < stops->first_in[node + 1]; i++) {
            const Arc *arc = &stops->arcs_in[i];
            if (distances[node] + arc->weight < distances[arc->to]) {
                distances[arc->to] = distances[node] + arc->weight;
                queue_push(queue, distances[arc->to], arc->to);
            }
        }
    }
    return !queue->failed;
}

static bool measure_column(Stops *stops, size_t stop, double *distances)
{
    const TaskGraph *graph = stops->graph;
    for (uint32_t node = 0; node < graph->count; node++) {
        if (stop < stops->count)
            distances[node] = stops_made_at(stops, stop, node) ? 0 : INFINITY;
        else
            distances[node] = graph->task->goals->count ? graph->nodes[node].exit_weight : 0;
    }
    if (!stops_spread(stops, distances))
        return false;
    for (uint32_t node = 0; node < graph->count; node++)
        if (stops->row_of[node] != NO_ROW)
            stops->rows[stops->row_of[node] * (stops->count + 1) + stop] = distances[node];
    return true;
}

static void measure_between(Stops *stops)
{
    size_t width = stops->count + 1;
    double *between = stops->between;
    for (size_t i = 0; i < stops->count * width; i++)
        between[i] = INFINITY;
    for (size_t stop = 0; stop < stops->count; stop++)
        for (uint32_t node = 0; node < stops->graph->count; node++)
            if (stops->row_of[node] != NO_ROW && stops_made_at(stops, stop, node))
                for (size_t other = 0; other < width; other++)
                    between[stop * width + other] =
                        MIN(between[stop * width + other], stops_row(stops, node)[other]);
    for (size_t a = 0; a < stops->count; a++)
        for (size_t b = 0; b < a; b++)
            between[a * width + b] = between[b * width + a] =
                MIN(between[a * width + b], between[b * width + a]);
}

bool stops_measure(Stops *stops)
{
    stops->rows = memory_alloc(stops->row_count * (stops->count + 1), sizeof(double));
    stops->between = memory_alloc(stops->count * (stops->count + 1), sizeof(double));
    double *distances = memory_alloc(stops->graph->count, sizeof *distances);
    bool ok = stops->rows && stops->between && distances;
    for (size_t stop = 0; ok && stop <= stops->count; stop++)
        ok = measure_column(stops, stop, distances);
    free(distances);
    if (ok)
        measure_between(stops);
    return ok;
}
