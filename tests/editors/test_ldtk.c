// LDtk's layers and entities, and how levels join into maps.
#include "editors/levels.h"

// Tiles are 10 pixels a side. The IntGrid's values are wall, water and one with no name.
#define DEFINITIONS                                                                                \
    "'defs':{'layers':[{'__type':'IntGrid','identifier':'Main','uid':1,'gridSize':10,"             \
    "'intGridValuesGroups':[{'uid':1,'identifier':'Liquids'}],"                                    \
    "'intGridValues':[{'value':1,'identifier':'Wall'},{'value':2,'identifier':'water','groupUid':" \
    "1},"                                                                                          \
    "{'value':3,'identifier':null}]}],'tilesets':[{'uid':2,'identifier':'Art','enumTags':["        \
    "{'enumValueId':'Solid','tileIds':[0,4]},{'enumValueId':'Ice','tileIds':[4]}],'customData':[{" \
    "'tileId':5,'data':'depth=3\\nblocked'},{'tileId':6,'data':'{\\'depth\\':4}'}]}]}"
#define PROJECT(members) "{'jsonVersion':'1.5.3'," DEFINITIONS "," members "}"
#define WORLD(layout, levels) "'worldLayout':'" layout "','levels':[" levels "]"
#define LEVEL(name, x, y, width, members)                                      \
    "{'identifier':'" name "','worldX':" #x ",'worldY':" #y ",'pxWid':" #width \
    "0,'pxHei':10," members "}"
#define LAYERS(layers) "'layerInstances':[" layers "]"
#define GRID_WITH(width, cells, members)                                                    \
    "{'__identifier':'Main','__type':'IntGrid','layerDefUid':1,'__gridSize':10,'__cHei':1," \
    "'__cWid':" #width ",'intGridCsv':[" cells "]" members "}"
#define GRID(width, cells) GRID_WITH(width, cells, "")
#define ART(list, tiles) "{'__identifier':'Deco','__tilesetDefUid':2,'" list "':[" tiles "]}"
#define ENTITIES(entities) "{'__identifier':'Things','entityInstances':[" entities "]}"
#define ENTITY(id, type, x, fields) \
    "{'iid':'" id "','__identifier':'" type "','px':[" #x ",0],'fieldInstances':[" fields "]}"
#define FIELD(name, value) "{'__identifier':'" name "','__value':" value "}"
#define TO(id) "{'entityIid':'" id "'}"
#define ONE_LEVEL(width, layers) PROJECT(WORLD("Free", LEVEL("A", 0, 0, width, LAYERS(layers))))

LEVELS(int_grid_values_need_meanings,
       {ONE_LEVEL(4, GRID(4, "1,0,2,3")), "name:water = 5\ntile:3 = door", "#.5+"},
       {ONE_LEVEL(4, GRID(4, "1,0,2,3")), "tile:main:2-3 = ignore", "#..."},
       {ONE_LEVEL(4, GRID(4, "1,2,2,0")),
        .says = "'water' (2 cells, first in level A, layer 'Main')"},
       {ONE_LEVEL(4, GRID(4, "1,2,2,3")), .says = "tile:Main:3=floor"},
       {ONE_LEVEL(4, GRID(4, "1,0,1")),
        .says = "level A, layer 'Main': it is 4 by 1, but its data holds 3"},
       {ONE_LEVEL(2, GRID(4, "1,0,1,1")), .says = "larger than its level"})

LEVELS(
    tiles_have_their_tags_as_names,
    {ONE_LEVEL(3, ART("gridTiles", "{'px':[0,0],'t':0},{'px':[10,0],'t':1},{'px':[20,0],'t':4}")),
     "name:ice = 2", "#.2"},
    {ONE_LEVEL(
         2, ART("autoLayerTiles",
                "{'px':[0,0],'t':0},{'px':[0,0],'t':1},{'px':[10,0],'t':0},{'px':[10,0],'t':2}")),
     "tile:art:2 = 3", "#3"},
    // The top layer comes first, and a plain tile: is an IntGrid value.
    {ONE_LEVEL(2, ART("gridTiles", "{'px':[0,0],'t':1},{'px':[10,0],'t':2}") "," GRID(2, "1,1")),
     "tile:art:2 = floor\ntile:1-3 = 4", "4."},
    // The shadow that a wall's rule draws is not in the layer of walls.
    {ONE_LEVEL(2,
               GRID_WITH(2, "1,0", ",'__tilesetDefUid':2,'autoLayerTiles':[{'px':[10,0],'t':9}]")),
     "layer:main = wall", "#."})

#define COLLISIONS(cells)                                                                     \
    "{'__identifier':'Collisions','__type':'IntGrid','layerDefUid':1,'__cHei':1,'__cWid':2,'" \
    "intGridCsv':[" cells "]}"

LEVELS(values_and_tiles_have_more_to_select_them_by,
       {ONE_LEVEL(2, GRID(2, "1,2")), "name:liquids = 4", "#4"},
       {ONE_LEVEL(2, COLLISIONS("1,3")), NULL, "##"},
       {ONE_LEVEL(2, COLLISIONS("1,2")), .says = "no meaning for the IntGrid value 'water'"},
       {ONE_LEVEL(2, COLLISIONS("1,2")), "layer:Collisions = wall", "##"},
       {ONE_LEVEL(2, ART("gridTiles", "{'px':[0,0],'t':5},{'px':[10,0],'t':6}")),
        "prop:depth:4 = 4", "#4"},
       {ONE_LEVEL(2, ART("gridTiles", "{'px':[0,0],'t':1},{'px':[10,0],'t':1,'f':1}")),
        "tile:art:1 = oneway E", "><"})

#define CELL(x) "{'cx':" #x ",'cy':0}"

LEVELS(
    an_entity_has_a_place_and_may_point_to_one,
    {ONE_LEVEL(
         3,
         ENTITIES(
             "{'__identifier':'Exit','px':[15,10],'__grid':[1,0],'__pivot':[0.5,1],'width':30}")),
     NULL, ".G."},
    {ONE_LEVEL(
         3,
         ENTITIES(
             "{'__identifier':'Exit','px':[15,5],'__grid':[1,0],'__pivot':[0.5,0.5],'width':30}")),
     NULL, "GGG"},
    {ONE_LEVEL(3, ENTITIES(ENTITY("a", "Pad", 0, FIELD("to", CELL(2))))), "name:pad = warp {to}",
     "W.V"},
    {ONE_LEVEL(3, ENTITIES(ENTITY("a", "Pad", 0, FIELD("to", CELL(2))))), "name:pad = link {to}",
     "U.U"},
    {ONE_LEVEL(3, ENTITIES(ENTITY("a", "Pad", 0, FIELD("to", CELL(2))) "," ENTITY(
                      "b", "Pad", 20, FIELD("to", CELL(0))))),
     "name:pad = warp {to}", "U.U"})

LEVELS(layers_have_their_own_grids_and_offsets,
       {ONE_LEVEL(3, GRID_WITH(3, "1,0,1", ",'__pxTotalOffsetX':10")), NULL, ".#."},
       {ONE_LEVEL(5, "{'__identifier':'Walls','__gridSize':20,'gridTiles':[{'px':[20,0]}]}"), NULL,
        "..##."},
       {ONE_LEVEL(3, "{'__identifier':'Walls','__gridSize':2,'gridTiles':[{'px':[14,4]}]}"), NULL,
        ".#."},
       {ONE_LEVEL(
            4, ENTITIES(
                   "{'__identifier':'Door','px':[30,10],'__pivot':[1,1],'width':20,'height':10}")),
        NULL, ".++."})

LEVELS(fields_are_properties,
       {ONE_LEVEL(2, ENTITIES(ENTITY("a", "Door", 0, FIELD("lock", "null")) "," ENTITY(
                         "b", "Door", 10, FIELD("lock", "'Red'")))),
        "name:door = locked {lock}", "+L", .names = "Red"},
       {ONE_LEVEL(2, ENTITIES(ENTITY("a", "Chest", 0, FIELD("loot", "['Gem','Map']")) "," ENTITY(
                         "b-c", "Chest", 10, FIELD("loot", "[]")))),
        "prop:loot:map = goal\nid:b-c = start", "GS"},
       {ONE_LEVEL(1, ENTITIES(ENTITY("a", "Chest", 0, FIELD("loot", "['Gem','Map']")))),
        "name:chest = key {loot}", .says = "entity a (Chest): its 'loot' has several values"})

#define WEST                                                                                 \
    LEVEL("West", -20, 0, 2,                                                                 \
          LAYERS(ENTITIES(ENTITY("l", "Lever", 0, FIELD("for", "[" TO("d") "]")) "," ENTITY( \
              "s", "Stairs", 10, FIELD("to", TO("t"))))))
#define EAST_AT(depth)                                \
    LEVEL("East", 10, 10, 2,                          \
          "'worldDepth':" #depth "," LAYERS(ENTITIES( \
              ENTITY("d", "Door", 0, "") "," ENTITY("t", "Stairs", 10, FIELD("to", TO("s"))))))
#define WIRING "name:lever = opens {for}\nname:stairs = link {to}"
#define WORLDS                                                                                     \
    PROJECT(                                                                                       \
        "'worlds':[{'identifier':'One'," WORLD("Free", EAST_AT(0)) "},{'identifier':'Two'," WORLD( \
            "LinearVertical", WEST "," EAST_AT(0)) "}]")

LEVELS(levels_join_into_maps,
       {PROJECT(WORLD("GridVania", WEST "," EAST_AT(0))), WIRING, "KU### ###LU",
        .names = "Lever-l Stairs-s Lever-l Stairs-s"},
       {PROJECT(WORLD("Free", WEST "," EAST_AT(0))), WIRING, "L.", "1 link or warp out of this map",
        "Lever-l", .level = "east"},
       {PROJECT(WORLD("Free", WEST "," EAST_AT(1))),
        .says = "2 maps (World_depth_0, World_depth_1)"},
       {PROJECT(WORLD("Free", WEST "," EAST_AT(1))), WIRING, "K.", .level = "World_depth_0"},
       {PROJECT(WORLD("LinearHorizontal", WEST "," EAST_AT(0))), .says = "2 maps (West, East)"},
       {PROJECT(WORLD("Free", WEST)), .level = "North", .says = "one of West"},
       {WORLDS, .says = "3 maps (One, Two/West, Two/East)"},
       {WORLDS, .level = "East", .says = "2 levels are named 'East'"},
       {WORLDS, NULL, "+.", .level = "One/East"}, {PROJECT(WORLD("Free", "")), .says = "no levels"})

#define SECOND_LEVER \
    LEVEL("North", 0, 0, 1, LAYERS(ENTITIES(ENTITY("m", "Lever", 0, FIELD("for", TO("d"))))))

LEVELS(levers_in_two_maps_for_one_door_have_one_name,
       {PROJECT(WORLD("LinearVertical", WEST "," EAST_AT(0) "," SECOND_LEVER)), WIRING, "K",
        .names = "Lever-l", .part = 2})

#define OUTSIDE(name, x) LEVEL(name, x, 0, 2, "'layerInstances':null,'externalRelPath':'a.ldtkl'")
#define LEVEL_FILE "{'identifier':'A'," LAYERS(GRID(2, "0,1")) "}"

LEVELS(a_level_may_have_its_own_file,
       {PROJECT(WORLD("Free", OUTSIDE("A", 0))), NULL, ".#", .beside = {"a.ldtkl", LEVEL_FILE}},
       {PROJECT(WORLD("Free", OUTSIDE("A", 0))), .says = "a.ldtkl, which is missing"},
       {PROJECT(WORLD("Free", OUTSIDE("A", 0) "," OUTSIDE("B", 20))), .says = "have the same file",
        .beside = {"a.ldtkl", LEVEL_FILE}},
       {LEVEL_FILE, .says = "give the project's .ldtk file"})
