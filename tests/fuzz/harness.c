#include "harness.h"

#include "base/utf8.h"
#include "read/stream/encoding.h"

static const char *const LEGENDS[] = {
    "",
    "other = floor",
    "other = 2.5\n, = wall\n- | = wall\n0 = floor",
    "🧱 = wall\n> = oneway E\nr = key red\nR = locked red toll 2\nspace = 3\n7 = goal",
    "a = link up\nb = warp pit\nc = landing pit\n* = goal\nL = locked spends 1\n+ = gate g open",
    "#808080 = start\n#ff0000 = door\ntransparent = wall",
};

static void check_markers(const Map *map, const Points *points)
{
    EACH(const Point, point, points) {
        EXPECT(map_contains(map, *point));
        EXPECT(point == points->items || point_reading_order(point - 1, point) < 0);
    }
}

static void check_tiles(const Map *map)
{
    for (Tile tile = 0; tile < map->size; tile++) {
        if (map_is_wall(map, tile))
            continue;
        EXPECT(map_contains(map, map_point(map, tile)));
        EXPECT((int)map_kind_number(map, tile) < map->kind_count &&
               map->tiles[tile] != KIND_BARE_EDGE);
        EXPECT(map_cost(map, tile) >= MIN_COST && map_cost(map, tile) <= MAX_COST);
    }
}

static void check_drawing(const Map *map, const MapSource *source)
{
    const Drawing *drawing = &source->drawing;
    int lines = 0;
    for (Span rest = buffer_span(&drawing->text); rest.size > 0; lines++)
        (void)text_next_line(&rest);
    EXPECT(lines == map->height * drawing->pitch.y + drawing->frame);
    EXPECT((lines > 0) != (source->backdrop.width > 0));
}

static void read_and_check(Span bytes, const ReadOptions *options, Inspection *inspection)
{
    Map map = {0};
    MapSource source = {0};
    Notes notes = {0};
    Error error = {0};
    if (map_read(&map, &source, &(MapFile){bytes, "map", .inspection = inspection}, options, &notes,
                 &error)) {
        check_tiles(&map);
        check_markers(&map, &map.starts);
        check_markers(&map, &map.goals);
        Origin origin = map_source_origin(&source, (Point){map.width - 1, map.height - 1});
        EXPECT(origin.line <= bytes.size);
        if (options->keep_look)
            check_drawing(&map, &source);
    } else {
        EXPECT(span_starts_with(span_of(error.text), "map:"));
        EXPECT(error.code != ERROR_MEMORY && error.code != ERROR_NONE);
        EXPECT(strlen(error.text) < sizeof error.text - 1);
    }
    map_free(&map);
    map_source_free(&source);
    buffer_free(&notes);
}

void fuzz_map(const uint8_t *data, size_t size, const char *format)
{
    Legend legend = {0};
    Error error;
    EXPECT(legend_add_file(&legend, span_of(LEGENDS[size % LENGTH(LEGENDS)]), "legend", &error));
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.legend = &legend;
    options.format = format;
    options.keep_look = true;
    read_and_check((Span){(const char *)data, size}, &options, NULL);

    options.format = NULL;
    options.keep_look = size % 2;
    options.cell = 1 + (int)(size % 3);
    options.tolerance = (int)(size % 7) * 10;
    options.grey_cost = size % 4 ? 0 : 9;
    read_and_check((Span){(const char *)data, size}, &options, NULL);

    Inspection inspection = {0};
    read_and_check((Span){(const char *)data, size}, &options, &inspection);
    inspection_free(&inspection);
    EXPECT(legend_read_header_options(&legend, (Span){(const char *)data, size}, "map"));
    legend_free(&legend);
}
