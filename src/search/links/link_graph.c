#include "search/links/link_graph.h"

#include "search/policy.h"

typedef struct {
    Tile tile;
    Hop hop;
} HopTile;
typedef ARRAY(HopTile) HopTiles;

static int hop_order(const Hop *a, const Hop *b)
{
    if (a->area != b->area)
        return tile_order(&a->area, &b->area);
    if (a->arrival != b->arrival)
        return tile_order(&a->arrival, &b->arrival);
    return (a->weight > b->weight) - (a->weight < b->weight);
}

static int hop_tile_order(const void *a, const void *b)
{
    const HopTile *p = a;
    const HopTile *q = b;
    int order = hop_order(&p->hop, &q->hop);
    return order ? order : tile_order(&p->tile, &q->tile);
}

static bool list_hop_tiles(const LinkGraph *graph, const Weights *weights, HopTiles *found)
{
    const MoveTable *table = graph->table;
    EACH(const Tile, tile, &table->fixtures) {
        Tile arrival = spot_destination(table, spot_in_portal(table, *tile));
        if (!arrival)
            continue;
        Point at = map_point(table->map, *tile);
        Hop hop = {.box = {at, at},
                   arrival,
                   regions_at(&graph->areas, *tile),
                   regions_at(&graph->areas, arrival),
                   weights_step(weights, *tile, USE)};
        if (!array_push(found, (HopTile){*tile, hop}))
            return false;
    }
    array_sort(found, hop_tile_order);
    return true;
}

static bool group_hops(LinkGraph *graph, const HopTiles *found)
{
    graph->tiles = memory_alloc(found->count, sizeof(Tile));
    for (size_t i = 0; graph->tiles && i < found->count; i++) {
        Hop part = found->items[i].hop;
        part.tiles.items = &graph->tiles[i];
        graph->tiles[i] = found->items[i].tile;
        if ((i == 0 || hop_order(&part, &array_last(&graph->hops)) != 0) &&
            !array_push(&graph->hops, part))
            return false;
        Hop *hop = &array_last(&graph->hops);
        hop->tiles.count++;
        hop->box.low.x = MIN(hop->box.low.x, part.box.low.x);
        hop->box.high = (Point){MAX(hop->box.high.x, part.box.high.x), part.box.high.y};
    }
    return graph->tiles != NULL;
}

static bool index_by_area(LinkGraph *graph)
{
    uint32_t areas = graph->areas.count;
    graph->first_hop = memory_zeroed(areas + 1, sizeof(uint32_t));
    graph->first_arrival = memory_zeroed(areas + 1, sizeof(uint32_t));
    graph->arriving = memory_alloc(graph->hops.count, sizeof(uint32_t));
    if (!graph->first_hop || !graph->first_arrival || !graph->arriving)
        return false;
    EACH(const Hop, hop, &graph->hops) {
        graph->first_hop[hop->area + 1]++;
        graph->first_arrival[hop->arrival_area]++;
    }
    for (uint32_t area = 1; area <= areas; area++) {
        graph->first_hop[area] += graph->first_hop[area - 1];
        graph->first_arrival[area] += graph->first_arrival[area - 1];
    }
    EACH(Hop, hop, &graph->hops) {
        uint32_t area = hop->arrival_area;
        graph->arriving[--graph->first_arrival[area]] = (uint32_t)(hop - graph->hops.items);
        hop->first_leg = graph->leg_count;
        graph->leg_count += graph->first_hop[area + 1] - graph->first_hop[area];
    }
    return true;
}

bool link_graph_build(LinkGraph *graph, const MoveTable *table, const Weights *weights)
{
    *graph = (LinkGraph){table};
    HopTiles found = {0};
    bool ok = regions_init_walking_areas(&graph->areas, table) &&
              list_hop_tiles(graph, weights, &found) && group_hops(graph, &found) &&
              index_by_area(graph);
    free(found.items);
    return ok;
}

void link_graph_free(LinkGraph *graph)
{
    regions_free(&graph->areas);
    free(graph->tiles);
    free(graph->hops.items);
    free(graph->first_hop);
    free(graph->arriving);
    free(graph->first_arrival);
    free(graph->legs);
    free(graph->is_exact);
    free(graph->distances);
    *graph = (LinkGraph){0};
}

// Where an area has many hops, a long leg is seldom on a cheapest route: some hop on the way beats
// it. So those keep their straight lines.
static bool measure_from(LinkGraph *graph, const Hop *from, LegGauge *gauge, void *context)
{
    const Hop *hops = graph->hops.items + graph->first_hop[from->arrival_area];
    size_t count = graph->first_hop[from->arrival_area + 1] - graph->first_hop[from->arrival_area];
    double *legs = graph->legs + from->first_leg;
    Point at = map_point(graph->table->map, from->arrival);
    for (size_t i = 0; i < count; i++)
        legs[i] = hop_straight_line(graph, at, &hops[i]);
    for (size_t measured = 0; measured < MIN(count, MEASURED_LEGS_A_HOP); measured++) {
        size_t shortest = count;
        for (size_t i = 0; i < count; i++)
            if ((shortest == count || legs[i] < legs[shortest]) &&
                !bits_test(graph->is_exact, from->first_leg + i))
                shortest = i;
        bits_set(graph->is_exact, from->first_leg + shortest);
        if (!gauge(context, from->arrival, &hops[shortest], &legs[shortest]))
            return false;
    }
    return true;
}

static ALWAYS_INLINE void shorten_row(int32_t *restrict row, const int32_t *restrict by,
                                      int32_t extra, size_t count)
{
    for (size_t i = 0; i < count; i++)
        row[i] = MIN(row[i], by[i] + extra);
}

// Floyd and Warshall's method, in whole numbers that are rounded down.
CPU_DISPATCHED static void tabulate(const LinkGraph *graph, int32_t *rows)
{
    size_t count = graph->hops.count;
    for (size_t to = 0; to < count; to++) {
        for (size_t from = 0; from < count; from++) {
            const Hop *hop = &graph->hops.items[from];
            double leg = hop->arrival_area == graph->hops.items[to].area
                             ? link_graph_bound(graph, hop, (uint32_t)to)
                             : INFINITY;
            rows[to * count + from] = from == to ? 0 : (int32_t)MIN(leg, HOPS_FAR_APART);
        }
    }
    for (size_t by = 0; by < count; by++)
        for (size_t to = 0; to < count; to++)
            if (to != by && rows[to * count + by] < HOPS_FAR_APART)
                shorten_row(rows + to * count, rows + by * count, rows[to * count + by], count);
}

bool link_graph_measure(LinkGraph *graph, LegGauge *gauge, void *context)
{
    size_t count = graph->hops.count;
    graph->legs = memory_alloc(graph->leg_count, sizeof *graph->legs);
    graph->is_exact = bits_new(graph->leg_count);
    if (!graph->legs || !graph->is_exact)
        return false;
    EACH(const Hop, hop, &graph->hops)
        if (!measure_from(graph, hop, gauge, context))
            return false;
    if (!policy_tabulates_hops(count, graph->leg_count))
        return true;
    graph->distances = memory_alloc(count * count, sizeof *graph->distances);
    if (graph->distances)
        tabulate(graph, graph->distances);
    return graph->distances != NULL;
}
