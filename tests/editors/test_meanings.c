// How things get their meanings: selectors, properties, precedence and references.
#include "editors/levels.h"

#define ROW(width, objects) TMX(width, 1, OBJECTS("Things", objects))

LEVELS(the_built_in_words,
       {ROW(9, OBJECT(1, "PlayerStart", 0, "") OBJECT(2, "FINISH", 1, "") OBJECT(3, "door", 2, "")
                   OBJECT(4, "Key", 3, "") OBJECT(5, "Obstacles", 4, "")
                       OBJECT(6, "", 5, PROPERTY("Blocked", "1"))
                           OBJECT(7, "", 6, PROPERTY("solid", "false"))
                               OBJECT(8, "", 7, PROPERTY("class", "Spawn"))
                                   OBJECT(9, "Door", 8, PROPERTY("solid", "true"))),
        NULL, "SG+K##..+", "1 object has no meaning"},
       {TMX(1, 1, TILES("Water", "1")), .says = "nothing in this map has a meaning"},
       {TMX(1, 1, TILES("Water", "1")), .says = "layer:Water=5"})

#define ITEMS                                                                     \
    ROW(4, OBJECT(1, "Big-Item", 0, PROPERTY("item kind", "Gold Key"))            \
               OBJECT(2, "Big-Item", 1, PROPERTY("level", "2.0"))                 \
                   OBJECT(3, "\xc3\x89p\xc3\xa9\x65", 2, PROPERTY("level", "-2")) \
                       OBJECT(4, "Exit", 3, ""))

LEVELS(selectors, {ITEMS, "name:big item = wall", "##.G"},
       {ITEMS, "name:\xc3\xa9P\xc3\x89\x65 id:1 = wall", "#.#G"}, {ITEMS, "prop:level = 3", ".33G"},
       {ITEMS, "prop:level:2 prop:ItemKind:gold_key = 3", "33.G"},
       {ITEMS, "layer:things = 2\nid:2 = ignore", "2.22"},
       {ITEMS, "other = wall\nid:3 = floor", "##G#"},
       {ITEMS, "name:BigItem = 7\nname:BigItem = key {item_kind}", "K7.G", .names = "Gold_Key"},
       {ITEMS, "name:Iten = wall", "...G", "'name:Iten' selects nothing"},
       {ITEMS, "Things = wall", "...G", "start it with layer:"},
       {ITEMS, "tile:3-x = wall", .says = "'tile:3-x' is not valid"},
       {ITEMS, "name: = wall", .says = "a name must follow"},
       {ROW(1, "<object type='Key' name='red'/>"), "name:key = key {name}", "K", .names = "red"},
       {ROW(1, OBJECT(1, "", 0,
                      "<property name='stats' type='class'>" PROPERTIES(
                          "<property name='hp'>3</property>") "</property>")),
        "prop:stats.hp:3 = wall", "#"})

LEVELS(selectors_join_and_match_patterns, {ITEMS, "name:bigitem+prop:level = wall", ".#.G"},
       {ITEMS, "name:*item+layer:th*s+prop:*kind:g*d*y = wall", "#..G"},
       {ITEMS, "prop:item_kind:{metal}_key = key {metal}", "K..G", .names = "Gold"},
       {ITEMS, "name:{a}-{b}+prop:level:{n} = key {b}{n}", ".K.G", .names = "Item2.0"},
       {ITEMS, "prop:item_kind:{all} = wall", "...G"},
       {ITEMS, "id:2 = key {type}", ".K.G", .names = "Big-Item"},
       {ROW(1, OBJECT(1, "", 0, PROPERTY("act2", "go to cave.tmx,-1,0.3"))),
        "prop:act*:go_to_{m},{x}* = key {m}{x}", "K", .names = "cave.tmx-1"},
       {ROW(2, OBJECT(1, "C++", 0, "") OBJECT(2, "a*", 1, "")), "name:c++ = wall\nname:a\\* = 2",
        "#2"},
       {ROW(1, OBJECT(1, "Key", 0, PROPERTY("n", "0"))), "prop:n = wall\nname:key = key {n}", "K",
        .names = "0"})

#define NUMBERED                                                  \
    ROW(3, OBJECT(1, "Lever", 0, PROPERTY("target", "2")) OBJECT( \
               2, "Door", 1, PROPERTY("id", "3")) OBJECT(3, "Door", 2, PROPERTY("id", "2")))

LEVELS(a_selector_can_say_what_is_referred_to,
       {NUMBERED, "name:lever = opens prop:id:{target}", "K+L"},
       {NUMBERED, "name:lever = opens id:{target}", "KL+"},
       {NUMBERED, "name:lever = opens name:d*", "KLL"},
       {NUMBERED, "name:lever = link name:door+prop:id:{target}", "U+U"},
       {NUMBERED, "name:lever = opens {target}",
        .says = "write opens prop:id:{target}, and if it is Tiled's, opens id:{target}"},
       {NUMBERED, "name:lever = warp prop:door:{target}",
        .says = "prop:door:2, which selects no other object"})

#define OWN(meaning) ROW(1, OBJECT(5, "Door", 0, PROPERTY("doorpath", meaning)))

LEVELS(a_things_own_meaning_comes_between_the_built_in_ones_and_the_legends,
       {OWN("locked red"), NULL, "L", .names = "red"}, {OWN("locked red"), "name:door = wall", "#"},
       {OWN("locked {absent}"), NULL, "+"},
       {OWN("loked"), .says = "object 5 (Door): in its property 'doorpath', 'loked'"})

LEVELS(the_topmost_thing_with_a_meaning_wins,
       {TMX(4, 1,
            OBJECTS("o", OBJECT(1, "Door", 0, "")) TILES("a", "1,1,1,1") TILES("b", "1,1,0,0")
                TILES("c", "0,1,1,0")),
        "layer:a = 2\nlayer:b = 3\nother = floor", "+322", "2 tiles have no meaning"},
       {TMX(4, 1, TILES("a", "4096,0,8192,4096")), "tile:4096 = 2\ntile:8192 = key", "2.K2"})

#define OPENS "name:button = opens {to}"
#define LINKS "name:stairs = link {to}\nname:pit = warp {to}"

LEVELS(a_button_makes_locks_of_what_it_refers_to,
       {ROW(3, OBJECT(1, "Button", 0, REFERENCE("to", 3)) OBJECT(2, "Door", 1, "")
                   OBJECT(3, "Door", 2, "")),
        OPENS, "K+L", .names = "Button-1 Button-1"},
       {ROW(3, OBJECT(1, "Button", 0, REFERENCE("to", 3)) OBJECT(2, "Button", 1, REFERENCE("to", 3))
                   OBJECT(3, "Rock", 2, "")),
        OPENS, "KKL", .names = "Button-1 Button-1 Button-1"},
       {ROW(3, OBJECT(1, "Button", 0,
                      PROPERTY("to",
                               "bars")) "<object name='bars' x='15'/><object name='bars' x='25'/>"),
        OPENS, "KLL"},
       {ROW(2, OBJECT(1, "Button", 0, REFERENCE("to", 0)) OBJECT(2, "Door", 1, "")), OPENS, ".+"},
       {ROW(1, OBJECT(1, "Button", 0, REFERENCE("to", 9))), OPENS,
        .says = "object 1 (Button): its 'to' refers to 9, but there is no such"},
       {ROW(2, OBJECT(1, "Button", 0, REFERENCE("to", 2)) OBJECT(2, "Key", 1, "")), OPENS, "KL",
        .names = "Button-1 Button-1 plain"},
       {ROW(4, OBJECT(1, "Button", 0, PROPERTY("to", "bars")) OBJECT(
                   2, "Button", 1,
                   REFERENCE("to",
                             3)) "<object id='3' name='bars' x='25'/><object name='bars' x='35'/>"),
        OPENS, .says = "some of the same things but not all"})

LEVELS(a_link_or_a_warp_makes_its_other_end,
       {ROW(2,
            OBJECT(1, "Stairs", 0, REFERENCE("to", 2)) OBJECT(2, "Stairs", 1, REFERENCE("to", 1))),
        LINKS, "UU", .names = "Stairs-1 Stairs-1"},
       {ROW(2, OBJECT(1, "Stairs", 0, REFERENCE("to", 2)) OBJECT(2, "", 1, "")), LINKS, "UU"},
       {ROW(2, OBJECT(1, "Stairs", 0, PROPERTY("to", "a"))
                   OBJECT(2, "Stairs", 1, PROPERTY("to", "a"))),
        LINKS, "UU", .names = "a a"},
       {ROW(3, OBJECT(1, "Pit", 0, REFERENCE("to", 2)) OBJECT(2, "Mat", 1, "")
                   OBJECT(3, "Pit", 2, REFERENCE("to", 2))),
        LINKS, "WVW", .names = "Mat-2 Mat-2 Mat-2"},
       {ROW(2, OBJECT(1, "Pit", 0, REFERENCE("to", 2)) OBJECT(2, "Pit", 1, REFERENCE("to", 1))),
        LINKS, "UU"},
       {ROW(3, OBJECT(1, "Stairs", 0, REFERENCE("to", 2)) OBJECT(2, "", 1, "")
                   OBJECT(3, "Stairs", 2, REFERENCE("to", 2))),
        LINKS, .says = "just two ends"},
       {ROW(1, OBJECT(1, "Stairs", 0, REFERENCE("to", 1))), LINKS, .says = "refers to itself"},
       {ROW(1, OBJECT(6, "Stairs", 0, PROPERTY("to", "a"))), LINKS,
        .says = "layer 'Things', object 6: the link 'a'"})
