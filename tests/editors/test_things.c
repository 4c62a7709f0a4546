// Where doors, keys, links and ends go, and what they do to the ground and to each other.
#include "editors/levels.h"

#define THING(id, meaning, attributes) \
    "<object id='" #id "' " attributes ">" PROPERTIES(PROPERTY("doorpath", meaning)) "</object>"
#define AT(x, y) "x='" #x "5' y='" #y "5'"
#define DIVIDED(objects) TMX(3, 2, TILES("walls", "0,1,0,0,1,0") OBJECTS("a", objects))
#define ROOM(objects) TMX(3, 2, OBJECTS("a", objects))

LEVELS(only_doors_and_floor_erase_a_wall, {DIVIDED(THING(1, "door", AT(1, 0))), NULL, ".+. .#."},
       {DIVIDED(THING(1, "floor", AT(1, 0))), NULL, "... .#."},
       {DIVIDED(THING(1, "key", AT(1, 0))), NULL, "K#K .#.", .objects = 1},
       {DIVIDED(THING(1, "switch a", AT(1, 1))), NULL, ".#. !#!", .objects = 1},
       {DIVIDED(THING(1, "goal", AT(1, 0))), NULL, "G#G .#."},
       {DIVIDED(THING(1, "goal", AT(1, 0)) THING(2, "start", AT(2, 1))), NULL, ".#G .#S"},
       {DIVIDED(THING(1, "key", "x='10' width='12' height='10'")), NULL, ".#K .#."},
       {DIVIDED(THING(1, "start", AT(1, 1))), .says = "object 1: this start is in a wall, at 1,1"},
       {DIVIDED(THING(1, "landing a", AT(1, 1)) THING(2, "warp a", AT(0, 0))),
        .says = "this landing is in a wall"},
       {DIVIDED(THING(1, "landing a", AT(0, 0)) THING(2, "warp a", AT(1, 1))), NULL, "V#. .W."},
       {TMX(1, 1, TILES("walls", "1") OBJECTS("a", THING(1, "key", AT(0, 0)))),
        .says = "with no free tile beside it"},
       {TMX(2, 1,
            OBJECTS("a", THING(1, "door", AT(0, 0)))
                OBJECTS("walls", "<object width='20' height='10'/>")),
        NULL, "+#"})

LEVELS(a_thing_on_a_wall_is_no_way_through,
       {DIVIDED(THING(1, "link a", AT(1, 0)) THING(2, "link a", AT(2, 1))
                    THING(3, "start", AT(0, 1))),
        NULL, "U#. S#U"},
       {DIVIDED(THING(1, "key, locked red", AT(1, 0)) THING(3, "start", AT(0, 1))), NULL, ".L. S#.",
        .edges = "1,0E"},
       {ROOM("<object type='Key' x='10' width='10' height='10'>" PROPERTIES(
            PROPERTY("solid", "true")) "</object>"),
        NULL, "K#K .K.", .objects = 1},
       {TMX(3, 1, TILES("walls", "0,7,0")), "tile:7 = switch a", "!#!"},
       {TMX(3, 1, TILES("walls", "0,7,0")), "tile:7 = floor\ntile:7 = switch a", ".!."})

#define LINE OBJECTS("walls", "<object x='10'><polyline points='0,0 0,20'/></object>")

LEVELS(thin_doors_and_thin_walls,
       {ROOM(THING(1, "locked", "x='9' width='2' height='20'")), NULL, "... ...",
        .edges = "0,0EL 0,1EL"},
       {TMX(2, 2, LINE OBJECTS("a", THING(1, "door", "x='9' width='2' height='10'"))), NULL,
        ".. ..", .edges = "0,0E+ 0,1E"},
       {TMX(2, 2, LINE OBJECTS("a", THING(1, "door", "x='10' width='10' height='10'"))), NULL,
        ".+ ..", .edges = "0,0E 0,1E"},
       {TMX(2, 2, LINE OBJECTS("a", THING(1, "floor", "width='20' height='10'"))), NULL, ".. ..",
        .edges = "0,1E"},
       {DIVIDED(THING(1, "door", "x='10' width='2' height='10'")), NULL, "... .#.",
        .edges = "0,0E+"})

LEVELS(an_area_covers_what_the_walker_would_touch,
       {ROOM(THING(1, "goal", "x='8' width='16' height='10'")), NULL, ".GG ..."},
       {ROOM(THING(1, "switch a", "width='20' height='20'")), NULL, "!!. !!.", .objects = 1},
       {ROOM(THING(1, "goal", "y='18' width='20' height='2'")), NULL, "... GG."},
       {ROOM(THING(1, "warp a", "x='10' width='10' height='20'") THING(2, "landing a", AT(0, 0))),
        NULL, "VW. .W."},
       {ROOM(THING(1, "link a", "x='10' width='20' height='10'") THING(2, "link a", AT(0, 1))),
        NULL, ".UU U.."},
       {ROOM(THING(1, "key", "width='30' height='10'")), NULL, ".K. ..."},
       {ROOM(THING(1, "goal", "x='30' width='10' height='20'")), NULL, "..G ..G"},
       {ROOM(THING(1, "goal", "y='-2' width='10' height='1'")), NULL, "G.. ..."},
       {ROOM(THING(7, "goal", AT(4, 0))), .says = "object 7: it lies far off the map, at 4,0"},
       {ROOM(THING(7, "locked", AT(4, 0))), .says = "far off the map"},
       {ROOM(THING(7, "wall", AT(4, 0))), NULL, "... ..."})

LEVELS(a_sprite_stands_on_its_feet,
       {ROOM(THING(1, "start", "gid='1' y='20' width='30' height='40'")), NULL, "... .S."},
       {ROOM(THING(1, "goal", "gid='1' y='20' width='10' height='20'")), NULL, "... G.."},
       {ROOM(THING(1, "start", "gid='1' y='11' width='10' height='10'")), NULL, "S.. ..."})

LEVELS(things_share_a_tile,
       {ROOM(THING(1, "locked red", AT(0, 0)) THING(2, "door", AT(0, 0)) THING(3, "key a", AT(0, 0))
                 THING(4, "locked blue", AT(0, 0))),
        NULL, "L.. ...", .names = "blue red a"},
       {ROOM(THING(1, "key a, locked b", AT(0, 0))), NULL, "L.. ...", .names = "b a"},
       {ROOM(THING(1, "link a", AT(0, 0)) THING(2, "link b", AT(0, 0))),
        .says = "object 2: it shares 0,0 with layer 'a', object 1"},
       {ROOM(THING(1, "warp a", AT(0, 0)) THING(2, "warp b", "width='20' height='10'")
                 THING(3, "landing a", AT(2, 1)) THING(4, "landing b", AT(2, 1))),
        NULL, "WW. ..V", .names = "a b b a"})

#define SPAWN(id, x) OBJECT(id, "Spawn", x, "")

LEVELS(spawn_is_a_start_only_if_nothing_else_is, {ROOM(SPAWN(1, 0)), NULL, "S.. ..."},
       {ROOM(SPAWN(1, 0) SPAWN(2, 1)), NULL, "... ..."},
       {DIVIDED(SPAWN(1, 1) OBJECT(2, "Player", 0, "")), NULL, "S#. .#."},
       {ROOM(SPAWN(1, 0) SPAWN(2, 1)), "name:spawn = start", "SS. ..."})

#define UNKNOWN_LAYERS \
    TMX(2, 1, TILES("Blockers", "0,1") TILES("Roofs", "1,0") OBJECTS("a", OBJECT(1, "Exit", 0, "")))

LEVELS(a_map_in_which_no_wall_was_recognised_is_refused,
       {UNKNOWN_LAYERS, .says = "'Blockers' or 'Roofs'"},
       {UNKNOWN_LAYERS, .says = "layer:Blockers=wall"},
       {UNKNOWN_LAYERS, "layer:Blockers = wall", "G#"}, {UNKNOWN_LAYERS, "other = floor", "G."})
