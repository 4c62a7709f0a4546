// The bytes are a query list whose changes are made to a small map. A reset must undo them all.
#include "harness.h"

#include "read/change_line.h"
#include "read/queries.h"
#include "read/stream/lines.h"

enum { WIDTH = 70, HEIGHT = 4 };

static bool check_delta(void *map, MapDelta delta)
{
    EXPECT(map_contains(map, delta.box.low) && map_contains(map, delta.box.high));
    return true;
}

static void check_links(const Map *map)
{
    for (Tile tile = 0; tile < map->size; tile++) {
        Tile partner = map_partner(map, tile);
        if (partner && map_kind(map, tile)->feature == LINK)
            EXPECT(partner != tile && map_partner(map, partner) == tile);
        else if (partner)
            EXPECT(map_kind(map, partner)->feature == LANDING);
    }
}

static void make_changes(MapEditor *editor, Span bytes)
{
    LineReader reader;
    QueryParser parser = {0};
    Error error = {0};
    Span line;
    lines_from_memory(&reader, bytes, "list");
    while (lines_next(&reader, &line, &error) == LINE_READ) {
        ListedQuery query;
        MapChange change;
        error.code = ERROR_NONE;
        if (query_parse(&parser, line, reader.place, &query, &error) != QUERY_CHANGE)
            continue;
        bool done = change_line_parse(query.change, reader.place, &change, &error) &&
                    map_editor_apply(editor, &change, &error);
        EXPECT(done == !error.code);
        bool compacted;
        EXPECT(reader.place.line % 4 || map_editor_compact(editor, &compacted));
        check_links(editor->map);
    }
    lines_free(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Map map = {0};
    Error error = {0};
    KindNumber floor = 0;
    EXPECT(map_init(&map, WIDTH, HEIGHT, &error));
    EXPECT(map_intern_kind(&map, (Kind){FLOOR, .cost = 1}, &floor));
    for (int y = 0; y < HEIGHT; y++)
        memset(map.tiles + map_tile(&map, (Point){0, y}), (int)floor, WIDTH);

    MapEditor editor = {&map, check_delta, &map};
    make_changes(&editor, (Span){(const char *)data, size});
    EXPECT(map_editor_apply(&editor, &(MapChange){CHANGE_RESET}, &error));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        Tile tile = map_tile(&map, (Point){i % WIDTH, i / WIDTH});
        EXPECT(map_kind_number(&map, tile) == floor);
        for (Direction side = NORTH; side <= WEST; side += 2)
            EXPECT(map_edge_number(&map, tile, side) == KIND_BARE_EDGE);
    }
    map_editor_free(&editor);
    map_free(&map);
    return 0;
}
