// Query lists that change the map, and give each query its keys and a label.
#include "cli/shell.h"

// Runs a list of these lines on the map, and prints each answer's status and cost.
#define ASK(map, ...) ASK_WITH(map, "", __VA_ARGS__)
#define ASK_WITH(map, arguments, lines)                                                       \
    "put m " map "; put q " lines "; doorpath m --queries q -q -f tsv --no-header " arguments \
    " | cut -f6,7 | xargs"

EXAMPLES(
    keys_belong_to_one_query,
    {ASK("..L..", "'0 0 4 0 keys=plain' '0 0 4 0' '0,0,4,0,keys=rope,plain'"), 3,
     "reached 4 locked 4 reached 4\n"},
    {ASK_WITH("..L..", "--keys plain", "'0 0 4 0 keys=' '0 0 4 0'"), 3, "locked 4 reached 4\n"},
    {ASK_WITH("..L..", "-t 'L=locked needs 2'", "'0 0 4 0 keys=plain' '0 0 4 0 keys=plain,plain'"),
     3, "locked 4 reached 4\n"},
    {ASK("....", "'0 0 3 0' '0 0 3 0 keys=a b' '0 0 3 0 keys=a keys=b'"), 2,
     "reached 3 error error\n", "q:2:16: 'b' is a field too many"})

#define IDS(lines) \
    "put q " lines \
    "; doorpath open.txt --queries q -q -f json | grep -o '\"id\":\"[^\"]*\"' | cut -c6-"

EXAMPLES(an_id_comes_back,
         {IDS("'0 0 1 0 id=a' '0 0 1 0 id=\"orc 7\" keys=' '0,0,1,0,keys=a,id=3,4' '0 0 1 0 id='"),
          0, "\"a\"\n\"orc 7\"\n\"3,4\"\n\"\"\n"},
         {IDS("'0 0 9 0 id=far' '0 0 x id=bad' 'set 1,0 wall id=w' 'set 1 id=v' 'reset id=r'"), 2,
          "\"far\"\n\"bad\"\n\"w\"\n\"v\"\n\"r\"\n", "q:1: "})

EXAMPLES(
    a_change_holds_for_the_lines_after_it,
    {ASK_WITH("..... .....", "--moves 4", "'0 0 4 0' 'set 2,0 wall' '0 0 4 0' reset '0 0 4 0'"), 0,
     "reached 4 done reached 6 done reached 4\n"},
    {ASK(".....", "'SET 3, 0 1,0 5' '0 0 4 0' 'set 1,0 3,0 0.5,,' '0 0 4 0'"), 0,
     "done reached 16 done reached 2.5\n"},
    {ASK(".....", "'edge 2,0 w locked red toll 2' '0 0 4 0' '4 0 0 0 keys=red' 'edge 1,0 E floor' "
                  "'0 0 4 0'"),
     3, "done locked 6 reached 6 done reached 4\n"},
    {ASK_WITH(".....", "--keys red", "'0 0 4 0' 'set 2,0 locked red' '0 0 4 0'"), 0,
     "reached 4 done reached 4\n"},
    {ASK_WITH("K....", "--collect all", "'1 0 2 0' 'set 4,0 key new' '1 0 2 0' reset '1 0 2 0'"), 0,
     "reached 3 done reached 7 done reached 3\n"},
    {ASK_WITH("..... .....", "--clearance 1", "'edge 0,0 E wall' 'set 2,1 wall' '0 0 4 0'"), 2,
     "error done closest 1\n", "--clearance measures from wall tiles"},
    {ASK_WITH("..... '.###.' .....", "--moves 4 --inside",
              "'set 1,1 3,1 floor' 'set 0,0 4,0 wall' "
              "'set 0,2 4,2 wall' '0 1 4 1' reset '0 1 4 1'"),
     2, "done done done reached 4 done error\n", "outside the walls"})

EXAMPLES(links_are_made_an_end_at_a_time,
         {ASK("..#..",
              "'set 1,0 link a' '0 0 4 0' 'set 3,0 link a' '0 0 4 0' 'set 3,0 floor' '0 0 4 0'"),
          4, "done closest 1 done reached 3 done closest 1\n"},
         {ASK_WITH(".a#a.", "-t 'a=link a'",
                   "'set 0,0 link a' 'set 1,0 floor' 'set 0,0 link a' '0 0 4 0' reset '0 0 4 0'"),
          2, "error done done reached 2 done reached 3\n", "q:1: the link 'a' would have 3 ends"},
         {ASK("..#..", "'set 1,0 warp w' 'set 3,0 4,0 landing w' 'set 4,0 landing w' '0 0 4 0'"), 2,
          "done error done reached 2\n", "2 landings"},
         {"echo set 1,0 link a | doorpath open.txt --queries -", 0, "\n",
          "input:1: the link 'a' leads nowhere until its other end is set"})

#define REFUSED(line, message)                                                       \
    {                                                                                \
        ASK("....", "'" line "' '0 0 3 0'"), 2, "error reached 3\n", "q:1: " message \
    }

EXAMPLES(a_bad_change_is_refused_whole, REFUSED("set 1,0 4,0 wall", "4,0 is off the map"),
         REFUSED("set -1,0 2,0 wall", "-1,0 is off the map"), REFUSED("set", "the place is not"),
         REFUSED("set 1 0 wall", "the place is not"), REFUSED("set 1,0 2,0", "the meaning is"),
         REFUSED("set 1,0 lava", ""), REFUSED("set 1,0 goal", "a change cannot make"),
         REFUSED("set 1,0 ignore", "ignore and opens"), REFUSED("edge 1,0 NE wall", "the side"),
         REFUSED("edge 1,0 USE wall", "the side"), REFUSED("edge 1,0 E key", "an edge can be"),
         REFUSED("edge 1,0 E 5", "an edge can be"), REFUSED("reset all", "something follows"))

EXAMPLES(
    every_format_answers_a_change,
    {"put q 'set 1,0 3' '0 0 2 0'; doorpath open.txt --queries q", 0, "\nE E\n",
     "1 reached, 1 done"},
    {"echo reset | doorpath open.txt --queries - -f json", 0,
     "{\"map\":\"open.txt\",\"status\":\"done\"}\n"},
    {"put q 'set 2,0 wall' '0 0 3 0'; doorpath -q open.txt --queries q -f ascii | grep -c '^S.#G'",
     4, "1\n"},
    {"put q 'set 2,0 key' '0 0 3 0'; doorpath -q open.txt --queries q -o p.png --scale 5; "
     "png_size p.png",
     0, "20 5\n"})

// Far more names and kinds than a map may have at once.
EXAMPLES(what_is_painted_over_is_forgotten,
         {"seq 9000 | awk '{ print \"set 1,0 locked k\" $1 \" toll \" $1\n"
          "    if ($1 % 50 == 0) print \"0 0 3 0 keys=k\" $1 }' >q\n"
          "doorpath -q open.txt --queries q -f tsv | awk '$6 == \"reached\" { sum += $7 } END { "
          "print sum }'",
          0, "815040\n"})

EXAMPLES(
    a_co_process_hears_of_each_change,
    {"coproc doorpath -q -j 3 open.txt --queries - -f tsv --no-header\n"
     "exec 3<&${COPROC[0]} 4>&${COPROC[1]}\n"
     "for line in reset 'set 1,0 wall' '0 0 3 0' 'set x' nonsense reset '0 0 3 0'; do\n"
     "echo \"$line\" >&4; read -rt 30 <&3; cut -f6 <<<\"$REPLY\"; done | xargs; kill $COPROC_PID",
     0, "done done closest error error done reached\n", "'nonsense' is not a number"})

EXAMPLES(the_sample_game_plays_to_its_end,
         {"python3 \"$DOORPATH_SOURCE/samples/game.py\" | sed -n '5p; 7p; 11p; $p'", 0,
          "turn 4: set 4,3 wall\n"
          "turn 5: the guard is at 2,1 (locked)\n"
          "turn 8: the guard is at 5,1 (reached)\n"
          "turn 11: the guard has arrived\n"})
