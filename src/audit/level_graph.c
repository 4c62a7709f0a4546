// A level as a designer draws it: areas, the locks and gates between them, and what lies in each.
// Unlocked doors are part of their area, and one-way tiles and warps are arrows.
#include "audit/checks.h"

#include "audit/digraph.h"

#define NO_DEPTH UINT32_MAX

typedef struct {
    const Level *level;
    LevelGraph *graph;
    Regions regions;  // which, unlike the level's, go on through keys and goals
    uint32_t *groups; // by region: a label that those of one node share
    Interner nodes;   // numbered as the graph's, by what they are
    Interner edges;   // likewise
    Interner places;  // a tile and a name,
    Numbers placed;   // and the node of the door or the key there
} GraphBuilder;

typedef enum { NODE_OF_GROUP, NODE_OF_EDGE_DOOR, NODE_OF_ITEMS } NodeSort;

static uint32_t find_node(GraphBuilder *builder, NodeSort sort, Pair what, LevelNode node)
{
    uint32_t number = interner_add(&builder->nodes, (Pair){what.wide, what.narrow * 4 + sort});
    node.depth = NO_DEPTH;
    if (number == builder->graph->nodes.count && !array_push(&builder->graph->nodes, node))
        return NO_NODE;
    return number;
}

static uint32_t node_of(const GraphBuilder *builder, uint32_t region)
{
    return interner_find(&builder->nodes, (Pair){builder->groups[region]});
}

static uint32_t node_at(const GraphBuilder *builder, Tile tile)
{
    return node_of(builder, regions_at(&builder->regions, tile));
}

// Whether a walker on this tile, and in this region, can only go on.
static bool is_passage(const Regions *regions, Tile tile, uint32_t region)
{
    const Map *map = regions->map;
    return !can_bar(map_kind(map, tile)) &&
           (region >= regions->first_in_portal || map_find(map, tile, ONEWAY) ||
            map_find(map, tile, WARP));
}

// A switch belongs to the area around it, and a one-way tile or a warp to where it leads.
static bool is_inside_node(const Regions *regions, const Crossing *crossing)
{
    const Map *map = regions->map;
    Step step = crossing->step;
    Tile target = step_target(map, step.from, step.direction);
    const Kind *from = map_kind(map, step.from);
    const Kind *to = map_kind(map, target);
    if (can_bar(step_edge(map, step.from, step.direction)))
        return false;
    if (is_passage(regions, step.from, crossing->from))
        return true;
    if (step.direction == USE || is_passage(regions, target, crossing->to))
        return false;
    return can_bar(from) || can_bar(to) ? from == to : true;
}

static bool join(Digraph *joins, uint32_t a, uint32_t b)
{
    return digraph_add(joins, a, b) && digraph_add(joins, b, a);
}

static bool group_regions(GraphBuilder *builder)
{
    const Regions *regions = &builder->regions;
    Digraph joins = {0};
    builder->groups = memory_alloc(regions->count, sizeof *builder->groups);
    bool ok = builder->groups != NULL;
    EACH(const Crossing, crossing, &regions->crossings)
        ok = ok &&
             (!is_inside_node(regions, crossing) || join(&joins, crossing->from, crossing->to));
    // A portal that is locked or broken is one node, inside and out.
    EACH(const Tile, tile, &regions->portal_tiles)
        if (can_bar(map_kind(regions->map, *tile)) ||
            map_is_wall(regions->map, map_partner(regions->map, *tile)))
            ok = ok && join(&joins, regions_at(regions, *tile), regions_in_portal(regions, *tile));
    ok = ok && digraph_label_components(&joins, regions->count, builder->groups);
    digraph_free(&joins);
    return ok;
}

// Each is placed at its first tile that is not one-way or a warp, if it has one.
static bool add_areas_and_doors(GraphBuilder *builder)
{
    const Map *map = builder->regions.map;
    const Word *runs = builder->regions.run_starts.bits;
    for (size_t tile = bits_next(runs, 0, map->size - 1); tile != SIZE_MAX;
         tile = bits_next(runs, tile + 1, map->size - 1)) {
        const Kind *kind = map_kind(map, (Tile)tile);
        LevelNode node = {can_bar(kind) ? kind : NULL, map_point(map, (Tile)tile),
                          .depth = NO_DEPTH};
        Pair group = {builder->groups[regions_at(&builder->regions, (Tile)tile)]};
        uint32_t number = find_node(builder, NODE_OF_GROUP, group, node);
        if (number == NO_NODE)
            return false;
        LevelNode *known = &builder->graph->nodes.items[number];
        if (is_passage(&builder->regions, map_tile(map, known->at), 0))
            *known = node;
    }
    return true;
}

static bool add_edge(GraphBuilder *builder, LevelEdge edge)
{
    LevelGraph *graph = builder->graph;
    if (edge.from == edge.to)
        return true;
    Pair ends = {(uint64_t)MIN(edge.from, edge.to) << 32 | MAX(edge.from, edge.to), edge.name};
    uint32_t number = interner_add(&builder->edges, ends);
    if (number == NOT_INTERNED ||
        (number == graph->edges.count && !array_push(&graph->edges, edge)))
        return false;
    if (graph->edges.items[number].from != edge.from)
        graph->edges.items[number].kind = LEVEL_EDGE_TWO_WAY;
    graph->nodes.items[edge.from].is_shown = graph->nodes.items[edge.to].is_shown = true;
    return true;
}

static bool add_crossing(GraphBuilder *builder, const Crossing *crossing)
{
    Step step = crossing->step;
    const Level *level = builder->level;
    const Map *map = level->map;
    Tile target = step_target(map, step.from, step.direction);
    LevelEdge edge = {node_of(builder, crossing->from), node_of(builder, crossing->to)};
    Barrier barrier = barrier_first(map, step);
    if (barrier.kind && barrier.side != NO_HEADING) {
        uint32_t number = things_find(&level->things, barrier.kind, barrier.tile, barrier.side);
        const Thing *door = &level->things.list.items[number];
        uint32_t node = find_node(builder, NODE_OF_EDGE_DOOR, (Pair){number},
                                  (LevelNode){door->kind, things_point(&level->things, door)});
        if (node == NO_NODE || !add_edge(builder, (LevelEdge){edge.from, node}))
            return false;
        edge.from = node;
    }
    const Kind *link =
        step.direction == USE ? map_find(map, step.from, LINK) : map_find(map, target, WARP);
    edge.name = link ? link->name : NO_NAME;
    return add_edge(builder, edge);
}

static bool place(GraphBuilder *builder, Tile tile, Name name, uint32_t node)
{
    uint32_t number = interner_add(&builder->places, (Pair){tile, name});
    return number != NOT_INTERNED &&
           (number < builder->placed.count || array_push(&builder->placed, node));
}

// A patch of keys counts as many, and an object as one.
static bool add_item(GraphBuilder *builder, const Kind *kind, Tile tile)
{
    const Map *map = builder->level->map;
    uint32_t area = node_at(builder, tile);
    Pair what = {area, (uint64_t)kind->name * 2 + (kind->feature == KEY)};
    uint32_t node =
        find_node(builder, NODE_OF_ITEMS, what, (LevelNode){kind, map_point(map, tile)});
    if (node == NO_NODE || !place(builder, tile, kind->name, node))
        return false;
    builder->graph->nodes.items[node].count++;
    return add_edge(builder, (LevelEdge){area, node, LEVEL_EDGE_HOLDS});
}

static void mark_finding(const GraphBuilder *builder, FindingKind kind, Point at, Name name)
{
    const Map *map = builder->level->map;
    Tile tile = map_tile(map, at);
    uint32_t known = interner_find(&builder->places, (Pair){tile, name});
    bool is_of_thing = known != NOT_INTERNED && (name || kind == FINDING_LOCKED_OUT);
    if (!is_of_thing && map_is_wall(map, tile))
        return;
    LevelNode *node =
        &builder->graph->nodes
             .items[is_of_thing ? builder->placed.items[known] : node_at(builder, tile)];
    node->findings |= 1U << kind;
    node->is_shown = true;
}

static bool mark_findings(GraphBuilder *builder)
{
    const Level *level = builder->level;
    for (uint32_t number = 0; number < builder->graph->nodes.count; number++) {
        const LevelNode *node = &builder->graph->nodes.items[number];
        Tile tile = map_tile(level->map, node->at);
        if (node->kind && can_bar(node->kind) &&
            (!place(builder, tile, node->kind->name, number) ||
             !place(builder, tile, NO_NAME, number)))
            return false;
    }
    EACH(const Finding, finding, &level->audit->findings) {
        if (finding_has_place(finding->kind))
            mark_finding(builder, finding->kind, finding->at, finding->key);
        EACH(const Point, door, &finding->doors)
            mark_finding(builder, finding->kind, *door, NO_NAME);
    }
    return true;
}

static void mark_ends(const GraphBuilder *builder)
{
    const Level *level = builder->level;
    LevelNode *nodes = builder->graph->nodes.items;
    EACH(const Point, start, level->options->starts) {
        LevelNode *node = &nodes[node_at(builder, map_tile(level->map, *start))];
        node->has_start = node->is_shown = true;
    }
    EACH(const Tile, goal, &level->marked_goals) {
        if (map_is_wall(level->map, *goal))
            continue;
        LevelNode *node = &nodes[node_at(builder, *goal)];
        node->has_goal = node->is_shown = true;
    }
}

// Breadth first from the starts, along the arrows.
static bool measure_depths(LevelGraph *graph)
{
    Digraph reversed = {0};
    Numbers queue = {0};
    bool ok = true;
    EACH(const LevelEdge, edge, &graph->edges) {
        ok = ok && digraph_add(&reversed, edge->to, edge->from);
        if (ok && edge->kind == LEVEL_EDGE_TWO_WAY)
            ok = digraph_add(&reversed, edge->from, edge->to);
    }
    LevelNode *nodes = graph->nodes.items;
    for (uint32_t node = 0; ok && node < graph->nodes.count; node++) {
        nodes[node].depth = nodes[node].has_start ? 0 : NO_DEPTH;
        ok = !nodes[node].has_start || array_push(&queue, node);
    }
    for (size_t i = 0; ok && i < queue.count; i++) {
        uint32_t node = queue.items[i];
        EACH_SOURCE(edge, &reversed, node) {
            if (ok && nodes[edge->from].depth == NO_DEPTH) {
                nodes[edge->from].depth = nodes[node].depth + 1;
                ok = array_push(&queue, edge->from);
            }
        }
    }
    digraph_free(&reversed);
    free(queue.items);
    return ok;
}

static bool build(GraphBuilder *builder)
{
    const Level *level = builder->level;
    if (!regions_build(&builder->regions, &level->table, (RegionCuts){0}))
        return false;
    if (!group_regions(builder) || !add_areas_and_doors(builder))
        return false;
    EACH(const Crossing, crossing, &builder->regions.crossings)
        if (!add_crossing(builder, crossing))
            return false;
    EACH(const Thing, item, &level->things.list) {
        if (item->kind->feature != KEY && item->kind->feature != SWITCH)
            continue;
        for (const ThingPart *part = item->parts; part;
             part = item->kind->object ? NULL : part->next)
            if (!add_item(builder, item->kind, part->tile))
                return false;
    }
    mark_ends(builder);
    return mark_findings(builder) && measure_depths(builder->graph);
}

bool level_graph_build(LevelGraph *graph, const Level *level)
{
    GraphBuilder builder = {level, graph};
    bool ok = build(&builder);
    regions_free(&builder.regions);
    free(builder.groups);
    interner_free(&builder.nodes);
    interner_free(&builder.edges);
    interner_free(&builder.places);
    free(builder.placed.items);
    return ok;
}
