#include "search/state/places/place_graph.h"

// An arc counts as this many settled poses, so that a limit on work also limits memory.
enum { WORK_PER_ARC = 32 };

// A hopeless graph is given up early, going by this much work and allowing for this much error.
enum { FORECAST_FROM = 1 << 24, FORECAST_MARGIN = 4 };

static bool is_place(const Mechanics *mechanics, const Kind *kind)
{
    const NameUse *use = &mechanics->names[kind->name];
    return kind->feature == KEY ? use->has_lock || use->is_collected : kind->feature != ONEWAY;
}

static bool add_sides_of_door_edges(PlaceGraph *graph, const Map *map)
{
    for (Tile tile = 0; map->east_edges && tile < map->size; tile++) {
        for (Direction side = EAST; side <= SOUTH; side += 2) {
            Tile sides[] = {tile, map_step(map, tile, side)};
            for (size_t i = 0; i < LENGTH(sides) && is_door(map_edge(map, tile, side)); i++)
                if (!map_is_wall(map, sides[i]) && !array_push(&graph->places, sides[i]))
                    return false;
        }
    }
    return true;
}

static bool find_places(PlaceGraph *graph, const Mechanics *mechanics)
{
    const Map *map = mechanics->map;
    Tiles *places = &graph->places;
    if (!map_list_fixtures(map, places))
        return false;
    size_t kept = 0;
    EACH(const Tile, tile, places)
        if (is_place(mechanics, map_kind(map, *tile)))
            places->items[kept++] = *tile;
    places->count = kept;
    if (!add_sides_of_door_edges(graph, map))
        return false;
    tiles_make_set(places);

    graph->is_place = bits_new(map->size);
    if (!graph->is_place)
        return false;
    EACH(const Tile, tile, places)
        bits_set(graph->is_place, *tile);
    graph->first = memory_zeroed(place_graph_node_count(graph) + 1, sizeof *graph->first);
    return graph->first != NULL;
}

static uint32_t node_at(const PlaceGraph *graph, Tile tile, Direction heading)
{
    return pose_of(&graph->grid, (uint32_t)tiles_find(&graph->places, tile), heading);
}

static bool add_direct_arcs(const PlaceGraph *graph, Tile tile, Direction heading, Arcs *arcs)
{
    const MoveTable *table = graph->grid.table;
    const Map *map = table->map;
    for (Direction step = NORTH; step <= USE; step += 2) {
        Tile to = step_target(map, tile, step);
        bool direct = step == USE ? !map_is_wall(map, to)
                                  : move_table_allows(table, tile, step) &&
                                        is_door(map_edge(map, tile, step));
        if (!direct)
            continue;
        Arc arc = {pose_step_weight(&graph->grid, tile, heading, step),
                   node_at(graph, to, step == USE ? heading : step), (uint8_t)step, (uint8_t)step,
                   true};
        if (!array_push(arcs, arc))
            return false;
    }
    return true;
}

bool place_graph_arcs_from(const PlaceGraph *graph, PoseSearch *search, Pose source, Arcs *arcs)
{
    const PoseGrid *grid = &graph->grid;
    Tile tile = pose_place(grid, source);
    if (!add_direct_arcs(graph, tile, pose_heading(grid, source), arcs) ||
        !pose_search_from(search, grid, graph->is_place, source))
        return false;
    // Only a switch is worth stepping off and on again.
    bool loops = map_kind(grid->table->map, tile)->feature == SWITCH;
    for (Pose pose = 0; pose_search_next(search, 0, &pose);) {
        const PoseVisit *visit = &search->visits[pose];
        Tile to = pose_place(grid, pose);
        Arc arc = {visit->weight, node_at(graph, to, visit->step), (uint8_t)visit->origin,
                   visit->step};
        if ((to != tile || loops) && !array_push(arcs, arc))
            return false;
    }
    return !search->queue.failed;
}

// Whether some step leaves a walker on this tile with this heading.
static bool is_possible(const PoseGrid *grid, Tile tile, Direction heading)
{
    const Map *map = grid->table->map;
    Feature feature = map_kind(map, tile)->feature;
    if (grid->headings == 1 || feature == LINK || feature == LANDING)
        return true;
    return heading != NO_HEADING &&
           move_table_allows(grid->table, map_step(map, tile, opposite(heading)), heading);
}

bool place_graph_build(PlaceGraph *graph, const PoseGrid *grid, const Mechanics *mechanics,
                       PoseSearch *search, double most_work)
{
    bool ok = true;
    if (!graph->first) {
        graph->grid = *grid;
        ok = find_places(graph, mechanics);
    }
    // Whichever query comes first does the building, so it is not counted as that query's work.
    uint64_t counted = search->work;
    while (ok && !place_graph_is_whole(graph) && (double)graph->work <= most_work) {
        Tile tile = graph->places.items[pose_place(grid, (Pose)graph->built)];
        Direction heading = pose_heading(grid, (Pose)graph->built);
        size_t first = graph->arcs.count;
        search->work = 0;
        if (is_possible(grid, tile, heading))
            ok = place_graph_arcs_from(graph, search, pose_of(grid, tile, heading), &graph->arcs);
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
    free(graph->places.items);
    free(graph->is_place);
    free(graph->first);
    free(graph->arcs.items);
    *graph = (PlaceGraph){0};
}
