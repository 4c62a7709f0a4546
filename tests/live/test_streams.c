// Long seeded streams of changes and queries. The real program answers them, with one thread and
// with several, and each answer must be that of plain A* on a map built afresh.
#include "plan/planner.h"
#include "read/legend/meaning.h"

#include "support/scratch.h"

enum { WIDTH = 70, HEIGHT = 22, LINES = 1200, MOST_MEANINGS = 12, MOST_KEYS = 2 };

// What a stream starts from and paints with. An edge gets those meanings that suit one.
static const struct {
    const char *symbols;
    const char *meanings[MOST_MEANINGS];
    bool has_edges;
} THEMES[] = {
    {"....#", {"wall", "floor", "floor"}},
    {"....#", {"wall", "floor", "floor", "door", "locked red"}, true},
    {"......##+L", {"door", "locked", "locked red", "locked blue", "gate g", "gate g open"}},
    {".......##+L", {"wall", "floor", "floor", "door toll 3", "locked red", "key red", "key"}},
    {"....#359", {"wall", "floor", "0.5", "2.25", "7", "door cost 2"}, true},
    {".3559#", {"wall", "floor", "3", "9", "2"}},
    {"......#####", {"wall", "wall", "floor"}},
    {".....#", {"wall", "floor", "floor", "floor", "4", "oneway E", "oneway N"}},
    {"......##",
     {"wall", "floor", "floor", "link a", "link b", "warp w", "landing w", "switch g", "gate g",
      "key", "locked spends 1", "locked needs 2"},
     true},
};

static const struct {
    const char *arguments;
    PlanOptions options;
} SETTINGS[] = {
    {"", {{0}}},
    {"--moves 4", {.rules.four_moves = true}},
    {"--cut-corners one", {.rules.corners = CUT_ONE}},
    {"--cut-corners both --step-cost mean",
     {.rules = {.corners = CUT_BOTH, .step_cost = COST_MEAN}}},
    {"--search astar --within 2", {.within = 2}},
};

enum { TILES, EAST_EDGES, SOUTH_EDGES, PLANES };

typedef struct {
    const char *meanings[PLANES][HEIGHT][WIDTH]; // NULL for floor
} Grid;

typedef struct {
    uint64_t seed;
    size_t theme;
    PlanOptions options;
    Grid original;
    Grid grid;
    Map map; // built from `grid`, unless it is zeroed
    Planner planner;
    Workspace *workspace;
    Route route;
    Buffer list;
    Buffer wanted;
} Stream;

static Point any_point(Stream *stream)
{
    int x = (int)random_below(&stream->seed, WIDTH);
    return (Point){x, (int)random_below(&stream->seed, HEIGHT)};
}

static void draw_original(Stream *stream, Buffer *text)
{
    static const char *const MEANINGS[128] = {
        ['#'] = "wall", ['+'] = "door", ['L'] = "locked", ['3'] = "3", ['5'] = "5", ['9'] = "9"};
    const char *symbols = THEMES[stream->theme].symbols;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            char symbol = symbols[random_below(&stream->seed, (uint32_t)strlen(symbols))];
            stream->original.meanings[TILES][y][x] = MEANINGS[(uint8_t)symbol];
            buffer_char(text, symbol);
        }
        buffer_char(text, '\n');
    }
    stream->grid = stream->original;
}

static Meaning parse(const char *text)
{
    Meaning meaning;
    REQUIRE(meaning_parse(span_of(text ? text : "floor"), &meaning, &(Error){0}), "%s", text);
    return meaning;
}

static KindNumber number_of(Map *map, const char *text)
{
    Meaning meaning = parse(text);
    Error error = {0};
    KindNumber number = 0;
    REQUIRE((!feature_has_name(meaning.kind.feature) ||
             map_intern_name(map, span_of(meaning.name), &meaning.kind.name, &error)) &&
                map_intern_kind(map, meaning.kind, &number),
            "%s", error.text);
    return number;
}

// Unlike a map that is read, this one may have links with no partner.
static void pair_links(Map *map)
{
    for (int name = 0; name <= map->name_count; name++)
        REQUIRE(array_push(&map->partners, (Partners){0}), "no memory");
    for (Tile tile = 0; tile < map->size; tile++) {
        const Kind *kind = map_kind(map, tile);
        Partners *partners = &map->partners.items[kind->name];
        if (kind->feature == LINK)
            partners->ends[partners->ends[0] != 0] = tile;
        if (kind->feature == LANDING)
            partners->landing = tile;
    }
}

static void build_afresh(Stream *stream)
{
    Map *map = &stream->map;
    Error error = {0};
    bool ok = map_init(map, WIDTH, HEIGHT, &error) && map_add_edges(map);
    KindNumber floor = number_of(map, NULL);
    for (int i = 0; ok && i < WIDTH * HEIGHT; i++) {
        Tile tile = map_tile(map, (Point){i % WIDTH, i / WIDTH});
        for (int plane = TILES; plane < PLANES; plane++) {
            const char *text = stream->grid.meanings[plane][i / WIDTH][i % WIDTH];
            KindNumber open = plane == TILES ? floor : KIND_BARE_EDGE;
            KindNumber number = text && strcmp(text, "floor") != 0 ? number_of(map, text) : open;
            ok &= plane == TILES
                      ? map_set_tile(map, tile, number)
                      : map_set_edge(map, tile, plane == EAST_EDGES ? EAST : SOUTH, number);
        }
    }
    pair_links(map);
    REQUIRE(ok && planner_init(&stream->planner, map, &stream->options), "%s", error.text);
}

static void forget_map(Stream *stream)
{
    planner_free(&stream->planner);
    map_free(&stream->map);
}

static void add_query(Stream *stream)
{
    static const char *const KEYS[] = {NULL, NULL, "", "red", "plain", "blue,plain,plain"};
    if (!stream->map.tiles)
        build_afresh(stream);
    Point from = any_point(stream);
    Point to = any_point(stream);
    const char *keys = KEYS[random_below(&stream->seed, LENGTH(KEYS))];
    buffer_printf(&stream->list, "%d %d %d %d%s%s\n", from.x, from.y, to.x, to.y,
                  keys ? " keys=" : "", keys ? keys : "");
    if (map_is_wall(&stream->map, map_tile(&stream->map, from))) {
        buffer_text(&stream->wanted, "error\n");
        return;
    }
    Name names[3];
    Names held = {names};
    Span rest = span_of(keys ? keys : "blue");
    for (Span word; (word = span_next_word(&rest, ",")).size > 0;)
        if ((names[held.count] = map_find_name(&stream->map, word)))
            held.count++;
    Error error = {0};
    RouteRequest request = {from, &to, 1, .held = &held};
    REQUIRE(planner_route(&stream->planner, stream->workspace, &request, &stream->route, &error),
            "%s", error.text);
    buffer_printf(&stream->wanted, "%s %.9f\n", status_name(stream->route.status),
                  stream->route.cost);
}

static int count_elsewhere(const Stream *stream, const char *text, Point at)
{
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += stream->grid.meanings[TILES][y][x] == text && !point_equals(at, (Point){x, y});
    return count;
}

static bool add_set(Stream *stream, const char *text, Point low)
{
    Feature feature = parse(text).kind.feature;
    int reach = feature == FLOOR || feature == WALL ? 4 : 1;
    Point high = {low.x + (int)random_below(&stream->seed, (uint32_t)reach), low.y};
    high.y += (int)random_below(&stream->seed, (uint32_t)reach);
    buffer_printf(&stream->list, "set %d,%d %d,%d %s\n", high.x, low.y, low.x, high.y, text);
    int most = feature == LINK ? 2 : feature == LANDING ? 1 : WIDTH * HEIGHT;
    if (high.x >= WIDTH || high.y >= HEIGHT || count_elsewhere(stream, text, low) >= most)
        return false;
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++)
            stream->grid.meanings[TILES][y][x] = text;
    return true;
}

static bool add_edge(Stream *stream, const char *text, Point at)
{
    Direction side = 2 * random_below(&stream->seed, 4);
    buffer_printf(&stream->list, "edge %d,%d %s %s\n", at.x, at.y, direction_name(side), text);
    Kind kind = parse(text).kind;
    if (kind.feature < DOOR && strcmp(text, "floor") != 0)
        return false;
    Point owner = side == WEST || side == NORTH ? point_step(at, side) : at;
    if (owner.x >= 0 && owner.y >= 0)
        stream->grid
            .meanings[side == EAST || side == WEST ? EAST_EDGES : SOUTH_EDGES][owner.y][owner.x] =
            text;
    return true;
}

static void add_change(Stream *stream)
{
    const char *text = NULL;
    while (!text)
        text = THEMES[stream->theme].meanings[random_below(&stream->seed, MOST_MEANINGS)];
    // More keys would only make the searches slow.
    if (parse(text).kind.feature == KEY && count_elsewhere(stream, text, (Point){-1}) >= MOST_KEYS)
        text = "floor";
    uint32_t choice = random_below(&stream->seed, 40);
    bool done = true;
    if (choice == 0) {
        buffer_text(&stream->list, "reset\n");
        stream->grid = stream->original;
    } else if (choice < 12 && THEMES[stream->theme].has_edges) {
        done = add_edge(stream, text, any_point(stream));
    } else {
        done = add_set(stream, text, any_point(stream));
    }
    buffer_text(&stream->wanted, done ? "done\n" : "error\n");
    forget_map(stream);
}

// Changes come before every query, then in a burst, and then not for long enough to build indexes.
static uint32_t changes_in_100(int line)
{
    return line % 400 < 120 ? 50 : line % 400 < 150 ? 100 : line < 800 ? 0 : 3;
}

TEST_EACH(every_answer_is_that_of_a_fresh_map, LENGTH(THEMES) * LENGTH(SETTINGS))
{
    static Stream stream;
    size_t setting = (size_t)_i % LENGTH(SETTINGS);
    stream = (Stream){(uint64_t)_i, (size_t)_i / LENGTH(SETTINGS), SETTINGS[setting].options,
                      .workspace = workspace_new()};
    stream.options.method = METHOD_ASTAR;
    stream.options.fallback = (Fallback){true, true};
    Buffer text = {0};
    draw_original(&stream, &text);
    for (int line = 0; line < LINES; line++) {
        if (random_below(&stream.seed, 100) < changes_in_100(line + 150 * (_i % 2)))
            add_change(&stream);
        else
            add_query(&stream);
    }
    scratch_enter();
    write_file("m.txt", buffer_string(&text));
    write_file("q", buffer_string(&stream.list));
    write_file("wanted", buffer_string(&stream.wanted));
    ck_assert(run_script("tests/live/stream.sh", SETTINGS[setting].arguments));
    scratch_leave();

    forget_map(&stream);
    workspace_free(stream.workspace);
    route_free(&stream.route);
    buffer_free(&text);
    buffer_free(&stream.list);
    buffer_free(&stream.wanted);
}
