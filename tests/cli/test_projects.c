// Editors' projects: files that hold several maps, and that refer to other files.
#include "cli/shell.h"

#define WORLD "ldtk_levels Hall=2,0,3 Cell=3,1,2 >w.ldtk;"
#define BOTH "w.ldtk#Hall: E E\nw.ldtk#Cell: \n"

EXAMPLES(each_map_of_a_project_has_a_result,
         {WORLD "doorpath w.ldtk", 4, BOTH, "2 results: 1 reached, 1 closest"},
         {WORLD "mv w.ldtk w.json; doorpath -q w.json -f json | jq -r .map", 4,
          "w.json#Hall\nw.json#Cell\n"},
         {WORLD "doorpath check -q w.ldtk | cut -d: -f1,3", 1, "w.ldtk#Cell: no-route\n"},
         {WORLD "doorpath -q w.ldtk --out-dir out; ls out", 0,
          "w.ldtk#Cell.png\nw.ldtk#Hall.png\n"},
         {"ldtk_levels ../../A=2,3 B=2,3 >w.ldtk; doorpath -q w.ldtk --out-dir out; ls out", 0,
          "w.ldtk#.._.._A.png\nw.ldtk#B.png\n"},
         {WORLD "for i in {1..30}; do put d/$i.ldtk \"$(<w.ldtk)\"; done; same_for_any_jobs d", 0,
          "60\n"},
         {WORLD "doorpath w.ldtk -o w.png", 2, "", "as with --level 'Hall'"},
         {WORLD "doorpath field w.ldtk", 2, "", "--level"},
         {WORLD "doorpath w.ldtk --queries - <<<'0 0 1 0'", 2, "", "--level"})

EXAMPLES(one_map_is_picked_by_name, {WORLD "doorpath w.ldtk --level Hall", 0, "E E\n"},
         {WORLD "doorpath w.ldtk#Hall", 0, "E E\n"},
         {WORLD "doorpath field w.ldtk#Hall", 0, "2,1,0\n"},
         {WORLD "doorpath w.ldtk#Hall --queries - <<<'0 0 1 0'", 0, "E\n"},
         {WORLD "doorpath w.ldtk#Attic", 2, "", "Attic"},
         {WORLD "cp open.txt w.ldtk#Hall; doorpath w.ldtk#Hall", 0, "E E E\n"})

#define TILED                                                                                      \
    "put d/set.json "                                                                              \
    "'{\"type\":\"tileset\",\"name\":\"s\",\"tiles\":[{\"id\":0,\"type\":\"start\"},"              \
    "{\"id\":1,\"type\":\"goal\"}]}'; put d/m.tmx '<map width=\"2\" height=\"1\" tilewidth=\"8\" " \
    "tileheight=\"8\"><tileset firstgid=\"1\" source=\"set.json\"/><layer width=\"2\" "            \
    "height=\"1\"><data encoding=\"csv\">1,2</data></layer></map>';"

EXAMPLES(editor_files_in_a_folder, {TILED "doorpath -q d", 0, "d/m.tmx: E\n"},
         {TILED "put d/a.txt GS; doorpath d", 0, "d/a.txt: W\n", "--include '*.tmx'"},
         {TILED "put d/a.txt GS; doorpath -q d --include '*.tmx'", 0, "d/m.tmx: E\n"},
         {TILED "doorpath d/m.tmx -o d/set.json", 2, "", "this is an input"})
