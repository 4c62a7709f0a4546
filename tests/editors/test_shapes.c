// The tiles that objects cover.
#include "editors/levels.h"
#include "read/editors/model/raster.h"

#include <math.h>

#define WALL_OF(attributes, shape) \
    TMX(4, 3, OBJECTS("walls", "<object " attributes ">" shape "</object>"))

LEVELS(a_shape_covers_the_centres_that_it_holds,
       {WALL_OF("x='6' y='-3' width='23' height='19'", ""), NULL, ".##. .##. ...."},
       {WALL_OF("x='5' y='5' width='10' height='10'", ""), NULL, "#... .... ...."},
       {WALL_OF("x='30' y='0' width='30' height='10' rotation='90'", ""), NULL, "..#. ..#. ..#."},
       {WALL_OF("x='30' y='30' width='20' height='10' rotation='-180'", ""), NULL,
        ".... .... .##."},
       {WALL_OF("width='40' height='30'", "<ellipse/>"), NULL, ".##. #### .##."},
       {WALL_OF("", "<polygon points='0,0 42,0 0,32'/>"), NULL, "#### ##.. #..."},
       {WALL_OF("", "<polygon points='0,0 40,0 40,30 28,30 28,12 12,12 12,30 0,30'/>"), NULL,
        "#### #..# #..#"})

LEVELS(a_thin_shape_covers_what_its_middle_line_crosses,
       {WALL_OF("x='11' y='0' width='2' height='20'", ""), NULL, ".#.. .#.. ...."},
       {WALL_OF("x='8' y='17' width='14' height='2'", "<ellipse/>"), NULL, ".... ###. ...."},
       {WALL_OF("x='22' y='12'", "<point/>"), NULL, ".... ..#. ...."},
       {WALL_OF("x='2' y='2'", "<polyline points='0,0 30,0 30,20'/>"), NULL, "#### ...# ...#"},
       {WALL_OF("", "<polyline points='0,0 30,30'/>"), NULL, "#... .#.. ..#."},
       {WALL_OF("", "<polyline points='0,8 40,22'/>"), NULL, "#... #### ...#"},
       {WALL_OF("", "<polygon points='1,1 39,1 39,3 3,3 3,29 1,29'/>"), NULL, "#### #... #..."},
       {WALL_OF("", "<polygon points='11,11 13,11 11,13'/>"), NULL, ".... .#.. ...."})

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
        NULL, ".#. ..."})

LEVELS(
    anything_else_stands_at_its_centre,
    {TMX(3, 3, OBJECTS("a", "<object type='Player' width='30' height='30'/>")), NULL,
     "... .S. ..."},
    {TMX(3, 1, OBJECTS("a", "<object type='Key' x='2'><polygon points='0,0 25,0 25,9'/></object>")),
     NULL, ".K."},
    {TMX(1, 1, OBJECTS("a", OBJECT(7, "Exit", 4, ""))), NULL, ".", "object 7 (Exit) is left out"})

enum { SIDE = 24 };

static bool mark_run(void *context, int y, int first, int last)
{
    bool(*covered)[SIDE] = context;
    for (int x = first; x <= last; x++)
        covered[y][x] = true;
    return true;
}

TEST_EACH(turned_boxes_and_ellipses_agree_with_a_test_of_each_centre, 2)
{
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        double angle = random_below(&seed, 6283) / 1000.0;
        Spot centre = {random_below(&seed, 2400) / 100.0, random_below(&seed, 2400) / 100.0};
        Spot half = {0.5 + random_below(&seed, 900) / 97.0, 0.5 + random_below(&seed, 900) / 97.0};
        Spot corners[4];
        for (int i = 0; i < 4; i++) {
            Spot own = {i == 1 || i == 2 ? half.x : -half.x, i >= 2 ? half.y : -half.y};
            corners[i] = (Spot){centre.x + own.x * cos(angle) - own.y * sin(angle),
                                centre.y + own.x * sin(angle) + own.y * cos(angle)};
        }
        bool covered[SIDE][SIDE] = {0};
        Raster raster = {{{0, 0}, {SIDE - 1, SIDE - 1}}, mark_run, covered};
        REQUIRE(raster_outline(&raster, &(Outline){_i ? OUTLINE_ELLIPSE : OUTLINE_BOX, corners, 4}),
                "round %d fails", round);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                Spot to = {x + 0.5 - centre.x, y + 0.5 - centre.y};
                double along = (to.x * cos(angle) + to.y * sin(angle)) / half.x;
                double across = (to.y * cos(angle) - to.x * sin(angle)) / half.y;
                double reach = _i ? hypot(along, across) : MAX(fabs(along), fabs(across));
                REQUIRE(fabs(reach - 1) < 1e-4 || covered[y][x] == (reach < 1),
                        "round %d, tile %d,%d", round, x, y);
            }
        }
    }
}
