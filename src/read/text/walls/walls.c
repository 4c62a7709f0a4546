// Thin-wall mazes: each cell of the lattice is a tile, and what is drawn between two posts an edge.
#include "read/text/readers.h"

#include "read/text/walls/lattice.h"

// What has been seen so far of one edge, which may span several characters and lines.
typedef struct {
    TileSpec *door;
    bool wall;
    bool gap; // a marker stands in it
} DrawnEdge;

// A cell and the edges above it and to its left. One more stands past the last column.
typedef struct {
    Span symbol;
    Place place;
    DrawnEdge north;
    DrawnEdge west;
    bool used;
} DrawnCell;

typedef struct {
    Reading *reading;
    Rows rows;
    Lattice lattice;
    GlyphRow row;

    // Nearly all of a maze is blanks, posts and lines of wall where they belong. Those are only
    // noted by column, in the first of each pair for lines of cells and the second for lines of
    // posts.
    uint16_t *expected[2]; // a bit for each such glyph
    uint8_t *drawn[2];     // not 0 where there was one that is not blank

    DrawnCell *cells; // all else in the row being read
} Maze;

// The message starts with the symbol, if any, and goes on to say how to read the drawing as text.
static bool fail_as_walls(Maze *maze, Place place, Span symbol, const char *fault)
{
    Reading *reading = maze->reading;
    reading->trouble = TROUBLE_NOT_THIN_WALLS;
    if (symbol.size == 0)
        return fail_at(reading->error, ERROR_INPUT, place, "%s", fault);
    return fail_at(reading->error, ERROR_INPUT, place, "'%.*s' %s", SPAN_SHOWN(symbol), fault);
}

static bool is_plain_floor(const TileSpec *spec)
{
    return spec && spec->kind.feature == FLOOR && spec->kind.cost == 1 && !spec->marker;
}

static bool are_built_in_doors(const TileSpec *a, const TileSpec *b)
{
    return a->kind.feature == b->kind.feature && a->entry->scope == SCOPE_BUILT_IN &&
           b->entry->scope == SCOPE_BUILT_IN;
}

// `beside` is the tile that a marker would mark, if the edge is part of the outer wall.
static bool see_on_edge(Maze *maze, DrawnEdge *edge, Span character, Place place,
                        const Point *beside)
{
    Reading *reading = maze->reading;
    bool line = lattice_glyph(character, 0) != GLYPH_SYMBOL;
    TileSpec *spec =
        line ? symbol_table_find(&reading->symbols, character) : reading_find(reading, character);
    if ((spec || !line) && reading->census &&
        !census_add_edge(reading->census, character, spec, place, beside != NULL))
        return false;
    if (is_plain_floor(spec))
        return true;
    if (spec && is_door(&spec->kind)) {
        if (edge->door && edge->door != spec && !are_built_in_doors(edge->door, spec))
            return fail_as_walls(maze, place, character, "gives this edge two different doors");
        edge->door = spec;
        return true;
    }
    if (spec && spec->marker && beside) {
        edge->gap = true;
        return reading_mark(reading, spec->marker, *beside);
    }
    edge->wall = true;
    if (line || (spec && spec->kind.feature == WALL))
        return true;
    if (spec)
        return fail_as_walls(maze, place, character,
                             "stands on an edge of the thin-wall maze, where only a wall, floor or "
                             "a door can");
    return reading_meet_unknown(reading);
}

static bool see_in_cell(Maze *maze, DrawnCell *cell, Span character, Place place)
{
    if (cell->symbol.size == 0) {
        cell->symbol = character;
        cell->place = place;
    }
    return span_equals(utf8_unstyled(cell->symbol), utf8_unstyled(character)) ||
           fail_as_walls(maze, place, character,
                         "is a second symbol in its cell of the thin-wall maze");
}

// A post, or the margin, may hold nothing that a tile would be needed for.
static bool see_off_grid(Maze *maze, Span character, Place place, bool outside)
{
    if (!outside && lattice_glyph(character, maze->lattice.post) != GLYPH_SYMBOL)
        return true;
    const TileSpec *spec = reading_find(maze->reading, character);
    if (is_plain_floor(spec) || (!outside && spec && spec->kind.feature == WALL))
        return true;
    return fail_as_walls(maze, place, character,
                         outside ? "is outside the frame of the thin-wall maze"
                                 : "stands where the thin-wall maze has a post");
}

static bool see(Maze *maze, Span character, Place place, int y, bool on_post_row)
{
    const Lattice *lattice = &maze->lattice;
    const Map *map = maze->reading->map;
    size_t column = place.column - 1;
    if (column < lattice->left || column > lattice->right)
        return see_off_grid(maze, character, place, true);

    uint32_t offset = (uint32_t)(column - lattice->left);
    int x = (int)(offset / (uint32_t)lattice->pitch_x);
    bool on_post_column = offset % (uint32_t)lattice->pitch_x == 0;
    DrawnCell *cell = &maze->cells[x];
    cell->used = true;
    if (on_post_row == on_post_column)
        return on_post_row ? see_off_grid(maze, character, place, false)
                           : see_in_cell(maze, cell, character, place);
    bool outer = on_post_row ? y == 0 || y == map->height : x == 0 || x == map->width;
    Point beside = {MIN(x, map->width - 1), MIN(y, map->height - 1)};
    return see_on_edge(maze, on_post_row ? &cell->north : &cell->west, character, place,
                       outer ? &beside : NULL);
}

// Whether a legend makes some line a door or an opening.
static bool gives_lines_meaning(const Reading *reading)
{
    EACH(const TileSpec, spec, &reading->symbols.specs)
        if (spec->kind.feature != WALL && spec->entry->type == SYMBOL_TEXT &&
            lattice_glyph(span_of(spec->entry->text), 0) > GLYPH_SYMBOL)
            return true;
    return false;
}

static bool plan_columns(Maze *maze)
{
    const Lattice *lattice = &maze->lattice;
    size_t size = maze->row.longest + 1;
    maze->expected[0] = memory_alloc(2 * size, sizeof(uint16_t));
    maze->drawn[0] = memory_zeroed(2 * size, 1);
    if (!maze->expected[0] || !maze->drawn[0])
        return false;
    maze->expected[1] = maze->expected[0] + size;
    maze->drawn[1] = maze->drawn[0] + size;
    unsigned lines = ACROSS_GLYPHS | DOWN_GLYPHS | 1U << (GLYPH_POST | GLYPH_BOXED);
    unsigned on_edge = gives_lines_meaning(maze->reading) ? 0 : lines;
    for (size_t x = 0; x < size; x++) {
        bool inside = x >= lattice->left && x <= lattice->right;
        bool post = inside && (x - lattice->left) % lattice->pitch_x == 0;
        maze->expected[0][x] = (uint16_t)(1U << GLYPH_BLANK | (post ? on_edge : 0));
        maze->expected[1][x] = (uint16_t)(1U << GLYPH_BLANK | (post     ? lines | POST_GLYPHS
                                                               : inside ? on_edge
                                                                        : 0));
    }
    return true;
}

// Stores the walls that plain lines draw, as if the row held nothing else.
static void store_plain_edges(Maze *maze, int y)
{
    Map *map = maze->reading->map;
    size_t pitch = maze->lattice.pitch_x;
    size_t width = (size_t)map->width;
    Tile first = map_tile(map, (Point){0, y});
    const uint8_t *restrict across = maze->drawn[1] + maze->lattice.left;
    uint8_t *restrict north = map_edge_slot(map, first, NORTH);
    for (size_t x = 0; x < width; x++)
        north[x] = across[x * pitch + 1] ? KIND_WALL : KIND_BARE_EDGE;
    for (size_t offset = 2; offset < pitch; offset++)
        for (size_t x = 0; x < width; x++)
            north[x] = across[x * pitch + offset] ? KIND_WALL : north[x];
    const uint8_t *restrict down = maze->drawn[0] + maze->lattice.left;
    uint8_t *restrict west = map_edge_slot(map, first, WEST);
    for (size_t x = 0; y < map->height && x <= width; x++)
        west[x] = down[x * pitch] ? KIND_WALL : KIND_BARE_EDGE;
    memset(maze->drawn[0], 0, 2 * (maze->row.longest + 1));
}

static bool store_edge(Reading *reading, const DrawnEdge *edge, Point point, Direction side)
{
    if (!edge->door && !edge->wall && !edge->gap)
        return true;
    if (edge->door && !reading_intern(reading, edge->door))
        return false;
    KindNumber plain = edge->gap ? KIND_BARE_EDGE : KIND_WALL;
    return map_set_edge(reading->map, map_tile(reading->map, point), side,
                        edge->door ? edge->door->number : plain);
}

// The row past the last has only its north edges, and the column past the last its west ones.
static bool store_cell(Maze *maze, Point point)
{
    Reading *reading = maze->reading;
    const Map *map = reading->map;
    DrawnCell cell = maze->cells[point.x];
    maze->cells[point.x] = (DrawnCell){0};
    if (point.x < map->width && !store_edge(reading, &cell.north, point, NORTH))
        return false;
    if (point.y < map->height && !store_edge(reading, &cell.west, point, WEST))
        return false;
    if (!map_contains(map, point))
        return true;
    if (cell.symbol.size == 0)
        return reading_paint_symbol(reading, span_of(" "), point, cell.place);

    // A cell is where its symbol is, rather than at its middle.
    const Lattice *lattice = &maze->lattice;
    TextLayout *layout = &reading->source->layout;
    uint8_t *gap = layout->gaps + (size_t)point.y * layout->width + point.x;
    size_t shift = cell.place.column -
                   (lattice->left + (size_t)point.x * lattice->pitch_x + lattice->pitch_x / 2 + 1);
    gap[0] = (uint8_t)(gap[0] + shift);
    if (point.x + 1 < map->width)
        gap[1] = (uint8_t)(gap[1] - shift);
    layout->rows[point.y].line = (uint32_t)cell.place.line;
    return reading_paint_symbol(reading, cell.symbol, point, cell.place);
}

static void store_layout(const Maze *maze, size_t y)
{
    const Lattice *lattice = &maze->lattice;
    TextLayout *layout = &maze->reading->source->layout;
    const Row *middle = &maze->rows.items[y * lattice->pitch_y + lattice->pitch_y / 2];
    layout->rows[y] =
        (RowStart){(uint32_t)middle->line, (uint32_t)(middle->indent + lattice->left)};
    memset(layout->gaps + y * layout->width, (uint8_t)lattice->pitch_x, layout->width);
    layout->gaps[y * layout->width] = (uint8_t)(lattice->pitch_x / 2 + 1);
}

static bool store_row(Maze *maze, int y)
{
    Map *map = maze->reading->map;
    store_plain_edges(maze, y);
    unsigned blank = maze->reading->shortcuts.kinds[' '];
    if (y < map->height) {
        store_layout(maze, (size_t)y);
        memset(map->tiles + map_tile(map, (Point){0, y}), (uint8_t)blank, (size_t)map->width);
    }
    const DrawnCell *cells = maze->cells;
    for (int x = 0, width = map->width; x <= width; x++)
        if ((cells[x].used || blank == NO_SHORTCUT) && !store_cell(maze, (Point){x, y}))
            return false;
    return true;
}

static bool read_line(Maze *maze, const Row *line, int y, bool on_post_row)
{
    glyph_row_load(&maze->row, line->text);
    const uint8_t *glyphs = maze->row.glyphs;
    const uint16_t *expected = maze->expected[on_post_row];
    uint8_t *drawn = maze->drawn[on_post_row];
    Span rest = line->text;
    for (size_t x = 0, passed = 0, count = maze->row.count; x < count; x++) {
        if (expected[x] >> glyphs[x] & 1) {
            drawn[x] |= glyphs[x];
            continue;
        }
        rest = maze->rows.ascii ? span_from(rest, x - passed) : utf8_skip(rest, x - passed);
        passed = x + 1;
        if (!see(maze, utf8_next(&rest), place_in(maze->reading, line->line, x + 1), y,
                 on_post_row))
            return false;
    }
    return true;
}

static bool read_cells(Maze *maze)
{
    size_t pitch = maze->lattice.pitch_y;
    for (size_t i = 0; i < maze->rows.count; i++) {
        int y = (int)(i / pitch);
        if (!read_line(maze, &maze->rows.items[i], y, i % pitch == 0))
            return false;
        if (((i + 1) % pitch == 0 || i + 1 == maze->rows.count) && !store_row(maze, y))
            return false;
    }
    return true;
}

static bool keep_drawing(const Maze *maze)
{
    const Lattice *lattice = &maze->lattice;
    Drawing *drawing = &maze->reading->source->drawing;
    size_t width = lattice->right - lattice->left + 1;
    *drawing = (Drawing){.pitch = {(int)lattice->pitch_x, (int)lattice->pitch_y},
                         .cell_width = (int)lattice->pitch_x - 1,
                         .frame = 1};
    return drawing_copy_rows(drawing, maze->rows, lattice->left, width, maze->reading->error);
}

static bool read_maze(Maze *maze)
{
    Reading *reading = maze->reading;
    const Lattice *lattice = &maze->lattice;
    if (!lattice_find(&maze->lattice, maze->rows, &maze->row))
        return false;
    if (lattice->fault)
        return fail_as_walls(maze, place_in(reading, lattice->fault_line, lattice->fault_column),
                             span_of(""), lattice->fault);
    size_t width = (lattice->right - lattice->left) / lattice->pitch_x;
    size_t height = (maze->rows.count - 1) / lattice->pitch_y;
    if (width * height == 1 && !reading->forced)
        return fail_as_walls(maze, place_in(reading, maze->rows.items->line, 1), span_of(""),
                             "as a thin-wall maze, this has only one cell");
    if (!text_refuse_joined_symbols(reading, maze->rows) ||
        !reading_begin_text(reading, width, height, 0) || !map_add_edges(reading->map))
        return false;
    maze->cells = memory_zeroed(width + 1, sizeof *maze->cells);
    if (!maze->cells || !plan_columns(maze) || !read_cells(maze))
        return false;
    return !reading->options->keep_look || keep_drawing(maze);
}

// Empty lines between lines of posts are not spacing, but cells with no walls.
static bool has_cell_lines(Rows rows)
{
    EACH(const Row, row, &rows)
        if (row->text.size > 0 && !lattice_starts_with_post(row))
            return true;
    return false;
}

bool walls_read(Reading *reading, Rows rows)
{
    Maze maze = {reading, rows_trimmed(rows)};
    if (maze.rows.count == 0)
        return map_check_size(0, 0, "tiles", reading->error);
    EACH(Row, row, &maze.rows)
        row->text = span_trim_end(row->text);
    if (has_cell_lines(maze.rows))
        rows_undouble(&maze.rows);
    bool done = read_maze(&maze);
    free(maze.cells);
    free(maze.row.storage);
    free(maze.expected[0]);
    free(maze.drawn[0]);
    return done;
}

bool walls_read_redrawn(Reading *reading, Rows original, const Buffer *redrawn)
{
    Span text = buffer_span(redrawn);
    size_t count = 2 * original.count - 1;
    Rows rows = {redrawn->failed ? NULL : memory_alloc(count, sizeof(Row)), count,
                 utf8_is_ascii(text)};
    if (!rows.items)
        return false;
    for (size_t i = 0; i < count; i++)
        rows.items[i] = (Row){text_next_line(&text), original.items[(i + 1) / 2].line};
    bool done = walls_read(reading, rows);
    free(rows.items);
    return done;
}

// The first line of wall that touches a post in this row, or nothing.
static Span line_at_post(Span row)
{
    char post = lattice_post(row);
    Span previous = {""};
    while (row.size > 0) {
        Span character = utf8_next(&row);
        Glyph before = lattice_glyph(previous, post);
        Glyph here = lattice_glyph(character, post);
        if (before == GLYPH_POST && here == GLYPH_ACROSS)
            return character;
        if (before == GLYPH_ACROSS && here == GLYPH_POST)
            return previous;
        previous = character;
    }
    return row;
}

bool walls_test(const Reading *reading, Rows rows)
{
    rows = rows_trimmed(rows);
    if (rows.count < 3)
        return false;
    const Row *last = &array_last(&rows);
    bool cornered = lattice_starts_with_post(rows.items) && lattice_starts_with_post(last);
    Span line = line_at_post(last->text);
    for (size_t i = 0; i < 3 && line.size == 0; i++)
        line = line_at_post(rows.items[i].text);
    if (line.size == 0)
        return cornered && span_has(rows.items[1].text, '|') && !reading->symbols.ascii['|'];

    // Where a legend makes tiles of the lines, as for NetHack, a '+' among them is a door.
    return cornered || !symbol_table_find(&reading->symbols, line);
}
