// Query lists, scenarios, and doorpath as a co-process.
#include "cli/shell.h"

EXAMPLES(answers_stay_in_step,
         {"put q sx,sy,gx,gy 0,0,3,0 '3 0 2 0'; doorpath open.txt --queries q", 0, "E E E\nW\n",
          "doorpath: 2 results: 2 reached\n"},
         {"put q '0 0 1 0' '0 0 1' '1 0 0 0'; doorpath open.txt --queries q", 2, "E\n\nW\n",
          "doorpath: q:2"},
         {"put q '0 0 9 0' '1 0 0 0'; doorpath open.txt --queries - <q", 2, "\nW\n",
          "standard input:1: "},
         {"put q '2 0 0 0' '0 0 1 0'; doorpath wall.txt --queries q -f tsv | cut -f6", 2,
          "status\nerror\nreached\n", "q:1: "},
         {"put q '0 0 3 0' '0 0 1 0'; doorpath wall.txt --queries q --fallback none", 1, "\nE\n",
          "q:1: no route"},
         {"{ printf '%20000s\\n' 1; echo 0 0 1 0; } | doorpath open.txt --queries -", 2, "\nE\n",
          "input:1"},
         {"put q '0 0 3 0'; doorpath open.txt --queries q --via 1,0 --via 0,0", 0, "E W E E E\n"},
         {"put q '0 0 1 0' '3 0 2 0'; doorpath -q open.txt --queries q -o p.png --scale 5; "
          "png_size p.png",
          0, "20 5\n"},
         {"doorpath open.txt --queries /dev/null", 0, ""},
         {"doorpath open.txt --queries gone", 2, "", "gone: cannot read"},
         {"doorpath open.txt --queries .", 2, "", "cannot read"},
         {"doorpath bad.txt --queries /dev/null", 2, "", "bad.txt:1:2"})

#define LISTED(lines) "put q " lines "; doorpath -q open.txt --queries q"

EXAMPLES(
    a_header_sets_the_order, {LISTED("gx,gy,sx,sy 0,0,2,0"), 0, "W W\n"},
    {LISTED("'y1 x1 y2 x2' '0 1 0 2'"), 0, "E\n"},
    {LISTED("to_x,to_y,pos_x,pos_y 0,0,2,0"), 0, "W W\n"},
    {LISTED("py,px,qy,qx 0,1,0,2"), 0, "E\n"}, {LISTED("y0,x0,y1,x1 0,1,0,2"), 0, "E\n"},
    {LISTED("row,col,row,col 0,1,0,2"), 0, "E\n"},
    {LISTED("'Goal X;Goal Y;Start X;Start Y' '0;0;2;0'"), 0, "W W\n"},
    {LISTED("goal,start '\"(0, 0)\",\"(2, 0)\"'"), 0, "W W\n"},
    {LISTED(",from_x,from_y,to_x,to_y 7,0,0,2,0"), 0, "E E\n"},
    {LISTED("name,sx,sy,gx,gy,note '\"a, b\",0,0,2,0,' 'edge case,1,0,2,0,x y'"), 0, "E E\nE\n"},
    {"put q id,sx,sy,gx,gy,keys '7,0,0,3,0,\"a,plain\"'; doorpath lock.txt --queries q -f json |"
     "grep -o '\"id\":\"7\"'",
     0, "\"id\":\"7\"\n"},
    {LISTED("'a b c d' '+0 +0 +1 +0'"), 0, "E\n"}, {LISTED("'+0 +0 +1 +0'"), 0, "E\n"})

EXAMPLES(
    titles_are_the_lines_above_a_header,
    {LISTED("'sep=;' 'Routes for level 3' 'Edge cases' 'made 2024-05-01' 'sx;sy;gx;gy' '0;0;1;0'"),
     0, "E\n"},
    {LISTED("Routes more 'p q r s' '0 0 1 0'"), 0, "E\n"},
    {LISTED("Routes 'level 3' '0 0 1 0'"), 2, "\nE\n", "q:2:1: 'level' is not a number"},
    {LISTED("S..G S..G"), 2, "\n", "q:2:1"},
    {LISTED("sx,sy,gx,gy Routes 0,0,1,0"), 2, "\nE\n", "q:2:1"})

#define LINE(map) " '0 " map " 4 1 0 0 1 0 1.0'"

EXAMPLES(
    a_scenario_finds_its_map,
    {"mkdir s; scenario" LINE("open.txt") " >s/a; doorpath s/a", 0, "E\n"},
    {"put s/maps/m.txt ....; scenario" LINE("maps/m.txt") " >s/a; doorpath s/a", 0, "E\n"},
    {"put s/m.txt ....; scenario" LINE("/far/away/m.txt") " >s/a; doorpath s/a -f tsv | cut -f1", 0,
     "map\ns/m.txt\n"},
    {"put s/open.txt .3..; scenario" LINE("open.txt") " >s/a; doorpath s/a -f tsv | cut -f1,7", 0,
     "map\tcost\ns/open.txt\t3\n"},
    {"scenario" LINE("open.txt") " | doorpath - -f json | grep -o '\"expected\":[0-9.]*'", 0,
     "\"expected\":1\n"},
    {"scenario" LINE("open.txt") LINE("wall.txt")
         LINE("open.txt") " >a; doorpath -q a -f tsv | cut -f1",
     0, "map\nopen.txt\nwall.txt\nopen.txt\n"},
    {"scenario" LINE("wall.txt") " >a; doorpath -q a open.txt a", 0,
     "wall.txt: E\nopen.txt: E E E\nwall.txt: E\n"},
    {"scenario" LINE("elsewhere.map") " >a; doorpath open.txt --queries a", 0, "E\n"})

EXAMPLES(a_faulty_scenario,
         {"scenario" LINE("gone") LINE("gone")
              LINE("open.txt") " >a; doorpath -q a 2>e; grep -c a:.: e",
          0, "\n\nE\n1\n"},
         {"scenario" LINE("bad.txt") LINE("open.txt") " >a; doorpath a", 2, "\nE\n", "bad.txt:1:2"},
         {"scenario '0 open.txt 5 1 0 0 1 0 1' >a; doorpath a", 2, "\n",
          "a:2: this line is for a map of 5 by 1"},
         {"scenario" LINE("open.txt") " >a; doorpath a --to 1,0", 2, "", "its own ends"},
         {"scenario" LINE("open.txt") LINE("wall.txt") " >a; doorpath a -o p.png; ! test -e p.png",
          0, "", "a picture holds one map"})
