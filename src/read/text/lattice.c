// The lattice is the coarsest one that passes through everything that must lie on it. Posts may be
// missing along a straight wall, and a '+' within a wall may be a door, so neither proves much.
#include "read/text/lattice.h"

// What one column of the drawing shows.
typedef struct {
    uint32_t first_line; // of something that must lie on the lattice, or 0
    uint32_t doubtful;   // how many of its posts might be doors
    bool run_end;        // a box-drawing line stops here
} Column;

// Three characters of a row, as it is scanned.
typedef struct {
    Span rest;
    char post;
    size_t column;
    Glyph before;
    Glyph here;
    Glyph after;
    bool boxed; // `here` is not ASCII
    size_t after_size;
} Scanner;

static Glyph box_glyph(uint32_t code)
{
    if (code == 0x2013 || code == 0x2014) // dashes that editors put for hyphens
        return GLYPH_ACROSS;
    if (code < 0x2500 || code > 0x257f || (code >= 0x2571 && code <= 0x2573))
        return GLYPH_SYMBOL;
    if (code <= 0x250b || (code >= 0x254c && code <= 0x254f))
        return code & 2 ? GLYPH_DOWN : GLYPH_ACROSS;
    return code == 0x2550 ? GLYPH_ACROSS : code == 0x2551 ? GLYPH_DOWN : GLYPH_POST;
}

Glyph lattice_glyph(Span character, char post)
{
    if (character.size != 1)
        return character.size ? box_glyph(utf8_code(character)) : GLYPH_BLANK;
    char byte = character.data[0];
    if (is_blank(byte))
        return GLYPH_BLANK;
    if (byte == '-' || byte == '=')
        return GLYPH_ACROSS;
    return byte == '|' ? GLYPH_DOWN : byte == post ? GLYPH_POST : GLYPH_SYMBOL;
}

char lattice_post(Span top_row)
{
    while (top_row.size > 0) {
        Span character = utf8_next(&top_row);
        if (span_is(character, "+") || span_is(character, "o"))
            return character.data[0];
        if (lattice_glyph(character, 0) == GLYPH_POST)
            break;
    }
    return 0;
}

size_t lattice_gcd(size_t a, size_t b)
{
    return b ? lattice_gcd(b, a % b) : a;
}

static void look_ahead(Scanner *scanner)
{
    Span character = utf8_next(&scanner->rest);
    scanner->after = lattice_glyph(character, scanner->post);
    scanner->after_size = character.size;
}

static Scanner scanner_of(const Row *row, char post)
{
    Scanner scanner = {.rest = row->text, .post = post, .column = SIZE_MAX};
    look_ahead(&scanner);
    return scanner;
}

static bool scan(Scanner *scanner)
{
    if (scanner->after_size == 0)
        return false;
    scanner->before = scanner->here;
    scanner->here = scanner->after;
    scanner->boxed = scanner->after_size > 1;
    scanner->column++;
    look_ahead(scanner);
    return true;
}

static bool is_run(Glyph glyph)
{
    return glyph == GLYPH_ACROSS || glyph == GLYPH_POST;
}

typedef enum { SHOWS_NOTHING, SHOWS_SYMBOLS, MAY_BE_POSTS, MUST_BE_POSTS } Evidence;

// In "|   +   |" the '+' may be a post or a door.
static Evidence row_evidence(const Row *row, char post)
{
    size_t counts[GLYPH_POST + 1] = {0};
    for (Scanner at = scanner_of(row, post); scan(&at); counts[at.here]++)
        if (at.here == GLYPH_ACROSS ? is_run(at.before) || is_run(at.after)
                                    : at.here == GLYPH_POST && at.boxed)
            return MUST_BE_POSTS;
    if (counts[GLYPH_POST] >= 2 && counts[GLYPH_POST] > counts[GLYPH_SYMBOL] && !counts[GLYPH_DOWN])
        return MUST_BE_POSTS;
    return counts[GLYPH_SYMBOL] ? SHOWS_SYMBOLS : counts[GLYPH_POST] ? MAY_BE_POSTS : SHOWS_NOTHING;
}

// A drawing that leaves out posts along straight walls would not put one in the middle of such a
// wall.
static bool interrupts_wall(const Row *row, char post)
{
    size_t at =
        (size_t)((const char *)memchr(row->text.data, post, row->text.size) - row->text.data);
    return span_starts_with(span_from(row[-1].text, at), "|") &&
           span_starts_with(span_from(row[1].text, at), "|");
}

static void set_fault(Lattice *lattice, size_t line, size_t column, const char *fault)
{
    if (lattice->fault)
        return;
    lattice->fault = fault;
    lattice->fault_line = line;
    lattice->fault_column = column + 1;
}

static void find_rows(Lattice *lattice, Rows rows)
{
    const Row *ends[] = {rows.items, &array_last(&rows)};
    for (size_t i = 0; i < LENGTH(ends); i++)
        if (rows.count < 3 || row_evidence(ends[i], lattice->post) != MUST_BE_POSTS)
            set_fault(lattice, ends[i]->line, 0,
                      "a thin-wall maze starts and ends with a line of posts, with cells between");

    for (size_t y = 1; y < rows.count && !lattice->fault; y++) {
        if (row_evidence(&rows.items[y], lattice->post) != MUST_BE_POSTS)
            continue;
        lattice->pitch_y = lattice_gcd(y, lattice->pitch_y);
        if (lattice->pitch_y == 1)
            set_fault(lattice, rows.items[y].line, 0, "the lines of posts are not evenly spaced");
    }
    for (size_t y = 2; y + 1 < rows.count && lattice->pitch_y > 2; y++) {
        size_t finer = lattice_gcd(y, lattice->pitch_y);
        if (finer > 1 && row_evidence(&rows.items[y], lattice->post) == MAY_BE_POSTS &&
            !interrupts_wall(&rows.items[y], lattice->post))
            lattice->pitch_y = finer;
    }
}

static void survey_row(Lattice *lattice, const Row *row, bool on_lattice, Column *columns)
{
    bool omits_posts = !span_starts_with(span_trim(row->text), (char[]){lattice->post, 0});
    for (Scanner at = scanner_of(row, lattice->post); scan(&at);) {
        Column *column = &columns[at.column];
        bool post = at.here == GLYPH_POST && on_lattice;
        bool mid_edge = is_run(at.before) ? is_run(at.after)
                                          : !omits_posts && !is_run(at.after) &&
                                                at.after_size > 0 && at.column > lattice->left;
        if (post && !at.boxed && mid_edge)
            column->doubtful++;
        else if ((post || at.here == GLYPH_DOWN) && !column->first_line)
            column->first_line = (uint32_t)row->line;
        column->run_end |= at.here == GLYPH_ACROSS && at.boxed &&
                           (at.before == GLYPH_BLANK || at.after == GLYPH_BLANK);
        if (post || at.here == GLYPH_DOWN) {
            lattice->left = MIN(lattice->left, at.column);
            lattice->right = MAX(lattice->right, at.column);
        }
    }
}

static void find_columns(Lattice *lattice, Rows rows, const Column *columns)
{
    size_t post_rows = (rows.count - 1) / lattice->pitch_y + 1;
    size_t finer = 0;
    size_t previous = lattice->left;
    size_t closest = SIZE_MAX;
    for (size_t x = lattice->left + 1; x <= lattice->right; x++) {
        const Column *column = &columns[x];
        if (column->run_end)
            finer = lattice_gcd(x - lattice->left, finer);
        if (!column->first_line && 2 * (size_t)column->doubtful <= post_rows)
            continue;
        lattice->pitch_x = lattice_gcd(x - lattice->left, lattice->pitch_x);
        closest = MIN(closest, x - previous);
        previous = x;
        if (lattice->pitch_x == 1 ||
            (lattice->post && closest > lattice->pitch_x && x == lattice->right))
            set_fault(lattice, column->first_line ? column->first_line : rows.items->line, x,
                      "the posts and walls are not evenly spaced");
    }
    finer = lattice_gcd(finer, lattice->pitch_x);
    if (lattice->pitch_x == 0)
        set_fault(lattice, rows.items->line, 0, "the maze needs posts at its left and its right");
    else if (finer > 1)
        lattice->pitch_x = finer;
}

// In a box drawing, a line of the lattice that no wall follows leaves no trace. But people do not
// draw cells taller than they are wide.
static bool hides_rows(const Lattice *lattice, Rows rows)
{
    size_t pitch = lattice->pitch_y;
    bool one_row = rows.count == pitch + 1;
    if (lattice->post || pitch % 2 == 1 || pitch == 2 || pitch + one_row <= lattice->pitch_x)
        return false;
    for (size_t y = 2; y < rows.count; y += 2)
        if (row_evidence(&rows.items[y], 0) == SHOWS_SYMBOLS)
            return false;
    return true;
}

bool lattice_find(Lattice *lattice, Rows rows)
{
    *lattice = (Lattice){.post = lattice_post(rows.items->text), .left = SIZE_MAX};
    find_rows(lattice, rows);
    if (lattice->fault || lattice->pitch_y == 0)
        return true;

    size_t longest = 0;
    EACH(const Row, row, &rows)
        longest = MAX(longest, row->text.size);
    Column *columns = memory_zeroed(longest, sizeof *columns);
    if (!columns)
        return false;
    for (size_t y = 0; y < rows.count; y++)
        survey_row(lattice, &rows.items[y], y % lattice->pitch_y == 0, columns);
    lattice->left = MIN(lattice->left, lattice->right);
    find_columns(lattice, rows, columns);
    free(columns);

    lattice->guessed_rows = !lattice->fault && hides_rows(lattice, rows);
    if (lattice->guessed_rows)
        lattice->pitch_y = 2;
    return true;
}
