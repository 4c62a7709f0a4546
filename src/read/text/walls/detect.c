// Tells a thin-wall maze with posts from a map of one character a tile.
#include "read/text/readers.h"

#include "read/text/walls/lattice.h"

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
