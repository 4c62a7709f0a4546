// Mazes in box-drawing characters in which every line is a line of posts, and the cells lie between
// the lines. They are redrawn with a line for each row of cells, and read as such.
#include "read/text/readers.h"

#include "read/text/walls/lattice.h"

enum { ARM_UP = 1, ARM_RIGHT = 2, ARM_DOWN = 4, ARM_LEFT = 8 };

// The ways in which a character's lines leave it.
static unsigned arms_of(Span character)
{
    // A hexadecimal digit for each of U+2500 to U+257F.
    static const char ARMS[] = "aa55aa55aa556666cccc3333999977777777ddddddddeeeeeeeebbbbbbbbffff"
                               "ffffffffffffaa55a5666ccc333999777dddeeebbbfff6c9300081248124a5a5";
    uint32_t index = utf8_code(character) - 0x2500;
    if (index >= sizeof ARMS - 1)
        return 0;
    return (unsigned)(is_digit(ARMS[index]) ? ARMS[index] - '0' : ARMS[index] - 'a' + 10);
}

typedef struct {
    size_t left;
    size_t right;
    size_t pitch;
    size_t symbols;
    bool adjacent; // two lines in a row run across
} BoxPosts;

static BoxPosts find_posts(Rows rows)
{
    BoxPosts posts = {.left = SIZE_MAX};
    size_t first = SIZE_MAX;
    bool previous_across = false;
    EACH(const Row, row, &rows) {
        unsigned seen = 0;
        Span rest = row->text;
        for (size_t x = 0; rest.size > 0; x++) {
            Span character = utf8_next(&rest);
            unsigned arms = arms_of(character);
            seen |= arms;
            posts.symbols += !arms && !is_blank(character.data[0]);
            if (!(arms & (ARM_UP | ARM_DOWN)))
                continue;
            first = first == SIZE_MAX ? x : first;
            posts.left = MIN(posts.left, x);
            posts.right = MAX(posts.right, x);
            posts.pitch = lattice_gcd(MAX(x, first) - MIN(x, first), posts.pitch);
        }
        bool across = seen & (ARM_LEFT | ARM_RIGHT);
        posts.adjacent |= across && previous_across;
        previous_across = across;
    }
    return posts;
}

static bool runs_across(const Row *row)
{
    for (Span rest = row->text; rest.size > 0;)
        if (arms_of(utf8_next(&rest)) & (ARM_LEFT | ARM_RIGHT))
            return true;
    return false;
}

bool box_lines_test(const Reading *reading, Rows rows)
{
    enum { LINES_SAMPLED = 16, MOST_MARKERS = 2 };
    rows = rows_trimmed(rows);
    if (rows.ascii || rows.count < 2 || !runs_across(rows.items) ||
        !runs_across(&array_last(&rows)) || symbol_table_find(&reading->symbols, span_of("─")))
        return false;
    if (!find_posts((Rows){rows.items, MIN(rows.count, LINES_SAMPLED)}).adjacent)
        return false;
    // With more symbols among its lines, it is a map of one character a tile.
    BoxPosts posts = find_posts(rows);
    return posts.pitch > 0 && posts.symbols <= (posts.pitch > 1 ? MOST_MARKERS : 0);
}

// Every post gets a column, and so does what lies between two, even if the file has no room for it.
static void draw_posts(Buffer *out, Span row, BoxPosts posts)
{
    unsigned arms = arms_of(utf8_next(&row));
    for (size_t x = 0; x <= posts.right; x++) {
        unsigned next = arms_of(utf8_next(&row));
        bool post = x >= posts.left && (x - posts.left) % posts.pitch == 0;
        buffer_char(out, (char)(post ? '+' : arms && x > posts.left ? '-' : ' '));
        if (posts.pitch == 1 && x < posts.right)
            buffer_char(out, post && ((arms & ARM_RIGHT) || (next & ARM_LEFT)) ? '-' : ' ');
        arms = next;
    }
    buffer_char(out, '\n');
}

// A symbol stands between two rows of cells. It goes to the lower, if there is one.
static void draw_cells(Buffer *out, Span above, Span below, BoxPosts posts, bool last)
{
    for (size_t x = 0; x <= posts.right; x++) {
        Span upper = utf8_next(&above);
        Span lower = utf8_next(&below);
        if ((arms_of(upper) & ARM_DOWN) || (arms_of(lower) & ARM_UP))
            buffer_char(out, '|');
        else if (upper.size > 0 && !arms_of(upper) && !is_blank(upper.data[0]))
            buffer_add(out, upper.data, upper.size);
        else if (last && lower.size > 0 && !arms_of(lower))
            buffer_add(out, lower.data, lower.size);
        else
            buffer_char(out, ' ');
        if (posts.pitch == 1)
            buffer_char(out, ' ');
    }
    buffer_char(out, '\n');
}

bool box_lines_read(Reading *reading, Rows rows)
{
    rows = rows_trimmed(rows);
    rows_undouble(&rows);
    BoxPosts posts = find_posts(rows);
    posts.pitch = MAX(posts.pitch, 1);
    if (!map_check_size((posts.right - posts.left) / posts.pitch, rows.count - 1, "tiles",
                        reading->error))
        return false;
    Drawing redrawn = {0};
    bool done = drawing_reserve(&redrawn, 2 * posts.right + 2, 2 * rows.count, reading->error);
    for (size_t y = 0; done && y < rows.count; y++) {
        if (y > 0)
            draw_cells(&redrawn.text, rows.items[y - 1].text, rows.items[y].text, posts,
                       y + 1 == rows.count);
        draw_posts(&redrawn.text, rows.items[y].text, posts);
    }
    done = done && walls_read_redrawn(reading, rows, &redrawn.text);
    buffer_free(&redrawn.text);
    return done;
}
