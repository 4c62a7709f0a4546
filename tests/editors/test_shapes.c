// The tiles and the sides that shapes block.
#include "editors/levels.h"
#include "read/editors/model/shape.h"

#include <math.h>

#define WALL_OF(attributes, shape) \
    TMX(4, 3, OBJECTS("walls", "<object " attributes ">" shape "</object>"))
#define OPEN ".... .... ...."

LEVELS(a_tile_is_a_wall_if_the_walker_overlaps_a_shape,
       {WALL_OF("x='7' y='-3' width='23' height='19'", ""), NULL, ".##. .##. ....", .edges = ""},
       {WALL_OF("x='6' y='6' width='8' height='1'", ""), NULL, "##.. .... ...."},
       {WALL_OF("x='30' y='0' width='30' height='10' rotation='90'", ""), NULL, "..#. ..#. ..#."},
       {WALL_OF("x='30' y='30' width='20' height='10' rotation='-180'", ""), NULL,
        ".... .... .##."},
       {WALL_OF("x='2' y='2' width='36' height='26'", "<ellipse/>"), NULL, ".##. #### .##."},
       {WALL_OF("x='5' y='5' width='30' height='20'", "<capsule/>"), NULL, ".##. #### .##."},
       {WALL_OF("y='5' width='40' height='10'", "<capsule/>"), NULL, "#### #### ...."},
       {WALL_OF("", "<polygon points='0,0 40,0 40,30 28,30 28,12 12,12 12,30 0,30'/>"), NULL,
        "#### #..# #..#"},
       {WALL_OF("", "<polyline points='0,0 30,30'/>"), NULL, "#... .#.. ..#."},
       {WALL_OF("x='25' y='15'", "<point/>"), NULL, OPEN, .edges = ""},
       {WALL_OF("x='25' y='15'", ""), NULL, OPEN})

LEVELS(a_shape_between_centres_is_a_thin_wall,
       {WALL_OF("x='20'", "<polyline points='0,0 0,20'/>"), NULL, OPEN, .edges = "1,0E 1,1E"},
       {WALL_OF("x='11' width='2' height='10'", ""), NULL, OPEN, .edges = "0,0E"},
       {WALL_OF("x='6.25' width='7.5' height='10'", ""), NULL, OPEN, .edges = "0,0E"},
       {WALL_OF("", "<polyline points='0,10 20,10 20,0'/>"), NULL, OPEN, .edges = "0,0S 1,0E 1,0S"},
       {TMX(3, 1,
            OBJECTS("walls", "<object x='8' y='-6' width='14' height='10'/>"
                             "<object x='8' y='6' width='14' height='10'/>")),
        NULL, ".#."})

LEVELS(a_shape_that_only_a_diagonal_would_meet_is_a_post,
       {WALL_OF("x='7' y='7' width='6' height='6'", ""), NULL, OPEN, .edges = "0,0*"},
       {WALL_OF("x='17' y='21' width='2' height='2'", "<ellipse/>"), NULL, OPEN, .edges = "1,1*"},
       {WALL_OF("x='22' y='7' width='1' height='1'", ""), NULL, OPEN, .edges = "1,0*"},
       // Both diagonals pass this one.
       {WALL_OF("x='9.8' y='13' width='0.4' height='0.5'", ""), NULL, OPEN, .edges = ""})

#define SHAPED(attributes, children, shape)                                                     \
    "<tileset firstgid='1' " attributes ">" children "<tile id='0'><objectgroup><object " shape \
    "/></objectgroup></tile></tileset>"
#define SQUARE "tilewidth='10' tileheight='10'"
#define STRIP SHAPED(SQUARE, "", "width='2' height='10'")
#define MIDDLE(tileset, cell) TMX(3, 3, tileset TILES("a", "0,0,0,0," cell ",0,0,0,0"))
#define TREE SHAPED("tilewidth='30' tileheight='20'", "", "x='10' width='10' height='10'")
#define BLANK "... ... ..."

LEVELS(a_tiles_shapes_lie_where_it_is_drawn, {MIDDLE(STRIP, "1"), NULL, BLANK, .edges = "0,1E"},
       {MIDDLE(STRIP, "2147483649"), NULL, BLANK, .edges = "1,1E"},
       {MIDDLE(STRIP, "536870913"), NULL, BLANK, .edges = "1,0S"},
       {MIDDLE(STRIP, "1610612737"), NULL, BLANK, .edges = "1,1S"},
       {MIDDLE(STRIP, "1"), "shape = wall", "... .#. ...", .edges = ""},
       {MIDDLE(TREE, "1"), NULL, "..# ... ..."}, {MIDDLE(TREE, "1073741825"), NULL, "... ..# ..."},
       {MIDDLE(TREE, "536870913"), NULL, ".#. ... ..."},
       {MIDDLE(SHAPED(SQUARE, "<tileoffset x='-10' y='10'/>", "width='10' height='10'"),
               "2147483649"),
        NULL, "... ... #.."},
       {MIDDLE(SHAPED("tilewidth='40' tileheight='40' tilerendersize='grid'", "",
                      "x='36' width='4' height='40'"),
               "1"),
        NULL, BLANK, .edges = "1,1E"},
       {TMX(3, 3, TREE OBJECTS("a", "<object gid='1' y='30'/>")), NULL, "... .#. ..."},
       {TMX(3, 3, TREE OBJECTS("a", "<object gid='1' x='-30' y='40' width='90' height='40'/>")),
        NULL, "### ### ..."},
       {TMX(3, 3, TREE OBJECTS("a", "<object gid='1' rotation='90'/>")), NULL, "... .#. ..."},
       // The floor of the same layer does not erase what reaches over it.
       {TMX(3, 2, TREE TILES("a", "2,2,2,1,2,2")), "tile:2 = floor", ".#. ..."})

#define ALL_SIDES "tile:1 = wall on N\ntile:1 = wall on E"

LEVELS(sides_add_up_and_turn_with_their_tile,
       {MIDDLE("", "1"), ALL_SIDES, BLANK, .edges = "1,0S 1,1E"},
       {MIDDLE("", "2684354561"), ALL_SIDES, BLANK, .edges = "1,1E 1,1S"},
       {MIDDLE("", "1"), "layer:a = wall\ntile:1 = wall on W", BLANK, .edges = "0,1E"},
       {MIDDLE("", "1"), "tile:1 = wall on W\nlayer:a = 3", "... .3. ...", .edges = "0,1E"},
       {MIDDLE("", "1"), "tile:1 = wall on W\nlayer:a = ignore", BLANK, .edges = ""},
       {TMX(3, 1, TILES("a", "1,2147483649,536870913")), "tile:1 = oneway E", "><v"},
       {"x = wall on N\nx = wall on W\n---\n..\n.x\n", NULL, ".. ..", .edges = "1,0S 0,1E"},
       {"x = 3\nx = wall on S W\n---\n.x\n..\n", NULL, ".3 ..", .edges = "0,0E 1,0S"},
       {"x = wall on NE\n---\nx\n", .says = "wall on takes N, E, S or W"})

#define GAP                                                               \
    TMX(3, 2,                                                             \
        OBJECTS("walls", "<object x='10' width='10' height='7'/>"         \
                         "<object x='10' y='13' width='10' height='7'/>") \
            OBJECTS("a", OBJECT(1, "Player", 0, "") OBJECT(2, "Exit", 2, "")))

LEVELS(a_finer_grid_finds_gaps, {GAP, NULL, "S#G .#.", "only by the coarseness of the grid"},
       {TMX(2, 1, OBJECTS("walls", "<object x='5' width='5' height='5'/>") TILES("walls", "0,1")),
        NULL, ".### ..##", .cell = 5},
       {TMX(4, 2, TILES("walls", "0,0,0,1,0,0,0,0")), NULL, ".#", .cell = 20})

#define PICTURE(alignment, attributes)                                                     \
    TMX(4, 3,                                                                              \
        "<tileset firstgid='1' tilewidth='20' tileheight='10' objectalignment='" alignment \
        "'/>" OBJECTS("walls", "<object gid='2147483649' " attributes "/>"))

LEVELS(a_tile_object_hangs_from_its_anchor,
       {PICTURE("", "x='10' y='20' width='10' height='20'"), NULL, ".#.. .#.. ...."},
       {PICTURE("", "x='10' y='20'"), NULL, ".... .##. ...."},
       {PICTURE("", "x='10' y='10' rotation='90'"), NULL, ".... .#.. .#.."},
       {PICTURE("topright", "x='20' y='20'"), NULL, ".... .... ##.."},
       {PICTURE("center", "x='30' y='5'"), NULL, "..## .... ...."})

#define ISOMETRIC(body)                                                                      \
    "<map orientation='isometric' width='3' height='2' tilewidth='20' tileheight='10'>" body \
    "</map>"

LEVELS(isometric_places_run_along_the_axes,
       {ISOMETRIC(OBJECTS("walls", "<object x='10' y='10' width='20' height='10'/>")), NULL,
        "... .##"},
       {ISOMETRIC(OBJECTS("a",
                          "<object type='Exit' gid='1' x='30' y='10' width='20' height='70'/>")),
        NULL, "..G ..."},
       {ISOMETRIC("<group offsetx='10' offsety='5'>" TILES("walls", "1,0,0,0,0,0") "</group>"),
        NULL, ".#. ..."},
       {ISOMETRIC(SHAPED("tilewidth='20' tileheight='30'", "", "x='8' y='24' width='4' height='2'")
                      TILES("a", "0,0,0,0,1,0")),
        NULL, "... .#."},
       {ISOMETRIC(SHAPED("tilewidth='20' tileheight='30'",
                         "<grid orientation='isometric' width='20' height='10'/>",
                         "x='9' width='1' height='10'") TILES("a", "0,0,0,0,1,0")),
        NULL, "... ...", .edges = "1,1E"})

enum { SIDE = 12, MOST_CORNERS = 7 };

// By Liang and Barsky's clipping.
static bool segment_meets(Spot a, Spot b, Bounds box)
{
    const double starts[] = {a.x, a.y}, moves[] = {b.x - a.x, b.y - a.y};
    const double lows[] = {box.low.x, box.low.y}, highs[] = {box.high.x, box.high.y};
    double enters = 0, leaves = 1;
    for (int axis = 0; axis < 2; axis++) {
        double low = (lows[axis] - starts[axis]) / moves[axis];
        double high = (highs[axis] - starts[axis]) / moves[axis];
        enters = fmax(enters, fmin(low, high));
        leaves = fmin(leaves, fmax(low, high));
    }
    return enters <= leaves;
}

// Whether the walker meets the outline on its way from one tile to another, or standing still.
static bool walker_meets(Outline outline, Point from, Point to)
{
    Spot centre = {from.x + 0.5, from.y + 0.5};
    Bounds swept = {{centre.x - WALKER_REACH, centre.y - WALKER_REACH},
                    {to.x + 0.5 + WALKER_REACH, to.y + 0.5 + WALKER_REACH}};
    bool is_inside = false;
    for (size_t i = 0; i + !outline.is_closed < outline.count; i++) {
        Spot a = outline.corners[i];
        Spot b = outline.corners[(i + 1) % outline.count];
        if (segment_meets(a, b, swept))
            return true;
        is_inside ^= (a.y > centre.y) != (b.y > centre.y) &&
                     centre.x < a.x + (centre.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside && outline.is_closed;
}

static void compare_with_the_walker(Outline outline, const Cover *cover, int round)
{
    bool walls[SIDE + 1][SIDE + 1] = {0};
    Moves sides[SIDE + 1][SIDE + 1] = {0};
    EACH(const TileRun, run, &cover->runs)
        memset(&walls[run->first.y][run->first.x], true, (size_t)run->count);
    EACH(const TileSide, side, &cover->sides)
        sides[side->tile.y][side->tile.x] |= move_of(side->side);
    for (int i = 0; i < SIDE * SIDE; i++) {
        Point at = {i % SIDE, i / SIDE};
        REQUIRE(walls[at.y][at.x] == walker_meets(outline, at, at), "round %d, tile %d", round, i);
        for (Direction way = EAST; way <= SOUTH && !walls[at.y][at.x]; way += 2) {
            Point to = point_step(at, way);
            bool is_blocked =
                (sides[at.y][at.x] & move_of(way)) || (sides[to.y][to.x] & move_of(opposite(way)));
            REQUIRE(walls[to.y][to.x] || is_blocked == walker_meets(outline, at, to),
                    "round %d, tile %d, step %d", round, i, way);
        }
    }
}

TEST(random_outlines_agree_with_a_test_of_each_tile_and_step)
{
    uint64_t seed = 1;
    Cover cover = {0};
    for (int round = 0; round < 1000; round++) {
        Spot corners[MOST_CORNERS];
        Outline outline = {corners, 2 + random_below(&seed, MOST_CORNERS - 1), round % 3 != 0};
        double scale = (round % 2 ? 16 : 3) / 99991.0;
        for (size_t i = 0; i < outline.count; i++) {
            corners[i].x = random_below(&seed, 99991) * scale - 1;
            corners[i].y = random_below(&seed, 99991) * scale - 1;
        }
        ck_assert(cover_find(&cover, outline, transform_shift((Spot){0, 0}), WALKER_REACH,
                             (Box){{0, 0}, {SIDE, SIDE}}));
        compare_with_the_walker(outline, &cover, round);
    }
    cover_free(&cover);
}
