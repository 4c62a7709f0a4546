#include "examples.h"

#include "base/number.h"
#include "cli/options/remedy.h"
#include "read/stream/encoding.h"
#include "read/stream/file.h"

static bool is_among(const Points *points, Point point)
{
    EACH(const Point, member, points)
        if (point_equals(*member, point))
            return true;
    return false;
}

static void show_fixture(Buffer *out, const Map *map, const Kind *kind)
{
    if (kind->feature == ONEWAY)
        buffer_printf(out, ">%s", direction_name(kind->way));
    else if (kind->feature == DOOR)
        buffer_char(out, 'D');
    else if (kind->feature == LINK)
        buffer_printf(out, "link:%s", map_name(map, kind->name));
    else
        buffer_printf(out, "%c:%s", kind->feature == KEY ? 'K' : 'L', map_name(map, kind->name));
    if (kind->cost != 1)
        buffer_printf(out, "*%s", number_text(kind->cost).text);
    if (kind->toll != 0)
        buffer_printf(out, "+%s", number_text(kind->toll).text);
}

static void show_tile(Buffer *out, const Map *map, Point point)
{
    Tile tile = map_tile(map, point);
    const Kind *kind = map_kind(map, tile);
    size_t before = out->count;
    buffer_text(out, is_among(&map->starts, point) ? "S" : "");
    buffer_text(out, is_among(&map->goals, point) ? "G" : "");
    bool marked = out->count > before;
    if (kind->feature == WALL)
        buffer_char(out, '#');
    else if (kind->feature != FLOOR)
        show_fixture(out, map, kind);
    else if (map_cost(map, tile) != 1)
        buffer_printf(out, "%s%s", marked ? "*" : "", number_text(map_cost(map, tile)).text);
    else if (!marked)
        buffer_char(out, '.');
}

static void show_edge(Buffer *out, const Map *map, Point point, Direction side)
{
    const Kind *edge = map_edge(map, map_tile(map, point), side);
    bool outer = !map_contains(map, point_step(point, side));
    if (outer ? edge->feature == WALL : edge->feature == FLOOR || side == NORTH || side == WEST)
        return;
    if (outer)
        buffer_printf(out, "[%s%s", direction_name(side), is_door(edge) ? ":" : "");
    else
        buffer_char(out, side == EAST ? '|' : '_');
    if (is_door(edge))
        show_fixture(out, map, edge);
    buffer_text(out, outer ? "]" : "");
}

static void show_map(Buffer *out, const Map *map)
{
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            buffer_text(out, x ? " " : y ? " / " : "");
            show_tile(out, map, (Point){x, y});
            for (Direction side = NORTH; map->east_edges && side <= WEST; side += 2)
                show_edge(out, map, (Point){x, y}, side);
        }
    }
}

bool outcome_add_legend(Legend *legend, const char *text, Error *error)
{
    if (text && legend_is_preset(text))
        return legend_add_preset(legend, text, error);
    for (Span rest = span_of(text ? text : ""); rest.size > 0;)
        if (!legend_add_entry(legend, text_next_line(&rest), error))
            return false;
    return true;
}

void outcome_read(Outcome *outcome, Span bytes, const char *legend_text, ReadOptions options)
{
    *outcome = (Outcome){0};
    Legend legend = {0};
    Error error = {0};
    options.legend = options.legend ? options.legend : &legend;
    outcome->read = outcome_add_legend(&legend, legend_text, &error) &&
                    map_read(&outcome->map, &outcome->source, &(MapFile){bytes, "map"}, &options,
                             &outcome->said, &error);
    legend_free(&legend);
    EACH(char, byte, &outcome->said)
        *byte = (char)(*byte ? *byte : '\n');
    if (outcome->read)
        show_map(&outcome->shown, &outcome->map);
    else
        buffer_text(&outcome->said, error_finish(&error, (Place){0}));
    remedy_word((char *)buffer_string(&outcome->said), outcome->said.count + 1);
    outcome->said.count = strlen(outcome->said.items);
}

void outcome_free(Outcome *outcome)
{
    map_free(&outcome->map);
    map_source_free(&outcome->source);
    buffer_free(&outcome->shown);
    buffer_free(&outcome->said);
}

void expect_outcome(Outcome *outcome, const char *shown, const char *said)
{
    const char *heard = buffer_string(&outcome->said);
    const char *seen = buffer_string(&outcome->shown);
    REQUIRE(outcome->read == (shown != NULL) && (!shown || strcmp(seen, shown) == 0),
            "expected '%.500s', got '%.500s' %s", shown ? shown : "an error", seen, heard);
    REQUIRE(said ? strstr(heard, said) != NULL : !heard[0], "expected to hear '%s', heard '%s'",
            said ? said : "", heard);
    outcome_free(outcome);
}

void expect_example(const Example *example)
{
    Outcome outcome;
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.format = example->format;
    outcome_read(&outcome, span_of(example->file), example->legend, options);
    expect_outcome(&outcome, example->shown, example->said);
}

void expect_drawing(const char *file, const char *text, Point pitch, int cell_width, int frame)
{
    Outcome outcome;
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.keep_look = true;
    outcome_read(&outcome, span_of(file), NULL, options);
    Drawing *drawing = &outcome.source.drawing;
    ck_assert_str_eq(buffer_string(&drawing->text), text);
    ck_assert(point_equals(drawing->pitch, pitch));
    ck_assert_int_eq(drawing->cell_width, cell_width);
    ck_assert_int_eq(drawing->frame, frame);
    outcome_free(&outcome);
}

bool load_from_source(const char *path, Buffer *bytes)
{
    Buffer whole = {0};
    Error error;
    buffer_printf(&whole, "%s/%s", getenv("DOORPATH_SOURCE"), path);
    bool found = file_read(buffer_string(&whole), bytes, &error);
    buffer_free(&whole);
    return found;
}
