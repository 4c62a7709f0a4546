// doorpath solve on one map: every option has its effect, and every format comes out.
#include "cli/shell.h"

#define TSV_HEADER "map\tfrom_x\tfrom_y\tto_x\tto_y\tstatus\tcost\tsteps\tstop_x\tstop_y\tnote\n"
#define COST " -f tsv | tail -n +2 | cut -f7"

EXAMPLES(the_chain_sets_the_exit_status, {"doorpath open.txt", 0, "E E E\n"},
         {"doorpath lock.txt", 3, "E E E\n", "doorpath: lock.txt: a walker stops at 1,0"},
         {"doorpath wall.txt", 4, "E\n", "closest tile is 1,0"}, {"doorpath -q wall.txt", 4, "E\n"},
         {"doorpath -q lock.txt --fallback closest", 4, "E\n"},
         {"doorpath -q lock.txt --fallback doors", 3, "E E E\n"},
         {"doorpath -q wall.txt --fallback doors", 1, ""},
         {"doorpath -q wall.txt --fallback closest,doors", 4, "E\n"},
         {"doorpath lock.txt --fallback none", 1, "", "no route from 0,0 to 3,0"},
         {"doorpath -q bad.txt", 2, "", "doorpath: bad.txt:1:2: "},
         {"doorpath gone.txt", 2, "", "doorpath: gone.txt: cannot read it: No such file"})

EXAMPLES(ends, {"doorpath open.txt --from -1,0 --from 2,0 --to 0,0 --to 1,0", 0, "W W\nW\n"},
         {"put m.txt S.G.S; doorpath m.txt -f coords", 0, "0,0\n1,0\n2,0\n\n4,0\n3,0\n2,0\n"},
         {"doorpath open.txt --to 0,0", 0, "\n"}, {"doorpath open.txt --to 4,0", 2, "", "4,0"},
         {"put m.txt '#.###' '#...#' '###.#'; doorpath -q m.txt", 0, "S E E S\n"})

EXAMPLES(rules, {"put m.txt S. .G; doorpath m.txt --moves 4" COST, 0, "2\n"},
         {"put m.txt S# .G; doorpath m.txt; doorpath m.txt --cut-corners one", 0, "S E\nSE\n"},
         {"put m.txt S# '#G'; doorpath m.txt --cut-corners both", 0, "SE\n"},
         {"put m.txt S.9; doorpath m.txt --to 2,0 --step-cost mean" COST, 0, "6\n"},
         {"put m.txt @ABC.; doorpath m.txt --legend letters --to 4,0 --keys a,b --keys c", 0,
          "E E E E\n"},
         {"doorpath -q lock.txt --keys plain --search astar", 0, "E E E\n"},
         {"doorpath lock.txt --keys gold", 3, NULL, "named 'gold'"})

EXAMPLES(later_legends_win,
         {"put m.txt SzG; put doorpath.legend z=2; doorpath m.txt" COST, 0, "3\n"},
         {"put m.txt z=3 --- SzG; put doorpath.legend z=2; doorpath m.txt" COST, 0, "4\n"},
         {"put m.txt z=3 --- SzG; put mine z=4; doorpath m.txt --legend mine" COST, 0, "5\n"},
         {"put m.txt SzG; put mine z=4; doorpath m.txt -t z=5 --legend mine" COST, 0, "6\n"},
         {"put doorpath.legend z=2; echo SzG | doorpath -", 2, "", "standard input:1:2: "},
         {"put doorpath.legend z=wal; doorpath open.txt", 2, "", "doorpath.legend:1"},
         {"doorpath open.txt --legend my.legend", 2, "", "my.legend: cannot read"})

#define GREYS "grey_png; doorpath -q grey.png --from 0,0 --to -1,0"

EXAMPLES(reading_options,
         {"put m.txt S,G; doorpath m.txt; doorpath m.txt --input text -t ,=floor", 0, "E\nE E\n"},
         {"doorpath open.txt --input png", 2, "", "PNG"},
         {"doorpath <(cat open.txt)", 0, "E E E\n"}, {GREYS, 4, "E\n"},
         {GREYS " --threshold 100", 0, "E E E\n"}, {GREYS " --cell 2", 4, "\n"},
         {GREYS " -t '#666666=7' --tolerance 2" COST, 0, "9\n"},
         {GREYS " --grey-cost 255" COST, 0, "158\n"})

EXAMPLES(shaping, {"doorpath open.txt --from 1,0 --via 0,0 --via -2,0", 0, "W E E E\n"},
         {"doorpath open.txt --via 9,0", 2, "", "9,0"},
         {"put m.txt S.... ..... ....G; doorpath m.txt --smooth -f coords", 0, "0,0\n4,2\n"},
         {"put m.txt ...#... S.....G ...#...; doorpath -q m.txt --clearance 1", 4, "E E\n"})

EXAMPLES(
    formats,
    {"put m.txt S. '#.' G.; doorpath m.txt --directions relative --facing E", 0,
     "forward right forward right\n"},
    {"doorpath open.txt -f words | grep -c 'east 3'", 0, "1\n"},
    {"doorpath open.txt -f ascii | grep -c '^S.*G$'", 0, "1\n"},
    {"doorpath open.txt -f ascii --color always | grep -q $'\\e'"},
    {"doorpath open.txt -f tsv", 0, TSV_HEADER "open.txt\t0\t0\t3\t0\treached\t3\t3\t3\t0\t\n"},
    {"doorpath -q lock.txt -f json", 3,
     "{\"map\":\"lock.txt\",\"from\":[0,0],\"to\":[3,0],\"status\":\"locked\",\"cost\":3,"
     "\"steps\":3,\"end\":[3,0],\"stop\":[1,0],\"stop_steps\":1,\"directions\":[\"E\",\"E\",\"E\"],"
     "\"waypoints\":[[0,0],[3,0]],\"keys\":[],\"doors\":[{\"step\":2,\"from\":[1,0],\"to\":[2,0],"
     "\"on\":\"tile\",\"state\":\"locked\",\"key\":\"plain\"}],\"notes\":[]}\n"},
    {"printf 'Level one\\nSG\\n' | doorpath -q -f json - | grep -o '\"notes.*title'", 0,
     "\"notes\":[\"standard input:1:1: skipped 'Level one' as a title\n"},
    {"printf 'Level one\\nSG\\n' | doorpath -q -f tsv - | cut -f11 | grep -c 'as a title'", 0,
     "1\n"},
    {"doorpath bad.txt -f json | cut -d, -f1,2", 2, "{\"map\":\"bad.txt\",\"status\":\"error\"\n",
     "1:2"},
    {"doorpath bad.txt -f tsv | cut -f1,6", 2, "map\tstatus\nbad.txt\terror\n", "1:2"})

EXAMPLES(pictures, {"doorpath open.txt -f png --scale 10 >p; png_size p", 0, "40 10\n"},
         {"doorpath open.txt --scale 9 -o 1.png; doorpath open.txt --scale 9 --from 0,0 --from 2,0 "
          "-o 2.png;"
          "png_size 2.png; ! cmp -s 1.png 2.png",
          0, "36 9\n"},
         {"put m.txt S.#.G .....; doorpath m.txt -o 1.png; doorpath m.txt -o 2.png --show-search;"
          "! cmp -s 1.png 2.png"},
         {"doorpath open.txt --show-search", 0, "E E E\n", "only in a picture"})

EXAMPLES(statistics,
         {"doorpath open.txt --stats -q", 0, "E E E\n",
          "1 result: 1 reached\ndoorpath: 1 map read in"},
         {"doorpath open.txt --stats --search astar 2>&1 | grep -c ' [1-9] nodes expanded'", 0,
          "1\n"},
         {"echo SSSSSSSSS2G | doorpath - --stats 2>&1 | grep -c ' [1-9][0-9]* nodes expanded'", 0,
          "1\n"})
