#include "editors/levels.h"

#include "read/read.h"

#include <stdio.h>

static char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    return copy;
}

static bool has_point(const Points *points, Point point)
{
    EACH(const Point, other, points)
        if (point_equals(*other, point))
            return true;
    return false;
}

static const char SYMBOLS[] = {
    [FLOOR] = '.',  [KEY] = 'K',  [SWITCH] = '!', [LINK] = 'U', [LANDING] = 'V', [WARP] = 'W',
    [PORTAL] = 'P', [DOOR] = '+', [GATE] = '=',   [LOCK] = 'L', [WALL] = '#'};

static char symbol_at(const Map *map, Point point)
{
    Tile tile = map_tile(map, point);
    Feature feature = map_kind(map, tile)->feature;
    if (has_point(&map->starts, point) || has_point(&map->goals, point))
        return has_point(&map->starts, point) ? 'S' : 'G';
    if (feature == ONEWAY)
        return "^>v<"[map_kind(map, tile)->way / 2];
    return (char)(feature == FLOOR && map_cost(map, tile) != 1 ? '0' + (int)map_cost(map, tile)
                                                               : SYMBOLS[feature]);
}

static void list_edges(const Map *map, Point point, Buffer *edges)
{
    Tile tile = map_tile(map, point);
    for (Direction side = EAST; side <= SOUTH && !map_is_wall(map, tile); side += 2) {
        Feature feature = map_edge(map, tile, side)->feature;
        if (feature != FLOOR && !map_is_wall(map, map_step(map, tile, side)))
            buffer_printf(edges, "%s%d,%d%s%.*s", edges->count ? " " : "", point.x, point.y,
                          direction_name(side), feature != WALL, &SYMBOLS[feature]);
    }
    if (map_has_post(map, tile, SOUTHEAST))
        buffer_printf(edges, "%s%d,%d*", edges->count ? " " : "", point.x, point.y);
}

static void check_map(const Map *map, const LevelExample *example)
{
    Buffer drawing = {0};
    Buffer names = {0};
    Buffer edges = {0};
    for (int y = 0; y < map->height; y++) {
        buffer_text(&drawing, y ? " " : "");
        for (int x = 0; x < map->width; x++) {
            buffer_char(&drawing, symbol_at(map, (Point){x, y}));
            EACH_KIND(kind, map, map_kind(map, map_tile(map, (Point){x, y})))
                if (kind->name)
                    buffer_printf(&names, "%s%s", names.count ? " " : "",
                                  map_name(map, kind->name));
            list_edges(map, (Point){x, y}, &edges);
        }
    }
    REQUIRE(example->map, "it was read, as %s", buffer_string(&drawing));
    ck_assert_str_eq(buffer_string(&drawing), example->map);
    if (example->names)
        ck_assert_str_eq(buffer_string(&names), example->names);
    if (example->edges)
        ck_assert_str_eq(buffer_string(&edges), example->edges);
    if (example->objects)
        ck_assert_int_eq(map->last_object, example->objects);
    buffer_free(&edges);
    buffer_free(&drawing);
    buffer_free(&names);
}

void expect_level(LevelExample example)
{
    scratch_enter();
    for (size_t i = 0; i < LENGTH(example.beside) && example.beside[i]; i += 2) {
        char *text = with_double_quotes(example.beside[i + 1]);
        write_file(example.beside[i], text);
        free(text);
    }
    Legend legend = {0};
    Error error = {0};
    ck_assert(legend_add_text(&legend, span_of(example.legend ? example.legend : ""), "legend",
                              SCOPE_THIS_MAP, &error));
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.legend = &legend;
    options.level = example.level;
    options.cell = example.cell;

    char *text = with_double_quotes(example.file);
    Map map = {0};
    MapSource source = {0};
    Notes notes = {0};
    MapFile file = {span_of(text), "map", .path = "map", .part = example.part};
    Project *project = NULL;
    ck_assert(!example.part || project_open(&project, &file, &options, &error));
    file.project = project;
    bool read = map_read(&map, &source, &file, &options, &notes, &error);
    project_free(project);
    scratch_leave();
    REQUIRE(read || !example.map, "%s", error.text);
    if (read)
        check_map(&map, &example);
    Span said = read ? buffer_span(&notes) : span_of(error.text);
    REQUIRE(!example.says || memmem(said.data, said.size, example.says, strlen(example.says)),
            "'%s' is not in: %.*s", example.says, (int)said.size, said.data);
    free(text);
    map_free(&map);
    map_source_free(&source);
    buffer_free(&notes);
    legend_free(&legend);
}
