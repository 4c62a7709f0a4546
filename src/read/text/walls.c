// Thin-wall mazes: each cell of the lattice is a tile, and what is drawn between two posts an edge.
#include "read/formats.h"

#include "read/advice/advice.h"
#include "read/text/lattice.h"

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
} DrawnCell;

typedef struct {
    Reading *reading;
    Rows rows;
    Lattice lattice;
    DrawnCell *cells; // of the row being read
    Census odd;       // symbols on edges that are walls only because they are nothing else
} Maze;

// The message goes on to say how to read the drawing as plain text instead.
static bool fail_as_walls(Maze *maze, Place place, const char *fault)
{
    maze->reading->trouble = TROUBLE_NOT_THIN_WALLS;
    maze->reading->fault = fault;
    maze->reading->fault_place = place;
    return false;
}

static bool is_plain_floor(const TileSpec *spec)
{
    return spec && spec->kind.feature == FLOOR && spec->kind.cost == 1 && !spec->marker;
}

// `beside` is the tile that a marker would mark, if the edge is part of the outer wall.
static bool see_on_edge(Maze *maze, DrawnEdge *edge, Span character, Place place,
                        const Point *beside)
{
    Reading *reading = maze->reading;
    bool line = lattice_glyph(character, 0) != GLYPH_SYMBOL;
    TileSpec *spec =
        line ? symbol_table_find(&reading->symbols, character) : reading_find(reading, character);
    if (spec && reading->census && !census_add(reading->census, character, spec, false, place))
        return false;
    if (is_plain_floor(spec))
        return true;
    if (spec && is_door(&spec->kind)) {
        if (edge->door && edge->door != spec)
            return fail_as_walls(maze, place, "this edge holds two different doors");
        edge->door = spec;
        return true;
    }
    if (spec && spec->marker && beside) {
        edge->gap = true;
        return reading_mark(reading, spec->marker, *beside);
    }
    edge->wall = true;
    return line || (spec && spec->kind.feature == WALL) ||
           census_add(&maze->odd, character, NULL, beside && !spec, place);
}

static bool see_in_cell(Maze *maze, DrawnCell *cell, Span character, Place place)
{
    if (cell->symbol.size == 0) {
        cell->symbol = character;
        cell->place = place;
    }
    return span_equals(utf8_unstyled(cell->symbol), utf8_unstyled(character)) ||
           fail_as_walls(maze, place, "this cell of a thin-wall maze holds two different symbols");
}

// A post, or the margin, may hold nothing that a tile would be needed for.
static bool see_off_grid(Maze *maze, Span character, Place place, bool outside)
{
    if (!outside && lattice_glyph(character, maze->lattice.post) != GLYPH_SYMBOL)
        return true;
    const TileSpec *spec = reading_find(maze->reading, character);
    if (is_plain_floor(spec) || (!outside && spec && spec->kind.feature == WALL))
        return true;
    return fail_as_walls(maze, place,
                         outside ? "this symbol is outside the frame of the thin-wall maze"
                                 : "this symbol stands where the thin-wall maze has a post");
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
    if (on_post_row == on_post_column)
        return on_post_row ? see_off_grid(maze, character, place, false)
                           : see_in_cell(maze, cell, character, place);
    bool outer = on_post_row ? y == 0 || y == map->height : x == 0 || x == map->width;
    Point beside = {MIN(x, map->width - 1), MIN(y, map->height - 1)};
    return see_on_edge(maze, on_post_row ? &cell->north : &cell->west, character, place,
                       outer ? &beside : NULL);
}

static bool store_edge(Reading *reading, const DrawnEdge *edge, Point point, Direction side)
{
    if (edge->door && !reading_intern(reading, edge->door))
        return false;
    KindNumber plain = edge->wall && !edge->gap ? KIND_WALL : KIND_BARE_EDGE;
    return map_set_edge(reading->map, map_tile(reading->map, point), side,
                        edge->door ? edge->door->number : plain);
}

// A cell is where its symbol is, or else at its middle.
static void store_layout(const Maze *maze, size_t y)
{
    const Lattice *lattice = &maze->lattice;
    TextLayout *layout = &maze->reading->source->layout;
    size_t line = maze->rows.items[y * lattice->pitch_y + lattice->pitch_y / 2].line;
    size_t previous = lattice->left;
    for (size_t x = 0; x < layout->width; x++) {
        const DrawnCell *cell = &maze->cells[x];
        size_t column = lattice->left + x * lattice->pitch_x + lattice->pitch_x / 2 + 1;
        if (cell->symbol.size > 0) {
            line = cell->place.line;
            column = cell->place.column;
        }
        layout->gaps[y * layout->width + x] = (uint8_t)MIN(column - previous, UINT8_MAX);
        previous = column;
    }
    layout->rows[y] = (RowStart){(uint32_t)line, (uint32_t)lattice->left};
}

// The row past the last has only its north edges, and the column past the last its west ones.
static bool store_row(Maze *maze, int y)
{
    Reading *reading = maze->reading;
    const Map *map = reading->map;
    if (y < map->height)
        store_layout(maze, (size_t)y);
    for (Point point = {0, y}; point.x <= map->width; point.x++) {
        const DrawnCell *cell = &maze->cells[point.x];
        Span symbol = cell->symbol.size ? cell->symbol : span_of(" ");
        if ((point.x < map->width && !store_edge(reading, &cell->north, point, NORTH)) ||
            (y < map->height && !store_edge(reading, &cell->west, point, WEST)) ||
            (map_contains(map, point) &&
             !reading_paint_symbol(reading, symbol, point, cell->place)))
            return false;
        maze->cells[point.x] = (DrawnCell){0};
    }
    return true;
}

static bool read_cells(Maze *maze)
{
    size_t pitch = maze->lattice.pitch_y;
    for (size_t i = 0; i < maze->rows.count; i++) {
        const Row *row = &maze->rows.items[i];
        int y = (int)(i / pitch);
        bool on_post_row = i % pitch == 0;
        Place place = place_in(maze->reading, row->line, 1);
        for (Span rest = row->text; rest.size > 0; place.column++) {
            Span character = utf8_next(&rest);
            bool blank = character.size == 1 && is_blank(character.data[0]);
            if (!blank && !see(maze, character, place, y, on_post_row))
                return false;
        }
        if (((i + 1) % pitch == 0 || i + 1 == maze->rows.count) && !store_row(maze, y))
            return false;
    }
    return true;
}

static bool note_odd_walls(Maze *maze)
{
    if (maze->odd.items.count == 0)
        return true;
    // A few in the outer wall are arrows or labels in its openings.
    bool openings = false;
    EACH(CensusItem, item, &maze->odd.items) {
        item->guess = item->count == item->on_border && item->count <= 4 ? "floor" : NULL;
        openings |= item->guess && item->nameable;
    }
    Buffer text = {0};
    census_describe_unknown(&maze->odd, &text);
    buffer_text(&text, openings ? "; for an opening, use"
                                : "; move a tile's symbol into its cell, or give it a meaning that "
                                  "suits an edge: wall, floor or a door");
    advice_write_options(&maze->odd, &text);
    const CensusItem *first = maze->odd.items.items;
    note_at(maze->reading->notes, place_in(maze->reading, first->line, first->column),
            "read as thin wall: %s", buffer_string(&text));
    bool noted = !text.failed;
    buffer_free(&text);
    return noted;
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
    if (!lattice_find(&maze->lattice, maze->rows))
        return false;
    if (lattice->fault)
        return fail_as_walls(maze, place_in(reading, lattice->fault_line, lattice->fault_column),
                             lattice->fault);
    size_t width = (lattice->right - lattice->left) / lattice->pitch_x;
    size_t height = (maze->rows.count - 1) / lattice->pitch_y;
    if (!reading_begin_text(reading, width, height, 0) || !map_add_edges(reading->map))
        return false;
    maze->cells = memory_zeroed(width + 1, sizeof *maze->cells);
    if (!maze->cells || !read_cells(maze) || !note_odd_walls(maze))
        return false;
    if (lattice->guessed_rows)
        note_at(reading->notes, place_in(reading, maze->rows.items[2].line, 1),
                "no wall shows where the rows meet, so cells are read as one line high; draw + "
                "posts to settle that");
    if (width * height == 1)
        note_at(reading->notes, place_in(reading, maze->rows.items->line, 1),
                "this is read as a thin-wall maze of one cell; if each character is a tile, "
                "use " SETTING_INPUT_FORMAT " text");
    reading_note_unusable(reading, "a cell holds one character, so separate symbols with spaces");
    if (reading->census)
        reading->census->has_thin_walls = true;
    return !reading->options->keep_look || keep_drawing(maze);
}

static bool starts_with_post(const Row *row)
{
    Span rest = span_trim(row->text);
    return lattice_glyph(utf8_next(&rest), lattice_post(row->text)) == GLYPH_POST;
}

// Empty lines between lines of posts are not spacing, but cells with no walls.
static bool has_cell_lines(Rows rows)
{
    EACH(const Row, row, &rows)
        if (row->text.size > 0 && !starts_with_post(row))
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
    census_free(&maze.odd);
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
    bool cornered = starts_with_post(rows.items) && starts_with_post(last);
    Span line = line_at_post(last->text);
    for (size_t i = 0; i < 3 && line.size == 0; i++)
        line = line_at_post(rows.items[i].text);
    if (line.size == 0)
        return cornered && span_has(rows.items[1].text, '|') && !reading->symbols.ascii['|'];

    // Where a legend makes tiles of the lines, as for NetHack, a '+' among them is a door.
    return cornered || !symbol_table_find(&reading->symbols, line);
}
