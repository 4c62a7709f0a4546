// The lattice is the coarsest one that passes through everything that must lie on it. Posts may be
// missing along a straight wall, and a '+' within a wall may be a door, so neither proves much.
#include "read/text/walls/lattice.h"

// What one column of the drawing shows.
typedef struct {
    uint32_t first_line; // of something that must lie on the lattice, or 0
    uint32_t doubtful;   // how many of its posts might be doors
    uint16_t settled;    // a bit for each glyph that would tell nothing new
    bool run_end;        // a box-drawing line stops here
} Column;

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

static bool glyph_row_init(GlyphRow *row, Rows rows, char post)
{
    size_t longest = 0;
    EACH(const Row, line, &rows)
        longest = MAX(longest, line->text.size);
    *row = (GlyphRow){
        .ascii = rows.ascii, .longest = longest, .storage = memory_zeroed(longest + 2, 1)};
    row->glyphs = row->storage ? row->storage + 1 : NULL;
    for (size_t i = 0; i < 128; i++) {
        row->table[i] = (uint8_t)lattice_glyph((Span){(char[]){(char)i}, 1}, post);
        row->table[128 + i] = (uint8_t)(box_glyph(0x2500 + (uint32_t)i) | GLYPH_BOXED);
    }
    return row->storage != NULL;
}

// For a line of only ASCII and box-drawing characters; gives SIZE_MAX for any other. Blanks and
// lines come in no order that a branch could predict, so every byte gets the same treatment.
static size_t load_boxes(GlyphRow *row, Span text)
{
    const uint8_t *restrict bytes = (const uint8_t *)text.data;
    uint8_t *restrict glyphs = row->glyphs;
    size_t count = 0;
    unsigned strays = 0;
    unsigned recent = 0; // the last three bytes
    for (size_t at = 0; at < text.size; at++) {
        unsigned byte = bytes[at];
        recent = (recent << 8 | byte) & 0xffffff;
        unsigned boxed = recent >> 9 == 0xe29400 >> 9;
        glyphs[count] = row->table[(byte & 0x7f) | boxed << 7 | (boxed & recent >> 8) << 6];
        count += (byte < 0x80) | boxed;
        strays += (unsigned)(byte >= 0xc0) - boxed;
    }
    return strays ? SIZE_MAX : count;
}

void glyph_row_load(GlyphRow *row, Span text)
{
    uint8_t *restrict glyphs = row->glyphs;
    size_t count = row->ascii ? text.size : load_boxes(row, text);
    if (row->ascii) {
#pragma GCC unroll 8
        for (size_t x = 0; x < count; x++)
            glyphs[x] = row->table[(uint8_t)text.data[x]];
    } else if (count == SIZE_MAX) {
        for (count = 0; text.size > 0; count++) {
            Span character = utf8_next(&text);
            glyphs[count] = character.size == 1
                                ? row->table[character.data[0] & 0x7f]
                                : (uint8_t)(lattice_glyph(character, 0) | GLYPH_BOXED);
        }
    }
    glyphs[count] = GLYPH_BLANK;
    row->count = count;
}

static bool is_run(unsigned glyph)
{
    glyph &= GLYPH_SHAPE;
    return glyph == GLYPH_ACROSS || glyph == GLYPH_POST;
}

typedef enum { SHOWS_NOTHING, SHOWS_SYMBOLS, MAY_BE_POSTS, MUST_BE_POSTS } Evidence;

// In "|   +   |" the '+' may be a post or a door.
static Evidence row_evidence(GlyphRow *row, const Row *line)
{
    glyph_row_load(row, line->text);
    const uint8_t *glyphs = row->glyphs;
    size_t posts = 0;
    size_t symbols = 0;
    bool down = false;
    for (size_t x = 0; x < row->count; x++) {
        unsigned shape = glyphs[x] & GLYPH_SHAPE;
        if (shape == GLYPH_ACROSS ? is_run(glyphs[x + 1]) || is_run((glyphs - 1)[x])
                                  : glyphs[x] == (GLYPH_POST | GLYPH_BOXED))
            return MUST_BE_POSTS;
        posts += shape == GLYPH_POST;
        symbols += shape == GLYPH_SYMBOL;
        down |= shape == GLYPH_DOWN;
    }
    if (posts >= 2 && posts > symbols && !down)
        return MUST_BE_POSTS;
    return symbols ? SHOWS_SYMBOLS : posts ? MAY_BE_POSTS : SHOWS_NOTHING;
}

// A quick way to rule out most lines of cells.
static bool may_hold_posts(const Lattice *lattice, Rows rows, const Row *line)
{
    return !rows.ascii || span_has(line->text, lattice->post) || span_has(line->text, '-') ||
           span_has(line->text, '=');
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

static void find_rows(Lattice *lattice, Rows rows, GlyphRow *row)
{
    const Row *ends[] = {rows.items, &array_last(&rows)};
    for (size_t i = 0; i < LENGTH(ends); i++)
        if (rows.count < 3 || row_evidence(row, ends[i]) != MUST_BE_POSTS)
            set_fault(lattice, ends[i]->line, 0,
                      "a thin-wall maze starts and ends with a line of posts, with cells between");

    for (size_t y = 1; y < rows.count && !lattice->fault; y++) {
        bool on_lattice = lattice->pitch_y > 0 && y % lattice->pitch_y == 0;
        if (on_lattice || !may_hold_posts(lattice, rows, &rows.items[y]) ||
            row_evidence(row, &rows.items[y]) != MUST_BE_POSTS)
            continue;
        lattice->pitch_y = lattice_gcd(y, lattice->pitch_y);
        if (lattice->pitch_y == 1)
            set_fault(lattice, rows.items[y].line, 0, "the lines of posts are not evenly spaced");
    }
    for (size_t y = 2; y + 1 < rows.count && lattice->pitch_y > 2; y++) {
        size_t finer = lattice_gcd(y, lattice->pitch_y);
        if (finer > 1 && finer < lattice->pitch_y &&
            row_evidence(row, &rows.items[y]) == MAY_BE_POSTS &&
            !interrupts_wall(&rows.items[y], lattice->post))
            lattice->pitch_y = finer;
    }
}

static void survey_glyph(Lattice *lattice, const Row *line, const GlyphRow *row, size_t x,
                         Column *column)
{
    unsigned before = (row->glyphs - 1)[x];
    unsigned here = row->glyphs[x];
    unsigned after = row->glyphs[x + 1];
    if (here == (GLYPH_ACROSS | GLYPH_BOXED)) {
        column->run_end |= before == GLYPH_BLANK || after == GLYPH_BLANK;
        column->settled |= (uint16_t)(column->run_end << here);
        return;
    }
    bool omits_posts = !span_starts_with(span_trim(line->text), (char[]){lattice->post, 0});
    bool mid_edge = is_run(before)
                        ? is_run(after)
                        : !omits_posts && !is_run(after) && x + 1 < row->count && x > lattice->left;
    if (here == GLYPH_POST && mid_edge) {
        column->doubtful++;
    } else {
        column->first_line = (uint32_t)line->line;
        column->settled |= DOWN_GLYPHS | POST_GLYPHS;
    }
    lattice->left = MIN(lattice->left, x);
    lattice->right = MAX(lattice->right, x);
}

static void survey_row(Lattice *lattice, const Row *line, GlyphRow *row, bool on_lattice,
                       Column *columns)
{
    unsigned telling =
        DOWN_GLYPHS | 1U << (GLYPH_ACROSS | GLYPH_BOXED) | (on_lattice ? POST_GLYPHS : 0);
    glyph_row_load(row, line->text);
    const uint8_t *glyphs = row->glyphs;
    for (size_t x = 0, count = row->count; x < count; x++)
        if ((telling & ~(unsigned)columns[x].settled) >> glyphs[x] & 1)
            survey_glyph(lattice, line, row, x, &columns[x]);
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
static bool hides_rows(const Lattice *lattice, Rows rows, GlyphRow *row)
{
    size_t pitch = lattice->pitch_y;
    bool one_row = rows.count == pitch + 1;
    if (lattice->post || pitch % 2 == 1 || pitch == 2 || pitch + one_row <= lattice->pitch_x)
        return false;
    for (size_t y = 2; y < rows.count; y += 2)
        if (row_evidence(row, &rows.items[y]) == SHOWS_SYMBOLS)
            return false;
    return true;
}

bool lattice_find(Lattice *lattice, Rows rows, GlyphRow *row)
{
    *lattice = (Lattice){.post = lattice_post(rows.items->text), .left = SIZE_MAX};
    if (!glyph_row_init(row, rows, lattice->post))
        return false;
    find_rows(lattice, rows, row);
    if (lattice->fault || lattice->pitch_y == 0)
        return true;

    Column *columns = memory_zeroed(row->longest, sizeof *columns);
    if (!columns)
        return false;
    for (size_t y = 0; y < rows.count; y++)
        survey_row(lattice, &rows.items[y], row, y % lattice->pitch_y == 0, columns);
    lattice->left = MIN(lattice->left, lattice->right);
    find_columns(lattice, rows, columns);
    free(columns);

    if (!lattice->fault && hides_rows(lattice, rows, row))
        lattice->pitch_y = 2;
    return true;
}

bool lattice_starts_with_post(const Row *row)
{
    Span rest = span_trim(row->text);
    return lattice_glyph(utf8_next(&rest), lattice_post(row->text)) == GLYPH_POST;
}
