#include "write/text/dot.h"

#include "write/escape.h"
#include "write/png/name_styles.h"

// More lines than this from the keys of one name to its locks would be a tangle.
enum { MOST_OPENING_LINES = 4 };

typedef struct {
    Buffer *out;
    const Map *map;
    const Audit *audit;
    NameStyles styles;
    Buffer scratch;
} DotWriter;

// For inside a quoted label, where Graphviz reads backslashes and character entities.
static void write_escaped(DotWriter *writer, const char *text)
{
    writer->scratch.count = 0;
    escape_message(&writer->scratch, text);
    EACH(const char, byte, &writer->scratch) {
        if (*byte == '"' || *byte == '\\')
            buffer_char(writer->out, '\\');
        buffer_char(writer->out, *byte);
        if (*byte == '&')
            buffer_text(writer->out, "amp;");
    }
}

static Colour text_colour_on(Colour fill)
{
    unsigned brightness = 3 * (fill >> 16 & 0xff) + 6 * (fill >> 8 & 0xff) + (fill & 0xff);
    return brightness > 1400 ? DARK : WHITE;
}

// By the wave of keys that it needs, or 0 if it is out of reach.
static Colour area_colour(unsigned wave)
{
    return wave ? colour_mix(wave_colour(wave - 1), WHITE, 0.35) : colour_mix(MIST, WHITE, 0.6);
}

// Returns its colour.
static Colour write_area(DotWriter *writer, const LevelNode *node)
{
    const Audit *audit = writer->audit;
    bool is_judged = audit->waves && audit->start_count > 0;
    unsigned wave = is_judged ? audit->waves[map_tile(writer->map, node->at)] : 1;
    buffer_printf(writer->out, "shape=box, style=\"rounded,filled%s\", label=\"area at %d,%d%s",
                  wave ? "" : ",dashed", node->at.x, node->at.y, wave ? "" : "\\nout of reach");
    return area_colour(wave);
}

static Colour write_thing(DotWriter *writer, const LevelNode *node)
{
    static const char *const SHAPES[] = {
        [KEY] = "diamond", [SWITCH] = "ellipse", [GATE] = "hexagon", [LOCK] = "box"};
    static const char *const NOUNS[] = {
        [KEY] = "key", [SWITCH] = "switch", [GATE] = "gate", [LOCK] = "lock"};
    const Kind *kind = node->kind;
    Buffer *out = writer->out;
    buffer_printf(out, "shape=%s, %slabel=\"", SHAPES[kind->feature],
                  kind->feature == LOCK ? "peripheries=2, " : "margin=0.02, ");
    write_escaped(writer, map_name(writer->map, kind->name));
    buffer_printf(out, " %s", NOUNS[kind->feature]);
    if (node->count > 1)
        buffer_printf(out, " \xc3\x97%u", node->count);
    buffer_printf(out, "\\n%d,%d", node->at.x, node->at.y);
    const char *verb = kind->spends ? "spends" : "needs";
    if (kind->feature == GATE)
        buffer_text(out, kind->open ? ", starts open" : ", starts shut");
    else if (kind->count == NEEDS_ALL)
        buffer_printf(out, ", %s all", verb);
    else if (kind->spends || kind->count > 1)
        buffer_printf(out, ", %s %u", verb, MAX(kind->count, 1));
    return writer->styles.by_name[kind->name].colour;
}

// Goes on from within the node's label.
static void finish_node(DotWriter *writer, const LevelNode *node, Colour fill)
{
    Buffer *out = writer->out;
    fill &= WHITE;
    buffer_text(out, node->has_start ? "\\nSTART" : "");
    buffer_text(out, node->has_goal ? "\\nGOAL" : "");
    Colour outline = node->has_goal ? GOAL_RED : node->has_start ? START_GREEN : STONE;
    bool has_error = false;
    for (FindingKind kind = 0; (int)kind < FINDING_KIND_COUNT; kind++) {
        if (!(node->findings >> kind & 1))
            continue;
        bool is_error = finding_severity(kind) == SEVERITY_ERROR;
        buffer_printf(out, "\\n%s %s", is_error ? "\xe2\x9c\x96" : "\xe2\x9a\xa0",
                      finding_kind_name(kind));
        has_error |= is_error;
        outline = has_error ? ALARM : CAUTION;
    }
    buffer_printf(out, "\", fillcolor=\"#%06x\", fontcolor=\"#%06x\", color=\"#%06x\"%s];\n", fill,
                  text_colour_on(fill), outline, outline == STONE ? "" : ", penwidth=3");
}

static void write_node(DotWriter *writer, size_t number, const LevelNode *node)
{
    buffer_printf(writer->out, "  n%zu [", number);
    finish_node(writer, node, node->kind ? write_thing(writer, node) : write_area(writer, node));
}

// Graphviz puts an edge's head below its tail, so each is written away from the start.
static void write_edge(DotWriter *writer, const LevelEdge *edge)
{
    static const char *const STYLES[] = {
        [LEVEL_EDGE_ONE_WAY] = "dir=forward",
        [LEVEL_EDGE_TWO_WAY] = "dir=none",
        [LEVEL_EDGE_HOLDS] = "dir=none, penwidth=0.7, weight=4",
    };
    const LevelNode *nodes = writer->audit->graph.nodes.items;
    bool upwards = nodes[edge->from].depth > nodes[edge->to].depth;
    buffer_printf(writer->out, "  n%u -> n%u [%s", upwards ? edge->to : edge->from,
                  upwards ? edge->from : edge->to,
                  upwards && edge->kind == LEVEL_EDGE_ONE_WAY ? "dir=back" : STYLES[edge->kind]);
    if (edge->name) {
        buffer_text(writer->out, ", label=\" ");
        write_escaped(writer, map_name(writer->map, edge->name));
        buffer_text(writer->out, edge->kind == LEVEL_EDGE_TWO_WAY ? " (link)\"" : " (warp)\"");
    }
    buffer_text(writer->out, "];\n");
}

// The first few nodes of one name: its keys and locks, or its switches and gates.
typedef struct {
    uint32_t nodes[2][MOST_OPENING_LINES]; // what opens, and what is opened
    size_t counts[2];
} Opening;

// A dashed arrow from each key to its locks, and from each switch to its gates. It also puts
// the one above the other.
static void write_openings(DotWriter *writer)
{
    const LevelGraph *graph = &writer->audit->graph;
    size_t count = 2 * ((size_t)writer->map->name_count + 1);
    Opening *openings = memory_zeroed(count, sizeof *openings);
    writer->out->failed |= !openings;
    for (uint32_t node = 0; openings && node < graph->nodes.count; node++) {
        const Kind *kind = graph->nodes.items[node].kind;
        if (!kind || !graph->nodes.items[node].is_shown)
            continue;
        Opening *opening =
            &openings[2 * kind->name + (kind->feature == KEY || kind->feature == LOCK)];
        size_t place = opening->counts[can_bar(kind)]++;
        if (place < MOST_OPENING_LINES)
            opening->nodes[can_bar(kind)][place] = node;
    }
    for (size_t i = 0; openings && i < count; i++) {
        const Opening *opening = &openings[i];
        size_t lines = opening->counts[0] * opening->counts[1];
        for (size_t line = 0; lines <= MOST_OPENING_LINES && line < lines; line++)
            buffer_printf(writer->out, "  n%u -> n%u [style=dashed, weight=0, color=\"#%06x\"];\n",
                          opening->nodes[0][line / opening->counts[1]],
                          opening->nodes[1][line % opening->counts[1]],
                          writer->styles.by_name[i / 2].colour & WHITE);
    }
    free(openings);
}

static void write_level(DotWriter *writer)
{
    const LevelGraph *graph = &writer->audit->graph;
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (graph->nodes.items[i].is_shown)
            write_node(writer, i, &graph->nodes.items[i]);
    EACH(const LevelEdge, edge, &graph->edges)
        write_edge(writer, edge);
    write_openings(writer);
}

static size_t part_number(const Atlas *atlas, Point at)
{
    return (size_t)(atlas_part_at(atlas, at) - atlas->parts.items);
}

// A map of a game is drawn as an area is. NULL if memory is out.
static LevelNode *describe_maps(const AuditResult *result)
{
    const Atlas *atlas = result->map->atlas;
    LevelNode *nodes = memory_zeroed(atlas->parts.count, sizeof *nodes);
    if (!nodes)
        return NULL;
    EACH(const Point, start, result->starts)
        nodes[part_number(atlas, *start)].has_start = true;
    EACH(const Point, goal, result->goals)
        nodes[part_number(atlas, *goal)].has_goal = true;
    EACH(const Finding, finding, &result->audit->findings)
        if (finding_has_place(finding->kind))
            nodes[part_number(atlas, finding->at)].findings |= 1U << finding->kind;
    return nodes;
}

// All the portals, links and warps from one map to another that have the same lock.
typedef struct {
    uint32_t from;
    uint32_t to;
    Name lock;
} Passage;

static bool add_passage(Interner *passages, const Map *map, Tile tile)
{
    Tile far = map_partner(map, tile);
    if (!far)
        return true;
    const Kind *lock = map_find(map, tile, LOCK);
    Passage passage = {(uint32_t)part_number(map->atlas, map_point(map, tile)),
                       (uint32_t)part_number(map->atlas, map_point(map, far)),
                       lock ? lock->name : NO_NAME};
    return passage.from == passage.to ||
           interner_add_bytes(passages, &passage, sizeof passage) != NOT_INTERNED;
}

// A passage and the one back are one line.
static void write_passages(DotWriter *writer)
{
    Buffer *out = writer->out;
    Interner passages = {0};
    Tiles fixtures = {0};
    out->failed |= !map_list_fixtures(writer->map, &fixtures);
    EACH(const Tile, tile, &fixtures)
        out->failed |= !add_passage(&passages, writer->map, *tile);
    for (uint32_t i = 0; i < passages.count; i++) {
        const Passage *passage = interner_key(&passages, i);
        Passage back = {passage->to, passage->from, passage->lock};
        uint32_t twin = interner_find_bytes(&passages, &back, sizeof back);
        if (twin < i)
            continue;
        buffer_printf(out, "  n%u -> n%u [dir=%s", passage->from, passage->to,
                      twin == NOT_INTERNED ? "forward" : "both");
        if (passage->lock) {
            buffer_printf(out, ", color=\"#%06x\", label=\" ",
                          writer->styles.by_name[passage->lock].colour & WHITE);
            write_escaped(writer, map_name(writer->map, passage->lock));
            buffer_text(out, " lock\"");
        }
        buffer_text(out, "];\n");
    }
    free(fixtures.items);
    interner_free(&passages);
}

// Each leads to a node of its own, with the name of the map that it was meant for.
static void write_broken_portals(DotWriter *writer)
{
    const Atlas *atlas = writer->map->atlas;
    Buffer *out = writer->out;
    for (size_t i = 0; i < atlas->portals.count; i++) {
        const MapPortal *portal = &atlas->portals.items[i];
        if (!portal->fault)
            continue;
        Point at = atlas_location(atlas, portal->at).at;
        buffer_printf(
            out,
            "  broken%zu [shape=plain, style=solid, fontcolor=\"#%06x\", label=\"\xe2\x9c\x96 ", i,
            ALARM & WHITE);
        write_escaped(writer, portal->target);
        buffer_printf(out,
                      "\"];\n  n%zu -> broken%zu [style=dashed, color=\"#%06x\", label=\" broken "
                      "at %d,%d\"];\n",
                      part_number(atlas, portal->at), i, ALARM & WHITE, at.x, at.y);
    }
}

static void write_game(DotWriter *writer, const AuditResult *result)
{
    const Atlas *atlas = writer->map->atlas;
    LevelNode *nodes = describe_maps(result);
    writer->out->failed |= !nodes;
    for (size_t i = 0; nodes && i < atlas->parts.count; i++) {
        bool is_entered = !(nodes[i].findings >> FINDING_MAP_OUT_OF_REACH & 1);
        buffer_printf(writer->out, "  n%zu [shape=box, style=\"rounded,filled%s\", label=\"", i,
                      is_entered ? "" : ",dashed");
        write_escaped(writer, atlas->parts.items[i].name);
        finish_node(writer, &nodes[i], area_colour(is_entered));
    }
    free(nodes);
    if (result->starts->count > 0)
        buffer_printf(writer->out, "  {rank=min; n%zu}\n",
                      part_number(atlas, result->starts->items[0]));
    write_passages(writer);
    write_broken_portals(writer);
}

void write_audit_dot(Buffer *out, const AuditResult *result)
{
    DotWriter writer = {out, result->map, result->audit};
    bool is_game = atlas_is_game(result->map->atlas);
    if (name_styles_init(&writer.styles, result->map)) {
        buffer_printf(
            out, "digraph %s {\n  graph [fontname=Helvetica, ranksep=0.35, labelloc=t, label=\"",
            is_game ? "game" : "level");
        write_escaped(&writer, result->name);
        buffer_text(out, "\\n");
        write_audit_verdict(out, result->audit);
        buffer_text(out, "\"];\n  node [fontname=Helvetica, fontsize=11, style=filled];\n"
                         "  edge [fontname=Helvetica, fontsize=10, penwidth=1.6];\n");
        if (is_game)
            write_game(&writer, result);
        else
            write_level(&writer);
        buffer_text(out, "}\n");
    } else {
        out->failed = true;
    }
    out->failed |= writer.scratch.failed;
    name_styles_free(&writer.styles);
    buffer_free(&writer.scratch);
}
