// walk, check, chase and field.
#include "cli/shell.h"

#define STATUS " -f json | grep -o '\"status\":\"[a-z]*'"

EXAMPLES(walk, {"doorpath open.txt | doorpath walk open.txt | cut -d: -f1", 0, "reached\n"},
         {"printf '\\xef\\xbb\\xbfe,right\\r\\n\\tE' | doorpath walk open.txt" STATUS, 0,
          "\"status\":\"reached\n"},
         {"doorpath walk lock.txt <<<'E E E'" STATUS, 3, "\"status\":\"locked\n"},
         {"doorpath walk lock.txt --keys plain <<<'E E E'", 0},
         {"doorpath walk wall.txt <<<'E E E'" STATUS, 1, "\"status\":\"blocked\n"},
         {"doorpath walk open.txt" STATUS, 1, "\"status\":\"short\n"},
         {"doorpath walk open.txt --directions relative --facing S <<<'left forward forward'", 0},
         {"{ yes 'E W' | head -20000 | tr '\\n' ' '; echo E E E; } | doorpath walk open.txt", 0},
         {"doorpath walk wall.txt -f coords <<<'E E'", 1, "0,0\n1,0\n", "wall.txt: blocked: "},
         {"doorpath walk open.txt -o p.png --scale 8 <<<'E E E'; png_size p.png", 0, "32 8\n"},
         {"doorpath walk open.txt <<<$'E\\nE  wait'", 2, "",
          "standard input:2:4: 'wait' is not a direction"},
         {"doorpath walk open.txt <<<forward", 2, "", "--directions relative"},
         {"doorpath walk open.txt <.", 2, "", "standard input: cannot read"},
         {"doorpath walk bad.txt" STATUS, 2, "\"status\":\"error\n", "bad.txt:1:2"})

EXAMPLES(
    check, {"doorpath check open.txt", 0, ""},
    {"doorpath check open.txt -f json", 0,
     "{\"map\":\"open.txt\",\"findings\":[],\"winnable\":true,\"notes\":[]}\n"},
    {"doorpath check lock.txt --ignore locked-out | cut -d' ' -f1,2", 1,
     "lock.txt:2,0: lock-without-key:\n"},
    {"doorpath check lock.txt --ignore locked-out --ignore lock-without-key,no-route", 0, ""},
    {"doorpath check lock.txt --keys plain", 0, ""}, {"doorpath check wall.txt --to 1,0", 0, ""},
    {"echo .L. | doorpath check - | cut -d' ' -f2", 1, "lock-without-key:\nno-start:\nno-goal:\n"},
    {"echo S.. | doorpath check - --ignore no-goal", 0, ""},
    {"doorpath check . -f json | cut -d'\"' -f4", 2,
     "./bad.txt\n./lock.txt\n./open.txt\n./wall.txt\n",
     "4 results: 1 passed, 2 with findings, 1 error"},
    {"doorpath check wall.txt -o p.png --scale 8; png_size p.png", 0, "32 8\n", ": no-route: "})

#define ROOM "put m.txt S......G..; "
#define TARGETS " -f json | grep -o 'target\":.[0-9]*' | cut -d[ -f2 | xargs"

EXAMPLES(
    chase,
    {"doorpath chase open.txt -f json | tail -1", 0,
     "{\"caught\":true,\"ticks\":3,\"overlaps\":0}\n"},
    {"doorpath chase lock.txt -f json | tail -1", 1,
     "{\"caught\":false,\"ticks\":1000,\"overlaps\":0}\n"},
    {"doorpath chase lock.txt --keys plain --search astar | wc -l", 0, "5\n"},
    {"doorpath chase lock.txt --fallback closest --ticks 0 | grep -c closest", 1, "1\n"},
    {ROOM "doorpath chase m.txt --ticks 5 --target-moves - <<<'E wait N left'" TARGETS, 1,
     "7 8 8 8 7 7\n"},
    {ROOM "doorpath chase m.txt --ticks 3 --directions relative --facing E --target-moves - "
          "<<<'left forward back'" TARGETS,
     1, "7 7 8 7\n"},
    {ROOM "doorpath chase m.txt --ticks 2 --flee" TARGETS, 1, "7 8 9\n"},
    {ROOM "doorpath chase m.txt --ticks 4 --replan 2 --from 0,0 --from 1,0 --no-stagger -f json |"
          "grep -n 'true.*true' | cut -d: -f1 | xargs",
     1, "1 3 5\n"},
    {"put m.txt SS2..G; for o in '' --no-overlap; do doorpath chase m.txt $o -f json | tail -1 |"
     "grep -c 'overlaps\":0'; done",
     0, "0\n1\n"},
    {"doorpath chase open.txt -f ascii | grep -v tick | xargs", 0, "S..G .S.G ..SG ...!\n"},
    {"doorpath chase open.txt -o p.png --scale 8; png_size p.png", 0, "32 8\n"},
    {"doorpath chase open.txt --stats", 0, NULL, "3 ticks, 1 plans"},
    {"put m.txt SSSSSSSSS2.G; doorpath chase m.txt --stats 2>&1 | grep -c ' [1-9][0-9]* nodes exp'",
     0, "1\n"},
    {"doorpath chase open.txt --to 2,0 --to 3,0", 2, "", "pick one with --to 2,0"},
    {"doorpath chase open.txt --target-moves gone", 2, "", "gone: cannot read"},
    {"put m 'wait jump'; doorpath chase open.txt --target-moves m", 2, NULL, "m:1:6: 'jump'"})

EXAMPLES(
    a_game_drives_a_chase_through_a_pipe,
    {ROOM "coproc doorpath chase m.txt --target-moves - --ticks 9 -f json\n"
          "for move in E E W; do read -rt 30 tick <&${COPROC[0]}; echo ${tick:0:24};"
          "echo $move >&${COPROC[1]}; done; kill $COPROC_PID",
     0,
     "{\"tick\":0,\"target\":[7,0]\n{\"tick\":1,\"target\":[8,0]\n{\"tick\":2,\"target\":[9,0]\n"})

EXAMPLES(field, {"put m.txt G.#. 3.#.; doorpath field m.txt --moves 4", 0, "0,1,,\n1,2,,\n"},
         {"doorpath field lock.txt --keys plain --to 0,0", 0, "0,1,2,3\n"},
         {"doorpath field open.txt -f ascii | wc -l", 0, "1\n"},
         {"doorpath field open.txt -o p.png --scale 8; png_size p.png | cut -d' ' -f1", 0, "32\n"},
         {"echo S.. | doorpath field -", 2, "", "give --to X,Y"})
