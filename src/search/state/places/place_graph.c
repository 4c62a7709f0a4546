#include "search/state/places/place_graph.h"

#include "search/policy.h"
#include "search/reach/regions.h"

// An arc counts as this many settled poses, so that a limit on work also limits memory.
enum { WORK_PER_ARC = 32 };

// A graph that will be too large is given up early, going by this much work and allowing for this
// much error.
enum { FORECAST_FROM = 1 << 24, FORECAST_MARGIN = 4 };

static bool can_matter(const Mechanics *mechanics, Tile tile)
{
    EACH_KIND(kind, mechanics->map, map_kind(mechanics->map, tile)) {
        const NameUse *use = &mechanics->names[kind->name];
        if (can_bar(kind) || (kind->feature == SWITCH && use->has_gate) ||
            (kind->feature == KEY && (use->has_lock || use->is_collected)))
            return true;
    }
    return false;
}

static bool add_spot(PlaceGraph *graph, Spot spot)
{
    if (bits_test(graph->is_place, spot))
        return true;
    bits_set(graph->is_place, spot);
    return array_push(&graph->places, spot);
}

static bool add_tile(PlaceGraph *graph, Tile tile)
{
    return add_spot(graph, tile) && add_spot(graph, spot_in_portal(graph->grid.table, tile));
}

static bool add_what_matters(PlaceGraph *graph, const Mechanics *mechanics)
{
    const MoveTable *table = graph->grid.table;
    const Map *map = table->map;
    EACH(const Tile, tile, &table->fixtures)
        if (can_matter(mechanics, *tile) && !add_tile(graph, *tile))
            return false;
    EACH(const Step, step, &table->passages)
        if (can_bar(step_edge(map, step->from, step->direction)) &&
            !(add_tile(graph, step->from) &&
              add_tile(graph, map_step(map, step->from, step->direction))))
            return false;
    return true;
}

// A room is the ground between places, plain doors and links. A zone is that between places alone.
typedef struct {
    PlaceGraph *graph;
    Regions regions;
    uint32_t *rooms; // by region, the first region of each
    uint32_t *zones;
    double (*work)[2]; // by zone, tiles flooded: if it is whole, and if it is divided into rooms
} Division;

static Tile end_of(const Regions *regions, const Crossing *crossing)
{
    return step_target(regions->map, crossing->step.from, crossing->step.direction);
}

// A key lies in a region, where a lock or a switch is one.
static bool is_barrier(const Map *map, Tile tile)
{
    return can_bar(map_kind(map, tile)) || map_find(map, tile, SWITCH);
}

static bool stays_in_zone(const Regions *regions, const Crossing *crossing)
{
    return !step_can_be_barred(regions->map, crossing->step) &&
           !is_barrier(regions->map, crossing->step.from) &&
           !is_barrier(regions->map, end_of(regions, crossing));
}

static bool stays_in_room(const Regions *regions, const Crossing *crossing)
{
    return stays_in_zone(regions, crossing) && !crossing->has_door &&
           crossing->step.direction != USE && !is_door(map_kind(regions->map, crossing->step.from));
}

// `sizes` is by region at first, and is used up.
static bool count_floods(Division *division, uint32_t *sizes)
{
    const Regions *regions = &division->regions;
    uint32_t *zone_sizes = memory_zeroed(regions->count, sizeof *zone_sizes);
    if (!zone_sizes)
        return false;
    for (uint32_t region = 0; region < regions->count; region++) {
        uint32_t size = sizes[region];
        sizes[region] = 0;
        sizes[division->rooms[region]] += size;
        zone_sizes[division->zones[region]] += size;
    }
    EACH(const Spot, place, &division->graph->places) {
        uint32_t region = regions_at(regions, spot_tile(division->graph->grid.table, *place));
        division->work[division->zones[region]][0] += zone_sizes[division->zones[region]];
        division->work[division->zones[region]][1] += sizes[division->rooms[region]];
    }
    EACH(const Crossing, crossing, &regions->crossings) {
        uint32_t zone = division->zones[crossing->to];
        if (is_diagonal(crossing->step.direction))
            continue;
        division->work[zone][0] += stays_in_zone(regions, crossing) ? 0 : zone_sizes[zone];
        division->work[zone][1] +=
            stays_in_room(regions, crossing) ? 0 : sizes[division->rooms[crossing->to]];
    }
    free(zone_sizes);
    return true;
}

static bool add_dividers(Division *division)
{
    const Regions *regions = &division->regions;
    EACH(const Crossing, crossing, &regions->crossings) {
        const double *work = division->work[division->zones[crossing->to]];
        if ((crossing->has_door || crossing->step.direction == USE) &&
            policy_divides_zone(work[0], work[1]) &&
            !add_tile(division->graph, end_of(regions, crossing)))
            return false;
    }
    return true;
}

static bool divide_crowded_zones(PlaceGraph *graph)
{
    Division division = {graph};
    Regions *regions = &division.regions;
    uint32_t *sizes = NULL;
    bool ok = regions_build(regions, graph->grid.table, (RegionCuts){.at_all_doors = true}) &&
              (division.rooms = regions_group(regions, stays_in_room)) &&
              (division.zones = regions_group(regions, stays_in_zone)) &&
              (division.work = memory_zeroed(regions->count, sizeof *division.work)) &&
              (sizes = regions_measure(regions)) && count_floods(&division, sizes) &&
              add_dividers(&division);
    regions_free(regions);
    free(division.rooms);
    free(division.zones);
    free(division.work);
    free(sizes);
    return ok;
}

static bool find_places(PlaceGraph *graph, const Mechanics *mechanics)
{
    const MoveTable *table = graph->grid.table;
    graph->is_place = bits_new(spot_count(table));
    if (!graph->is_place || !add_what_matters(graph, mechanics))
        return false;
    bool has_dividers = map_has(table->map, DOOR) || graph->grid.transfers.all.count > 0;
    if (has_dividers && !divide_crowded_zones(graph))
        return false;
    for (size_t i = 0; i < graph->places.count; i++) {
        TransferList transfers = transfers_to(&graph->grid.transfers, graph->places.items[i]);
        EACH(const Transfer, transfer, &transfers)
            if (!add_spot(graph, transfer->from))
                return false;
    }
    tiles_make_set(&graph->places);
    graph->first = memory_zeroed(place_graph_node_count(graph) + 1, sizeof *graph->first);
    return graph->first != NULL;
}

static uint32_t node_at(const PlaceGraph *graph, Spot spot, Direction heading)
{
    return pose_of(&graph->grid, (uint32_t)tiles_find(&graph->places, spot), heading);
}

static bool add_direct_arcs(const PlaceGraph *graph, Spot spot, Direction heading, Arcs *arcs)
{
    const MoveTable *table = graph->grid.table;
    Tile tile = spot_tile(table, spot);
    for (Direction step = NORTH; step <= USE; step++) {
        bool is_legal =
            step == USE ? spot_destination(table, spot) : spot_moves(table, spot) & move_of(step);
        if (!is_legal || !step_is_direct(table, graph->is_place, tile, step))
            continue;
        Arc arc = {pose_step_weight(&graph->grid, tile, heading, step),
                   node_at(graph, spot_after(table, tile, step), step == USE ? heading : step),
                   (uint8_t)step, (uint8_t)step, true};
        if (!array_push(arcs, arc))
            return false;
    }
    return true;
}

bool place_graph_arcs_from(const PlaceGraph *graph, PoseSearch *search, Pose source, Arcs *arcs)
{
    const PoseGrid *grid = &graph->grid;
    Spot spot = pose_place(grid, source);
    if (!add_direct_arcs(graph, spot, pose_heading(grid, source), arcs) ||
        !pose_search_from(search, grid, graph->is_place, source))
        return false;
    // Only a switch is worth stepping off and on again.
    bool loops = map_find(grid->table->map, spot_tile(grid->table, spot), SWITCH);
    for (Pose pose = 0; pose_search_next(search, 0, &pose);) {
        const PoseVisit *visit = &search->visits[pose];
        Spot to = pose_place(grid, pose);
        Arc arc = {visit->weight, node_at(graph, to, visit->step), visit->first, visit->step};
        if ((to != spot || loops) && !array_push(arcs, arc))
            return false;
    }
    return !search->queue.failed;
}

// Whether some step leaves a walker on this spot with this heading.
static bool is_possible(const PoseGrid *grid, Spot spot, Direction heading)
{
    if (grid->headings == 1 || transfers_lead_to(&grid->transfers, spot))
        return true;
    Tile from = map_step(grid->table->map, spot_tile(grid->table, spot), opposite(heading));
    return heading != NO_HEADING && move_table_allows(grid->table, from, heading);
}

bool place_graph_build(PlaceGraph *graph, const SearchGrid *tiles, const Mechanics *mechanics,
                       PoseSearch *search, double most_work)
{
    const PoseGrid *grid = &graph->grid;
    bool ok =
        graph->first || (pose_grid_init(&graph->grid, tiles) && find_places(graph, mechanics));
    // Whichever query comes first does the building, so it is not counted as that query's work.
    uint64_t counted = search->work;
    while (ok && !place_graph_is_whole(graph) && (double)graph->work <= most_work) {
        Spot spot = graph->places.items[pose_place(grid, (Pose)graph->built)];
        Direction heading = pose_heading(grid, (Pose)graph->built);
        size_t first = graph->arcs.count;
        search->work = 0;
        if (is_possible(grid, spot, heading))
            ok = place_graph_arcs_from(graph, search, pose_of(grid, spot, heading), &graph->arcs);
        graph->settled += search->work + WORK_PER_ARC * (graph->arcs.count - first);
        graph->first[++graph->built] = (uint32_t)graph->arcs.count;
        uint64_t forecast =
            graph->settled / graph->built * place_graph_node_count(graph) / FORECAST_MARGIN;
        graph->work =
            MAX(graph->work, MAX(graph->settled, graph->settled > FORECAST_FROM ? forecast : 0));
    }
    search->work = counted;
    if (!ok)
        place_graph_free(graph);
    return ok;
}

void place_graph_free(PlaceGraph *graph)
{
    transfers_free(&graph->grid.transfers);
    free(graph->places.items);
    free(graph->is_place);
    free(graph->first);
    free(graph->arcs.items);
    *graph = (PlaceGraph){0};
}
