// Tables of one cell a tile, as spreadsheets and level editors export them.
#include "read/text/readers.h"

#include "read/text/cells.h"
#include "read/text/sheet.h"

#include <stdio.h>

// Remembers the kinds of short cells, since most tables repeat a few.
typedef struct {
    uint64_t text;
    uint16_t kind;
} Memo;
enum { MEMO_BITS = 8 };

typedef struct {
    Reading *reading;
    Rows rows;
    char separator;
    size_t width;
    size_t widest_cell; // in characters, when the drawing is to be kept
    TileSpec floor;
    char unflipped[16];
    bool noted_flip;
    bool blanks_are_floor; // as far as is known yet
    bool checked_points;
    Memo memos[1 << MEMO_BITS];
} Table;

static size_t count_row(Table *table, Span row)
{
    bool keep_look = table->reading->options->keep_look;
    size_t count = 0;
    if (table->separator != ' ' && !keep_look && !span_has(row, '"')) {
        for (size_t i = 0; i < row.size; i++)
            count += row.data[i] == table->separator;
        return count + 1;
    }
    Cells cells = cells_of(row, table->separator);
    for (Span cell; cells_next(&cells, &cell); count++) {
        size_t length = rows_measure(&table->rows, cell);
        table->widest_cell = MAX(table->widest_cell, length);
    }
    return count;
}

static void measure(Table *table)
{
    const Row *shortest = NULL;
    size_t fewest = SIZE_MAX;
    EACH(const Row, row, &table->rows) {
        size_t count = count_row(table, row->text);
        table->width = MAX(table->width, count);
        if (count < fewest) {
            fewest = count;
            shortest = row;
        }
    }
    if (!shortest || fewest == table->width)
        return;
    table->blanks_are_floor =
        sheet_has_blank_floor(&table->reading->symbols, table->rows, table->separator, false);
    if (!table->blanks_are_floor)
        note_at(table->reading->notes, place_in(table->reading, shortest->line, 1),
                "this row has %zu cell%s and the longest has %zu; beyond a row's end is wall",
                fewest, plural(fewest), table->width);
}

// Tiled keeps a tile's flips in the top four of 32 bits, and exports the sum signed or not.
static bool strip_flips(double *number)
{
    enum { ID_BITS = 0x0fffffff, MOST_TILE_IDS = 1 << 20 };
    if (*number < INT32_MIN || *number > UINT32_MAX || *number != (double)(int64_t)*number)
        return false;
    uint32_t bits = (uint32_t)(int64_t)*number;
    if (bits <= ID_BITS || (bits & ID_BITS) >= MOST_TILE_IDS)
        return false;
    *number = bits & ID_BITS;
    return true;
}

// Sets `own` up for a cell that is a cost. NULL if the cell has no meaning. A flipped
// tile's symbol becomes its id.
static TileSpec *cell_spec(Table *table, Span *symbol, TileSpec *own)
{
    Span cell = *symbol;
    const Reading *reading = table->reading;
    double number = 0;
    if (cell.size == 0)
        return &table->floor;
    if (!cells_number(cell, table->separator, &number))
        return reading_find(reading, cell);
    TileSpec *named = symbol_table_find_number(&reading->symbols, number);
    if (!named && strip_flips(&number)) {
        named = symbol_table_find_number(&reading->symbols, number);
        (void)snprintf(table->unflipped, sizeof table->unflipped, "%.0f", number);
        cell = *symbol = span_of(table->unflipped);
    }
    if (named || reading->symbols.other)
        return named ? named : reading->symbols.other;
    if (reading->symbols.numbers_are_codes || number < MIN_COST || number > MAX_COST)
        return symbol_table_find(&reading->symbols, cell);

    // Once the kinds have run out, looking through them for every new cost is time lost.
    *own = floor_spec(number);
    own->interned = reading->map->own_costs != NULL;
    own->number = KIND_OWN_COST;
    return own;
}

// Counts characters only as far as it must, and never the same ones twice in a row.
typedef struct {
    const char *counted_to;
    Place place;
} Cursor;

static Place place_of_cell(Cursor *cursor, Span cell)
{
    cursor->place.column +=
        utf8_count((Span){cursor->counted_to, (size_t)(cell.data - cursor->counted_to)});
    cursor->counted_to = cell.data;
    return cursor->place;
}

static bool check_blank(Table *table, Span cell, Cursor *cursor)
{
    table->blanks_are_floor =
        table->blanks_are_floor ||
        sheet_has_blank_floor(&table->reading->symbols, table->rows, table->separator, true);
    return table->blanks_are_floor ||
           fail_at(table->reading->error, ERROR_INPUT, place_of_cell(cursor, cell),
                   "this cell is empty, in a table of numbers; write its cost, or # for a wall");
}

static bool may_be_thousands(Span cell)
{
    return cell.size > 4 && cell.size < 8 && cell.data[cell.size - 4] == '.' && cell.data[0] != '0';
}

// Where semicolons separate the cells, 1.250 may be a thousand and a quarter. It is not if the
// table has a point that can only be a decimal one, or no number without a point.
static bool check_point(Table *table, Span cell, Cursor *cursor)
{
    enum { SAMPLED_ROWS = 64 };
    if (table->checked_points || !may_be_thousands(cell))
        return true;
    table->checked_points = true;
    bool has_plain_number = false;
    for (size_t y = 0; y < MIN(table->rows.count, SAMPLED_ROWS); y++) {
        Cells cells = cells_of(table->rows.items[y].text, ';');
        for (Span other; cells_next(&cells, &other);) {
            if (!cells_number(other, ';', &(double){0}) || may_be_thousands(other))
                continue;
            if (span_has(other, '.'))
                return true;
            has_plain_number = true;
        }
    }
    return !has_plain_number ||
           fail_at(table->reading->error, ERROR_INPUT, place_of_cell(cursor, cell),
                   "the point in %.*s may be a decimal point or separate thousands; write a comma "
                   "for the one, and nothing for the other",
                   SPAN_SHOWN(cell));
}

static Memo *memo_for(Table *table, uint64_t text)
{
    return &table->memos[text * 0x9e3779b97f4a7c15 >> (64 - MEMO_BITS)];
}

static bool paint_cell(Table *table, Span cell, Point point, Cursor *cursor)
{
    Reading *reading = table->reading;
    bool is_short = cell.size < sizeof(uint64_t);
    uint64_t text = 1;
    for (size_t i = 0; is_short && i < cell.size; i++)
        text = text << 8 | (uint8_t)cell.data[i];
    Memo *memo = memo_for(table, text);
    if (is_short && memo->text == text) {
        reading->map->tiles[map_tile(reading->map, point)] = (uint8_t)memo->kind;
        return true;
    }

    TileSpec own;
    Span symbol = cell;
    TileSpec *spec = cell_spec(table, &symbol, &own);
    if (symbol.data != cell.data && !table->noted_flip) {
        table->noted_flip = true;
        note_at(reading->notes, place_of_cell(cursor, cell),
                "%.*s is read as the tile %s, flipped as in Tiled; so are others like it",
                SPAN_SHOWN(cell), table->unflipped);
    }
    if (spec == &own && table->separator == ';' && !check_point(table, cell, cursor))
        return false;
    if (cell.size == 0 && !check_blank(table, cell, cursor))
        return false;
    if (spec == &own && own.interned && !reading->census)
        return map_set_own_cost(reading->map, map_tile(reading->map, point), own.kind.cost);
    Place place = reading->census ? place_of_cell(cursor, cell) : cursor->place;
    if (!reading_paint_found(reading, symbol, spec, point, place))
        return false;
    if (spec && is_short && reading_shortcut(reading, spec) != NO_SHORTCUT)
        *memo = (Memo){text, reading_shortcut(reading, spec)};
    return true;
}

// Paints cells from `x` on for as long as they are ones that have been seen, each followed by its
// separator. Returns the next x.
static size_t paint_seen_cells(Table *table, Cells *cells, const char **previous, size_t x,
                               size_t y)
{
    Map *map = table->reading->map;
    uint8_t *tiles = map->tiles + map_tile(map, (Point){0, (int)y});
    uint8_t *gaps = table->reading->source->layout.gaps + y * table->width;
    const char *at = cells->rest.data;
    const char *end = at + cells->rest.size;
    const char *last = *previous;
    char separator = cells->separator;
    for (size_t width = table->width; x < width; x++) {
        const char *start = at;
        while (start < end && *start == ' ')
            start++;
        const char *stop = start;
        uint64_t text = 1;
        for (; stop < end && *stop != separator; stop++)
            text = text << 8 | (uint8_t)*stop;
        const Memo *memo = memo_for(table, text);
        if (stop == end || stop - start >= (ptrdiff_t)sizeof text || memo->text != text ||
            *start == '"')
            break;
        tiles[x] = (uint8_t)memo->kind;
        gaps[x] = (uint8_t)MIN(start - last, UINT8_MAX);
        last = start;
        at = stop + 1;
    }
    cells->rest = (Span){at, (size_t)(end - at)};
    *previous = last;
    return x;
}

static bool paint_cells(Table *table, const Row *row, int y)
{
    Cursor cursor = {row->text.data, place_in(table->reading, row->line, row->indent + 1)};
    Cells cells = cells_of(row->text, table->separator);
    TextLayout *layout = &table->reading->source->layout;
    layout->rows[y] = (RowStart){(uint32_t)row->line, (uint32_t)row->indent + 1};
    uint8_t *gaps = layout->gaps + (size_t)y * table->width;
    const char *previous = row->text.data;
    for (size_t x = 0, misses = 0; x < table->width; x++, misses++) {
        // A table of measurements repeats too little for that to pay.
        if (table->rows.ascii && misses <= 16 + x / 2)
            x = paint_seen_cells(table, &cells, &previous, x, (size_t)y);
        if (x == table->width)
            break;
        Span cell = {previous, 0}; // for a missing one
        if (!cells_next(&cells, &cell) && !table->blanks_are_floor)
            break;
        size_t gap = rows_measure(&table->rows, (Span){previous, (size_t)(cell.data - previous)});
        gaps[x] = (uint8_t)MIN(gap, UINT8_MAX);
        previous = cell.data;
        if (!paint_cell(table, cell, (Point){(int)x, y}, &cursor))
            return false;
    }
    return true;
}

// Cells are set flush right in columns of one width, a space apart.
static bool keep_drawing(const Table *table)
{
    Drawing *drawing = &table->reading->source->drawing;
    size_t size = MAX(table->widest_cell, 1);
    if (!drawing_reserve(drawing, table->width * (size + 1), table->rows.count,
                         table->reading->error))
        return false;
    drawing->pitch = (Point){(int)size + 1, 1};
    drawing->cell_width = (int)size;
    EACH(const Row, row, &table->rows) {
        Cells cells = cells_of(row->text, table->separator);
        for (size_t x = 0; x < table->width; x++) {
            Span cell = span_of(""); // for a missing one
            (void)cells_next(&cells, &cell);
            buffer_repeat(&drawing->text, ' ', size - rows_measure(&table->rows, cell));
            for (size_t i = 0; i < cell.size; i++)
                buffer_char(&drawing->text, (char)(cell.data[i] == '\n' ? ' ' : cell.data[i]));
            buffer_char(&drawing->text, x + 1 < table->width ? ' ' : '\n');
        }
    }
    return !drawing->text.failed;
}

static const char *remark_on_unknown(const Table *table)
{
    EACH(const CensusItem, item, &table->reading->census->items) {
        Span cell = span_of(item->text);
        double number = 0;
        if (item->source != BY_NOTHING)
            continue;
        if (cells_number(cell, table->separator, &number)) {
            if (number > MAX_COST || (number > 0 && number < MIN_COST))
                return "a number is a cost only from 0.001 to 1000000";
        } else if (cells_number(cell, ';', &number)) {
            return "a decimal comma is read only where semicolons separate the cells";
        } else if (is_digit(item->text[0]) || span_starts_with(cell, "#DIV")) {
            return "write a plain number in such a cell, or # for a wall";
        } else if (!item->nameable) {
            return "a legend can only name a cell that is one word";
        }
    }
    return NULL;
}

bool table_test(const Reading *reading, Rows rows)
{
    (void)reading;
    return rows.separator != 0;
}

bool table_read(Reading *reading, Rows rows)
{
    char separator = (char)(rows.separator ? rows.separator : cells_any_separator(rows));
    Table table = {reading, sheet_trim(reading, rows, separator), separator,
                   .floor = floor_spec(1)};
    measure(&table);
    if (!reading_begin_text(reading, table.width, table.rows.count, 0))
        return false;
    for (size_t y = 0; y < table.rows.count; y++)
        if (!paint_cells(&table, &table.rows.items[y], (int)y))
            return false;
    reading->clues.may_be_walled = cells_may_be_walled(&reading->symbols, table.rows, separator);
    reading->clues.is_table = true;
    reading->clues.has_blank_floor = table.blanks_are_floor;
    if (reading->census)
        reading->remark = remark_on_unknown(&table);
    return !reading->options->keep_look || keep_drawing(&table);
}
