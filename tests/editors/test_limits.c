// Files that would take unbounded time or memory are refused.
#include "editors/levels.h"

LEVELS(entities_are_never_expanded_or_fetched,
       {"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;'>]>" TMX(1, 1, TILES("&b;", "1")),
        .says = "never expanded"},
       {"<!DOCTYPE map [<!ENTITY cells SYSTEM 'cells'>]>" TMX(1, 1, TILES("walls", "&cells;")),
        .says = "never expanded", .beside = {"cells", "1"}},
       {"<!DOCTYPE map SYSTEM 'map.dtd'>" TMX(1, 1, TILES("walls", "&cells;")),
        .says = "holds 0 cells", .beside = {"map.dtd", "<!ENTITY cells '1'>"}})

LEVELS(sizes_are_limited,
       {TMX(2000000, 1, ""), .says = "'width' must be a whole number within the limits"},
       {TMX(20000, 20000, TILES("walls", "1")), .says = "2^28"},
       {TMX(16000, 16000, TILES("walls", "1")), .says = "holds 1 cell;"},
       {TMX(1, 1, OBJECTS("walls", "<object width='1e300'/>")),
        .says = "'width' is past the limit of 10^12"},
       {TMX(1, 1, "<group offsetx='1e300'/>"), .says = "'offsetx' is past"},
       {TMX(2, 1, OBJECTS("walls", "<object x='-1e9' y='-1e9' width='2e9' height='2e9'/>")), NULL,
        "##"})

static void expect_repeats_refused(const char *const parts[5], int times, const char *says)
{
    Buffer text = {0};
    for (int part = 0; part < 5; part++)
        for (int i = 0; i < (part % 2 ? times : 1); i++)
            buffer_text(&text, parts[part]);
    expect_level((LevelExample){buffer_string(&text), .says = says});
    buffer_free(&text);
}

#define MAP_START "<map width='9000' height='9000' tilewidth='1' tileheight='1'>"
#define JSON_START \
    "{'tilewidth':1,'tileheight':1,'layers':[{'type':'objectgroup','objects':[{'properties':"

TEST(nesting_is_limited)
{
    expect_repeats_refused((const char *[]){MAP_START, "<group>", "", "</group>", "</map>"}, 65,
                           "groups are nested past the limit of 64");
    expect_repeats_refused((const char *[]){MAP_START, "<a>", "", "</a>", "</map>"}, 100000,
                           "limit of 256 deep");
    expect_repeats_refused((const char *[]){JSON_START, "{'a':", "1", "}", "}]}]}"}, 70,
                           "properties are nested past the limit of 64");
    expect_repeats_refused((const char *[]){JSON_START, "[", "1", "]", "}]}]}"}, 100000,
                           "limit of 2048 deep");
}

TEST(overlapping_objects_are_limited)
{
    const char *start = MAP_START "<objectgroup name='walls'>";
    expect_repeats_refused((const char *[]){start, "<object width='9000' height='9000'/>", "", "",
                                            "</objectgroup></map>"},
                           1000, "2^30 tiles covered");
}
