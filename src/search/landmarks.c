#include "search/landmarks.h"

#include "search/sample.h"

// Landmarks are picked from a sample of the nodes, each as far as can be from those before it.
// Separate areas get landmarks of their own, which share one search and one column.
enum { SAMPLE_SIZE = 4096, MOST_AREAS = 16, NO_AREA = -1, CACHE_LINE = 64 };

typedef struct {
    uint32_t node;
    int area;
    double nearest; // of the landmarks so far
    double total;
} Candidate;

typedef struct {
    const LandmarkGraph *graph;
    ARRAY(Candidate) candidates;
    int area_count;
    int32_t *distances;
} Selection;

static bool measure_from(Selection *selection, const uint32_t *sources, size_t count)
{
    const LandmarkGraph *graph = selection->graph;
    for (size_t node = 0; node < graph->node_count; node++)
        selection->distances[node] = FAR_AWAY;
    return graph->measure(graph->context, sources, count, selection->distances);
}

// The order of the sample tends to meet large areas first.
static bool sample_nodes(Selection *selection)
{
    const LandmarkGraph *graph = selection->graph;
    for (uint32_t i = 1; i <= MIN(SAMPLE_SIZE, 2 * graph->node_count); i++) {
        uint32_t node = sample_evenly(i, graph->node_count);
        if (graph->may_be_landmark(graph->context, node) &&
            !array_push(&selection->candidates, (Candidate){node, NO_AREA}))
            return false;
    }
    return true;
}

// A search that runs down a one-way passage into a known area has only found more of that one.
static int area_of_last_search(Selection *selection)
{
    EACH(const Candidate, candidate, &selection->candidates)
        if (candidate->area != NO_AREA && selection->distances[candidate->node] < FAR_AWAY)
            return candidate->area;
    return selection->area_count++;
}

static bool find_areas(Selection *selection)
{
    if (!sample_nodes(selection))
        return false;
    int searches = 0;
    EACH(Candidate, seed, &selection->candidates) {
        if (seed->area != NO_AREA || searches++ >= MOST_AREAS)
            continue;
        if (!measure_from(selection, &seed->node, 1))
            return false;
        int area = area_of_last_search(selection);
        EACH(Candidate, candidate, &selection->candidates) {
            if (candidate->area == NO_AREA && selection->distances[candidate->node] < FAR_AWAY) {
                candidate->area = area;
                candidate->nearest = candidate->total = selection->distances[candidate->node];
            }
        }
        if (selection->area_count < searches)
            break; // each further seed could cost a search of the whole map
    }
    return true;
}

// Keeping away from the nearest landmark alone would put the later ones in the middle of the map,
// where they bound few routes. The total draws them to its rim.
static double remoteness(const Candidate *candidate)
{
    double squared = candidate->total * candidate->total;
    return candidate->nearest * squared * squared;
}

static bool measure_from_farthest(Selection *selection, bool first)
{
    uint32_t sources[MOST_AREAS] = {0};
    double best[MOST_AREAS] = {0};
    EACH(const Candidate, candidate, &selection->candidates) {
        if (candidate->area != NO_AREA && remoteness(candidate) >= best[candidate->area]) {
            best[candidate->area] = remoteness(candidate);
            sources[candidate->area] = candidate->node;
        }
    }
    if (!measure_from(selection, sources, (size_t)selection->area_count))
        return false;
    EACH(Candidate, candidate, &selection->candidates) {
        double distance = selection->distances[candidate->node];
        candidate->nearest = first ? distance : MIN(candidate->nearest, distance);
        candidate->total = first ? distance : candidate->total + distance;
    }
    return true;
}

bool landmarks_init(Landmarks *landmarks, const LandmarkGraph *graph, size_t per_node, bool two_way)
{
    Selection selection = {.graph = graph,
                           .distances = memory_alloc(graph->node_count, sizeof(int32_t))};
    // Aligned, so that a row is one fetch from memory.
    char *block = memory_alloc(graph->node_count + 2, per_node * sizeof(int32_t));
    int32_t *rows = block ? (void *)(block + -(uintptr_t)block % CACHE_LINE) : NULL;
    bool ok = rows && selection.distances && find_areas(&selection);
    for (size_t i = 0; ok && i < per_node; i++) {
        ok = measure_from_farthest(&selection, i == 0);
        for (size_t node = 0; node < graph->node_count; node++)
            rows[node * per_node + i] = selection.distances[node];
    }
    free(selection.candidates.items);
    free(selection.distances);
    if (ok)
        *landmarks = (Landmarks){rows, block, per_node, .two_way = two_way};
    else
        free(block);
    return ok;
}

void landmarks_free(Landmarks *landmarks)
{
    free(landmarks->block);
    *landmarks = (Landmarks){0};
}

void landmark_bounds_start(LandmarkBounds *bounds, const Landmarks *landmarks)
{
    bounds->landmarks = landmarks;
    for (size_t i = 0; i < MOST_LANDMARKS; i++) {
        bounds->nearest[i] = FAR_AWAY;
        bounds->farthest[i] = landmarks->two_way ? -FAR_AWAY / 2 : FAR_AWAY;
    }
}
