#include "examples.h"

// clang-format off
TEST_EXAMPLES(lattices,
    {"+---+---+\n"
     "| S L   |\n"
     "+---+   +\n"
     "| G     |\n"
     "+---+---+\n", "S|L:plain_ . / G ."},
    {"+-+-+\n|S|G|\n+-+-+\n", "S| G"},
    {"  o--o--o\n  |S | G|\n  o--o--o\n", "S| G"},
    {"+--+--+\r\n\r\n|S |G |\r\n\r\n+--+--+\r\n", "S| G"},
    {"A maze\n2 1\n+--+--+\n|S |G |\n+--+--+\n", "S| G", "as a title"},
    {"5 3\n+-+-+\n|S|G|\n+-+-+\n", "S| G"},
    {"+ + +\n|S|G|\n+ + +\n", "S[N]|[S] G[N][S]"},
    {"+----+----+\n"
     "|    |    |\n"
     "|  ~ D    |\n"
     "+----+    +\n"
     "|S        |\n"
     "|       G |\n"
     "+----+----+\n", "5|D_ . / S G"},
    {"+-----------+\n"
     "| S         |\n"
     "|-------+   |\n"
     "| G |       |\n"
     "+-----------+\n", "S_ ._ . / G| . ."},
    {"┌─┬─┐\n│S│G│\n│ ╵ │\n│   │\n└───┘\n", "S| G / . ."},
    {"╔═══╦═══╗\n║ S ║ G ║\n╚═══╩═══╝\n", "S| G"},
    {"┌───┐\n│S  │\n├── │\n│G  │\n└───┘\n", "S_ . / G ."},
    {"┌─┬─┐\n│S│ │\n│ │ │\n│ │G│\n└─┴─┘\n", "S| . / .| G", "one line high"},
    {"┌───┬───┐\n│   │   │\n│ S │ G │\n│   │   │\n└───┴───┘\n", "S| G"},
    {"+-------+\n"
     "| S     |\n"
     "|   +   |\n"
     "|     G |\n"
     "+-------+\n", "S . / . G"},
    {"+---+---+\n"
     "|   |   |\n"
     "|   +   |\n"
     "| S | G |\n"
     "+---+---+\n", "S|D G"},
    {"+---+---+---+---+\n"
     "|   +   +   +   |\n"
     "+ + +---+---+---+\n"
     "| S           G |\n"
     "+---+---+---+---+\n", ".|D_D .|D_ .|D_ ._ / S . . G"},
    {"\t+-+-+\n\t|S|G|\n\t+-+-+\n", "S| G"},
    {"+#+#+\n#S#G#\n+#+#+\n", "S| G", .input = INPUT_WALLS},
    {"+-+-+\n|S|G|\n+-+-+\n", "S| G", NULL, "- |=wall"},
    {"+-+\n|S|\n+-+\n", "S", "a thin-wall maze of one cell"})

TEST_EXAMPLES(edges,
    {"+---+---+\n"
     "| S + K |\n"
     "+-+-+-R-+\n"
     "|   . G |\n"
     "+---+---+\n", "S|D_D K:plain_L:red+2 / . G", NULL, "R=locked red toll 2"},
    {"+ S +---+\n"
     "|       G\n"
     "+---+-D-+\n", "S[N] G[E][S:D]"},
    {"+-S-+---+\n| ~     |\n+---+- -+\n", "S*5[N] ."},
    {"+--+--+\n   |\n+--+--+\n", ".|[W] .[E]"},
    {"+-+-+\n|S=G|\n+-+-+\n", "S|D G", NULL, "==door"},
    {"+-+-+\n|S|G|\n+-+-+\n", "S| G", NULL, "other=floor"},
    {"+-+-+\n|S?G|\n+-+-+\n", "S| G", "map:2:3: read as thin wall: '?'"},
    {"+-+-+\n|SKG|\n+-+-+\n", "S| G", "read as thin wall: 'K'"})

TEST_EXAMPLES(faults,
    {"+---+\n|S.G|\n+---+\n", NULL, "map:2:3: this cell of a thin-wall maze holds two different symbols"},
    {"+---+\n|S.G|\n+---+\n", NULL, "use --input text --tile '+ - |=wall'"},
    {"+---+\n|S.G|\n+---+\n", "# # # # # / # S . G # / # # # # #", NULL, "+ - |=wall", INPUT_TEXT},
    {"+---+---+\n| S  | G|\n+---+---+\n", NULL, "map:2:6: the posts and walls are not evenly spaced"},
    {"+---+-----+\n| S |   G |\n+---+-----+\n", NULL, "not evenly spaced"},
    {"+-+-+\n|S| |\n+-+-+\n| | |\n| |G|\n+-+-+\n", NULL, "map:6:1: the lines of posts are not evenly spaced"},
    {"+-+-+\n|S| |\n+-+-+\n| |G|\n", NULL, "map:4:1: a thin-wall maze starts and ends"},
    {"+-+-+\n|S| | G\n+-+-+\n", NULL, "map:2:7: this symbol is outside the frame"},
    {"+-+-+\n|S  |\n+ G +\n|   |\n+-+-+\n", NULL, "map:3:3: this symbol stands where the thin-wall maze has a post"},
    {"+-DL+---+\n| S | G |\n+---+---+\n", NULL, "two different doors"},
    {"+---+---+\n| S | ? |\n+---+---+\n", NULL, "map:2:7: no meaning for '?'"},
    {"S.G\n", NULL, "use --input text", .input = INPUT_WALLS},
    {"\n", NULL, "the map is empty", .input = INPUT_WALLS})

TEST_EXAMPLES(underscores,
    {" _ _ _\n"
     "|S|  _|\n"
     "|_ _ G|\n", "S| . ._ / . . G[S]"},
    {"___   _\n"
     "|  |  |\n"
     "|__ __|\n", ".| .[N] / . ."},
    {" _ _\n||_ _|\n", NULL, "an underscore maze must be"})
// clang-format on

TEST(the_drawing_is_the_frame_and_all_inside_it)
{
    expect_drawing("  +--+--+\n  |S |\n  +--+--+\n", "+--+--+\n|S |   \n+--+--+\n", (Point){3, 2},
                   2, 1);
}

TEST(markers_come_in_reading_order_and_once_each)
{
    Outcome outcome;
    outcome_read(&outcome, span_of("+---+-S-+\nS     S |\n+---+---+\n"), NULL,
                 DEFAULT_READ_OPTIONS);
    const Points *starts = &outcome.map.starts;
    ck_assert_uint_eq(starts->count, 2);
    ck_assert(starts->items[0].x == 0 && starts->items[1].x == 1);
    outcome_free(&outcome);
}
