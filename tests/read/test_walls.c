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
    {"5 3\n+-+-+\n|S|G|\n+-+-+\n", "S| G", "as the map's size"},
    {"o--o--o\n|S |  |\no+Do--o\n|G |  |\no--o--o\n", "S|_D ._ / G| ."},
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
    {"┌─┬─┐\n│S│ │\n│ │ │\n│ │G│\n└─┴─┘\n", "S| . / .| G"},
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
    {"+#+#+\n#S#G#\n+#+#+\n", "S| G", .format = "walls"},
    {"+-+-+\n|S|G|\n+-+-+\n", "S| G", NULL, "- |=wall"},
    {"+-+\n|S|\n+-+\n", "S", .format = "walls"})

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
    {"+-+-+\n|S?G|\n+-+-+\n", NULL, "map:2:3: no meaning for '?'"},
    {"+-+-+\n|SKG|\n+-+-+\n", NULL, "map:2:3: 'K' stands on an edge"})

TEST_EXAMPLES(faults,
    {"+---+---+\n|S.G|   |\n+---+---+\n", NULL, "map:2:3: '.' is a second symbol in its cell"},
    {"+---+\n|S.G|\n+---+\n", NULL, "use --input text --tile '-=wall' --tile '+=wall' --tile '|=wall'"},
    {"+---+\n|S.G|\n+---+\n", "# # # # # / # S . G # / # # # # #", NULL, "+ - |=wall", "text"},
    {"+---+---+\n| S  | G|\n+---+---+\n", NULL, "map:2:6: the posts and walls are not evenly spaced"},
    {"+---+-----+\n| S |   G |\n+---+-----+\n", NULL, "not evenly spaced"},
    {"+-+-+\n|S| |\n+-+-+\n| | |\n| |G|\n+-+-+\n", NULL, "map:6:1: the lines of posts are not evenly spaced"},
    {"+-+-+\n|S| |\n+-+-+\n| |G|\n", NULL, "map:4:1: a thin-wall maze starts and ends"},
    {"+-+-+\n|S| | G\n+-+-+\n", NULL, "map:2:7: 'G' is outside the frame"},
    {"+-+-+\n|S  |\n+ G +\n|   |\n+-+-+\n", NULL, "map:3:3: 'G' stands where the thin-wall maze has a post"},
    {"+-DL+---+\n| S | G |\n+---+---+\n", NULL, "two different doors"},
    {"+---+---+\n| S | ? |\n+---+---+\n", NULL, "map:2:7: no meaning for '?'"},
    {"+--+--+\n|  cc |\n+--+ c+\n| c   |\n+--+--+\n", NULL, "no meaning for 'c' (4 times, first at 2:4)"},
    {"+-+-+\n>   |\n+-+-+\n", NULL, "try --tile '>=floor'"},
    {"S.G\n", NULL, "use --input text", .format = "walls"},
    {"\n", NULL, "the map is empty", .format = "walls"})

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

enum { LONGEST_SIDE = 6 };

// Each edge is ' ' for none, '#' for a wall, or a door's symbol.
typedef struct {
    Point size;
    Point pitch;
    char post;
    char north[LONGEST_SIDE + 1][LONGEST_SIDE + 1];
    char west[LONGEST_SIDE + 1][LONGEST_SIDE + 1];
} Plan;

static char random_edge(uint64_t *seed, bool outer)
{
    const char *choices = outer ? "######## L" : "####    DL";
    return choices[random_below(seed, 10)];
}

static Plan random_plan(uint64_t seed)
{
    Plan plan = {.post = "+o"[seed % 2]};
    plan.size.x = 2 + (int)random_below(&seed, LONGEST_SIDE - 1);
    plan.size.y = 1 + (int)random_below(&seed, LONGEST_SIDE);
    plan.pitch.x = 2 + (int)random_below(&seed, 5);
    plan.pitch.y = 2 + (int)random_below(&seed, 3);
    for (int y = 0; y <= plan.size.y; y++) {
        for (int x = 0; x <= plan.size.x; x++) {
            plan.north[y][x] = random_edge(&seed, y == 0 || y == plan.size.y);
            plan.west[y][x] = random_edge(&seed, x == 0 || x == plan.size.x);
        }
    }
    plan.north[0][0] = '#';
    return plan;
}

static char drawn_at(const Plan *plan, int column, int line)
{
    Point cell = {column / plan->pitch.x, line / plan->pitch.y};
    Point within = {column % plan->pitch.x, line % plan->pitch.y};
    if (within.x > 0 && within.y > 0)
        return ' ';
    if (within.x == 0 && within.y == 0)
        return plan->post;
    char edge = (within.y == 0 ? plan->north : plan->west)[cell.y][cell.x];
    bool middle = within.x == plan->pitch.x / 2 || within.y == plan->pitch.y / 2;
    if (edge == ' ' || (edge != '#' && middle))
        return edge;
    return within.y == 0 ? '-' : '|';
}

static bool has_edge(const Map *map, Point point, Direction side, char symbol)
{
    static const char SYMBOLS[] = {[FLOOR] = ' ', [DOOR] = 'D', [LOCK] = 'L', [WALL] = '#'};
    return SYMBOLS[map_edge(map, map_tile(map, point), side)->feature] == symbol;
}

TEST(every_edge_of_a_random_maze_is_read_as_drawn)
{
    for (uint64_t seed = 0; seed < 3000; seed++) {
        Plan plan = random_plan(seed);
        Buffer text = {0};
        for (int line = 0; line <= plan.size.y * plan.pitch.y; line++) {
            for (int column = 0; column <= plan.size.x * plan.pitch.x; column++)
                buffer_char(&text, drawn_at(&plan, column, line));
            buffer_char(&text, '\n');
        }
        Outcome outcome;
        outcome_read(&outcome, buffer_span(&text), NULL, DEFAULT_READ_OPTIONS);
        const Map *map = &outcome.map;
        bool same = point_equals((Point){map->width, map->height}, plan.size);
        for (int i = 0; same && i < plan.size.x * plan.size.y; i++) {
            Point at = {i % plan.size.x, i / plan.size.x};
            same = has_edge(map, at, NORTH, plan.north[at.y][at.x]) &&
                   has_edge(map, at, SOUTH, plan.north[at.y + 1][at.x]) &&
                   has_edge(map, at, WEST, plan.west[at.y][at.x]) &&
                   has_edge(map, at, EAST, plan.west[at.y][at.x + 1]);
        }
        REQUIRE(same, "\n%sis read as %s%s", buffer_string(&text), buffer_string(&outcome.shown),
                buffer_string(&outcome.said));
        outcome_free(&outcome);
        buffer_free(&text);
    }
}
