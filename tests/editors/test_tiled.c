// Tiled's ways of storing tiles, tilesets and templates, in XML and in JSON.
#include "editors/levels.h"
#include "read/editors/model/project.h"

// Each holds 0,1,0, 2,0,3, with the 2 flipped.
#define PLAIN "AAAAAAEAAAAAAAAAAgAAoAAAAAADAAAA"
#define ZLIB "eJxjYGBgYGSAACYGhgUgmhmIAQXwAKc="
#define GZIP "H4sIAAAAAAACA2NgYGBgZIAAJgaGBSCaGYgB+0KM3BgAAAA="
#define ZSTD "KLUv/SAYwQAAAAAAAAEAAAAAAAAAAgAAoAAAAAADAAAA"
#define BY_ID "tile:1 = wall\ntile:2-3 = 4"

#define DATA(attributes, text) \
    TMX(3, 2, "<layer name='a'><data " attributes ">" text "</data></layer>")
#define TMJ(members) "{'tilewidth':10,'tileheight':10,'width':3,'height':2," members "}"
#define JSON_DATA(members) TMJ("'layers':[{'type':'tilelayer','name':'a'," members "}]")

LEVELS(every_encoding_gives_the_same_map,
       {DATA("encoding='csv'", "\n0,1,0,\n2684354562,0,3\n"), BY_ID, ".#. 4.4"},
       {DATA("encoding='csv'", "\r\n0, 1, 0,\r\n2,<!-- x -->0,&#51;\r\n"), BY_ID, ".#. 4.4"},
       {DATA("", "<tile/><tile gid='1'/> <tile gid='0'/><tile gid='2'/><tile/><tile gid='3'/>"),
        BY_ID, ".#. 4.4"},
       {DATA("encoding='base64'", "\n  " PLAIN "\n"), BY_ID, ".#. 4.4"},
       {DATA("encoding='base64' compression='zlib'", ZLIB), BY_ID, ".#. 4.4"},
       {DATA("encoding='base64' compression='gzip'", GZIP), BY_ID, ".#. 4.4"},
       {DATA("encoding='base64' compression='zstd'", ZSTD), BY_ID, ".#. 4.4"},
       {JSON_DATA("'data':[0,1,0,2684354562,0,3]"), BY_ID, ".#. 4.4"},
       {JSON_DATA("'encoding':'base64','compression':'','data':'" PLAIN "'"), BY_ID, ".#. 4.4"},
       {JSON_DATA("'encoding':'base64','compression':'zstd','data':'" ZSTD "'"), BY_ID, ".#. 4.4"},
       {"\xef\xbb\xbf" JSON_DATA("'data':[0,1,0,2,0,3]"), BY_ID, ".#. 4.4"},
       {"<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>" DATA("encoding='csv'",
                                                                    "0,1,0,2,0,3"),
        BY_ID, ".#. 4.4"},
       {TMX(13, 1, TILES("a", "1,0,0,1,2,0,0,0,11,0,1,0,3")), BY_ID, "#..#4.....#.4",
        "1 tile has no meaning"})

LEVELS(damaged_tile_data_is_refused,
       {DATA("encoding='csv'", "0,1,0,2,0"),
        .says = "layer 'a': it is 3 by 2, but its data holds 5 cells"},
       {DATA("encoding='csv'", "0,1,0,2,0,3,1"), .says = "more than 6 cells"},
       {DATA("encoding='csv'", "0,1,,0,2,0,3"), .says = "damaged"},
       {DATA("encoding='csv'", "0,-1,0,2,0,3"), .says = "damaged"},
       {DATA("encoding='csv'", "0,4294967296,0,2,0,3"), .says = "damaged"},
       {DATA("encoding='base64'", "AAAA*AAA"), .says = "damaged"},
       {DATA("encoding='base64' compression='zlib'", PLAIN), .says = "damaged"},
       {DATA("encoding='base64' compression='zstd'", ZLIB), .says = "damaged"},
       {DATA("encoding='base64' compression='lz4'", ZLIB), .says = "unknown way (base64 lz4)"},
       {JSON_DATA("'data':[0,1,0,'2',0,3]"), .says = "damaged"},
       {JSON_DATA("'width':2,'height':3,'data':[0,1,0,2,0,3]"), .says = "but the map is 3 by 2"},
       {TMX(2, 2,
            "<layer name='a'><data encoding='base64' compression='zlib'>" ZLIB "</data></layer>"),
        .says = "more than 4 cells"},
       {TMX(2, 2,
            "<layer name='a'><data encoding='base64' compression='zstd'>" ZSTD "</data></layer>"),
        .says = "more than 4 cells"})

#define SOLID(value) PROPERTIES(PROPERTY("solid", value))

LEVELS(
    tilesets_give_tiles_their_names_and_properties,
    {TMX(4, 1,
         "<tileset firstgid='9' name='b'/><tileset firstgid='1' name='My set'/>" TILES("a",
                                                                                       "2,9,10,1")),
     "tile:my_set:1 = wall\ntile:b:0-1 = 2", "#22."},
    {TMX(3, 1, "<tileset firstgid='5' source='a.tsx'/>" TILES("a", "5,6,7")), NULL, "#.+",
     .beside = {"a.tsx", "<tileset>" SOLID("true") "<tile id='2' class='Door'/><tile id='1'>" SOLID(
                             "false") "</tile></tileset>"}},
    {TMX(2, 1, "<tileset firstgid='1' source='a.json'/>" TILES("a", "1,2")), NULL, "#.",
     .beside = {"a.json", "{'tiles':[{'id':0,'objectgroup':{'objects':[{'width':9,'height':9}]}},{'"
                          "id':1,'objectgroup':"
                          "{'objects':[]}}]}"}},
    {TMJ("'tilesets':[{'firstgid':1,'tileproperties':{'1':{'collides':true}},'tiles':{'2':{'type':'"
         "Key'}}}],"
         "'layers':[{'type':'tilelayer','data':[1,2,3,1,1,1]}]"),
     NULL, ".#K ..."},
    {TMX(1, 1, "<tileset firstgid='1' source=':/automap-tiles.tsx'/>" TILES("walls", "1")), NULL,
     "#"},
    {TMX(1, 1, "\n<tileset firstgid='1' source='gone.tsx'/>"),
     .says = "map:2: it refers to gone.tsx, which is missing"},
    {TMX(1, 1, "<tileset firstgid='1' source='a.tsx'/>"),
     .says = "a.tsx:1: this is named as a tileset",
     .beside = {"a.tsx", TMX(1, 1, "<tileset firstgid='1' source='a.tsx'/>")}},
    {TMX(1, 1, "<tileset firstgid='1' source='a.tsx'/>"),
     .says = "a.tsx:2:", .beside = {"a.tsx", "<tileset>\n<tile></tileset>"}})

#define DOOR_TEMPLATE                                                   \
    "<template><object type='Door' width='20' height='10'>" PROPERTIES( \
        PROPERTY("lock", "red")) "</object></template>"

LEVELS(
    an_object_starts_from_its_template,
    {TMX(5, 1,
         OBJECTS("a",
                 "<object template='t.tx'/><object template='t.tx' x='30' width='10'>" PROPERTIES(
                     PROPERTY("lock", "blue")) "</object>")),
     "name:door = locked {lock}", "LL.L.", .names = "red red blue",
     .beside = {"t.tx", DOOR_TEMPLATE}},
    {TMX(2, 1,
         "<tileset firstgid='7' source='a.tsx'/>" OBJECTS(
             "a", "<object template='t.tj' x='10' y='10'/>")),
     "tile:8 = goal", ".G",
     .beside = {"t.tj", "{'object':{'gid':2},'tileset':{'firstgid':1,'source':'a.tsx'}}", "a.tsx",
                "<tileset tilewidth='10' tileheight='10'/>"}},
    {TMX(1, 1, OBJECTS("Things", "<object id='4' template='t.tx'/>")),
     .says = "layer 'Things', object 4: it refers to t.tx"},
    {TMX(1, 1, OBJECTS("a", "<object template='t.tx'/>")), .says = "has no object",
     .beside = {"t.tx", "<template/>"}})

#define CLASSES                                                                                    \
    "{'propertyTypes':[{'name':'Door','type':'class','members':[{'name':'lock','type':'string','"  \
    "value':'iron'},"                                                                              \
    "{'name':'stats','type':'class','propertyType':'Stats','value':{'hp':2}}]},"                   \
    "{'name':'Stats','type':'class','members':[{'name':'hp','value':1},{'name':'age','value':7}]}" \
    ","                                                                                            \
    "{'name':'Rock','type':'class','members':[{'name':'solid','type':'bool','value':true}]},"      \
    "{'name':'Movers','type':'enum','storageType':'int','valuesAsFlags':true,'values':['walkers'," \
    "'carts','birds']}]}"
#define DOORS \
    TMX(2, 1, OBJECTS("a", OBJECT(1, "Door", 0, "") OBJECT(2, "Door", 1, PROPERTY("lock", "gold"))))
#define BLOCKS(value) "<property name='blocks' propertytype='Movers' value='" value "'/>"
#define MOVERS(first, second) \
    TMX(2, 1, OBJECTS("a", OBJECT(1, "", 0, BLOCKS(first)) OBJECT(2, "", 1, BLOCKS(second))))

LEVELS(the_project_gives_classes_and_enums,
       {DOORS, "name:door = locked {lock}", "LL", .names = "iron gold",
        .beside = {"a.tiled-project", CLASSES}},
       {DOORS, "prop:stats.hp:2+prop:stats.age:7 = wall", "##",
        .beside = {"a.tiled-project", CLASSES}},
       {TMX(2, 1, "<tileset firstgid='1'><tile id='0' type='Rock'/></tileset>" TILES("a", "1,2")),
        NULL, "#.", .beside = {"a.tiled-project", CLASSES}},
       {MOVERS("5", "6"), "prop:blocks:walkers = wall", "#.",
        .beside = {"a.tiled-project", CLASSES}},
       {MOVERS("5", "6"), "prop:blocks:6 = wall", ".#", .beside = {"a.tiled-project", CLASSES}},
       {MOVERS("carts,walkers", "carts"), "prop:blocks:walkers = wall", "#."},
       {DOORS, .says = "a.tiled-project:1:1: this is not valid JSON",
        .beside = {"a.tiled-project", "}"}})

#define TERRAINS                                                                               \
    "<tileset firstgid='1'><wangsets><wangset name='Coast'><wangcolor name='Sea'/><wangcolor " \
    "name='Sand'/>"                                                                            \
    "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,2'/><wangtile tileid='1' "                     \
    "wangid='0,2,0,1,0,2,0,2'/></wangset></wangsets></tileset>"

LEVELS(layers_and_terrains_select_too,
       {TMX(2, 1, "<group>" SOLID("true") TILES("a", "0,1") "</group>"), NULL, ".#"},
       {TMX(2, 1,
            "<tileset firstgid='1'><tile id='0'>" SOLID("0") "</tile></tileset><group>" SOLID("1")
                TILES("a", "1,2") "</group>"),
        NULL, ".#"},
       {TMX(3, 1, TERRAINS TILES("a", "1,2,3")), "name:coast = 2\nname:sea = wall", "#2."},
       {TMX(1, 1, OBJECTS("a", "<object template='t.tx' name=''/>")), NULL, "G",
        .beside = {"t.tx", "<template><object name='Exit'/></template>"}})

#define WORLD_OF(maps) "{'type':'world','maps':[" maps "]}"
#define MEMBER(name, x, y) "{'fileName':'" name "','x':" #x ",'y':" #y "}"
#define WIRED \
    TMX(2, 1, OBJECTS("a", OBJECT(1, "Button", 0, REFERENCE("to", 2)) OBJECT(2, "Door", 1, "")))

LEVELS(a_world_is_one_map,
       {WORLD_OF(MEMBER("a.tmx", -20, 0) "," MEMBER("b.tmx", 0, 10)), "name:button = opens {to}",
        "KL## ##KL", .names = "Button-1-0 Button-1-0 Button-1-2 Button-1-2",
        .beside = {"a.tmx", WIRED, "b.tmx", WIRED}},
       {WORLD_OF(MEMBER("a.tmx", -20, 0) "," MEMBER("b.tmx", 0, 10)), NULL, ".+", .level = "b",
        .beside = {"a.tmx", WIRED, "b.tmx", WIRED}},
       {WORLD_OF(MEMBER("a.tmx", 0, 0) "," MEMBER("a.tmx", 20, 0)), .says = "listed twice",
        .beside = {"a.tmx", WIRED}},
       {"{'patterns':[{'regexp':'m(\\\\d+)_(\\\\d+)\\\\.tmx','multiplierX':20,'multiplierY':10}]}",
        NULL, "##.+ .+##", .beside = {"m3_01.tmx", WIRED, "m4_00.tmx", WIRED}},
       {WORLD_OF(MEMBER("a.tmx", 0, 0)), .says = "a.tmx, which is missing"})

LEVELS(groups_lend_their_names_and_add_their_offsets,
       {TMX(3, 2,
            "<group name='Walls' offsetx='10'><group name='b' offsety='9'>" TILES(
                "c", "1,0,1,1,1,1") "</group></group>"),
        NULL, "... .#."},
       {TMJ("'layers':[{'type':'group','offsetx':20,'layers':[{'type':'imagelayer'},{'type':'"
            "objectgroup','offsety':10,'objects':[{'name':'exit','x':1,'y':1}]}]}]"),
        NULL, "... ..G"})

#define INFINITE(body) TMX_WITH("infinite='1'", 30, 30, body)
#define CHUNK(x, y, cells) "<chunk x='" #x "' y='" #y "' width='2' height='2'>" cells "</chunk>"

LEVELS(an_infinite_map_is_cut_to_what_is_drawn,
       {INFINITE(TILES("walls", CHUNK(-4, -2, "0,0,0,1") CHUNK(-2, 0, "0,1,0,0"))
                     TILES("empty", "")),
        NULL, "#.. ..#", "0,0 here is -3,-1"},
       {INFINITE(TILES("walls", CHUNK(0, 0, "1,0,0,0")) OBJECTS("a", OBJECT(1, "Exit", 2, ""))),
        NULL, "#.G"},
       {TMJ("'infinite':true,'layers':[{'name':'walls','type':'tilelayer','chunks':[{'x':16,'y':0,'"
            "width':3,'height':1,'data':[1,0,1]}]}]"),
        NULL, "#.#", "16,0"},
       {INFINITE(TILES("walls", CHUNK(0, 0, "0,0,0,0"))), .says = "nothing is drawn"},
       {INFINITE(TILES("walls", CHUNK(0, 0, "1,0,0,0") CHUNK(99999, 99999, "1,0,0,0"))),
        .says = "2^28"})

LEVELS(other_files_of_tiled_are_named,
       {TMX_WITH("orientation='hexagonal'", 1, 1, ""), .says = "this map is hexagonal"},
       {TMJ("'orientation':'staggered','layers':[]"), .says = "this map is staggered"},
       {"<?xml version='1.0'?><tileset name='a'/>", .says = "this is a Tiled tileset"},
       {"<map width='1' height='1'/>", .says = "'tilewidth' must be"},
       {TMX(1, 1, OBJECTS("a", "<object id='3' x='left'/>")),
        .says = "object 3: 'x' is not a number"},
       {"{'tilewidth':10,\n'layers':[}", .says = "map:2:11: this is not valid JSON"},
       {TMX(1, 1, TILES("walls", "1")), .level = "a", .says = "a Tiled map is one level"})

TEST(numbers_of_every_length_are_read)
{
    enum { COUNT = 5000 };
    static const uint32_t BOUNDS[] = {1, 10, 10, 100, 1000, 100000, 10000000, UINT32_MAX};
    uint32_t wanted[COUNT];
    uint64_t seed = 1;
    Buffer text = {0};
    buffer_printf(&text, "<map width='%d' height='1' tilewidth='1' tileheight='1'><layer><data>",
                  COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        wanted[i] = random_below(&seed, BOUNDS[random_below(&seed, 1 + i / 50 % LENGTH(BOUNDS))]);
        buffer_printf(&text, "%s%u", i == 0 ? "" : i % 37 ? "," : ",\n", wanted[i]);
    }
    buffer_text(&text, "</data></layer></map>");
    Project *project = NULL;
    Error error = {0};
    REQUIRE(project_open(&project, &(MapFile){buffer_span(&text), "map"}, &DEFAULT_READ_OPTIONS,
                         &error),
            "%s", error.text);
    for (size_t i = 0; i < COUNT; i++)
        REQUIRE(project->chunks.items->cells[i] == wanted[i], "cell %zu", i);
    project_free(project);
    buffer_free(&text);
}
