// doorpath check as a game team runs it.
#include "cli/shell.h"

#define TWO_KEYS " -t 'r=key red' -t 'R=locked red' -t 'b=key blue' -t 'B=locked blue'"
#define SMALL_KEYS " -t 'k=key small' -t 'l=locked small spends 1'"

EXAMPLES(
    findings_have_a_severity_and_a_source,
    {"printf '~ = 2\\n---\\nS.LG\\n' >m; doorpath check m --ignore locked-out -f json", 1,
     "{\"map\":\"m\",\"findings\":[{\"kind\":\"lock-without-key\",\"at\":[2,0],\"message\":\"the "
     "plain lock has no key on the map; place one, or name it in --keys if it is held\","
     "\"severity\":\"warning\",\"source\":{\"line\":3,\"column\":3},\"key\":\"plain\"}],"
     "\"winnable\":false,\"notes\":[]}\n"},
    {"doorpath check lock.txt -f gnu | sed 's/: [to].* \\[/ [/'", 1,
     "lock.txt:1:3: error [locked-out]\nlock.txt:1:3: warning [lock-without-key]\n"},
    {"doorpath check lock.txt -f github | sed 's/::[to].*//'", 1,
     "::error file=lock.txt,line=1,col=3,title=locked-out\n"
     "::warning file=lock.txt,line=1,col=3,title=lock-without-key\n"},
    {"doorpath check bad.txt -f github | cut -d: -f3", 2, "error file=bad.txt,title=not checked\n",
     "'?'"},
    {"doorpath check lock.txt --fail-on error", 1},
    {"doorpath check lock.txt --fail-on error --ignore locked-out | wc -l", 0, "1\n"},
    {"echo D.S.G.D >m; doorpath check m --ignore door-to-nowhere@0,0 | cut -d: -f2", 1, "6,0\n"})

EXAMPLES(
    names_stay_text,
    {"echo SLG >'a,b:c%'; doorpath check 'a,b:c%' -f github -t 'L=locked 100%0A' --ignore "
     "locked-out |"
     "cut -d' ' -f2,3",
     1, "file=a%2Cb%3Ac%25,line=1,col=2,title=lock-without-key::the 100%250A\n"},
    {"doorpath check lock.txt -f dot -t 'L=locked a\"\\N&lt;' | grep -o 'label=\"a.* lock\\\\'", 1,
     "label=\"a\\\"\\\\N&amp;lt; lock\\\n"})

EXAMPLES(nothing_passes_in_silence,
         {"echo S.. >m; doorpath check m --ignore no-goal -f json | grep -o '.winnable.:null'", 0,
          "\"winnable\":null\n"},
         {"echo S.. >m; doorpath check m | cut -d: -f3", 1, " no-goal\n"},
         {"echo ..G >m; doorpath check m | cut -d: -f3", 1, " no-start\n"},
         {"echo S.G#G >m; doorpath check m | cut -d: -f2,3", 1, "4,0: goal-out-of-reach\n"},
         {"echo SK.G >m; doorpath check m", 0, ""},
         {"echo SK.G >m; doorpath check m --strict | cut -d: -f3", 1, " unused-key\n"},
         {"echo SK. >m; doorpath check m --require plain --ignore no-goal", 2, "",
          "--require: not checked"},
         {"echo S.. >m; doorpath check m --max-cost 9 --ignore no-goal", 2, "",
          "--max-cost: not checked"},
         {"doorpath check lock.txt --require plain", 2, "", "no such key"},
         {"echo SKLG >m; doorpath check m --order plain,gold", 2, "", "no such key"},
         {"echo SKLG >m; doorpath check m --order plain", 2, "", "two names"},
         {"printf '#.#####\\n#.L.K.#\\n#####.#\\n' >m; doorpath check m -q | cut -d: -f3 | head -1",
          1, " locked-out\n"})

EXAMPLES(
    walk_replays_the_proofs,
    {"echo .l.Sk.l.G >m; doorpath check m" SMALL_KEYS " | sed 's/.*: //' | tee way |"
     "doorpath walk m" SMALL_KEYS " -q | cut -d' ' -f1-3; cat way",
     0, "short: at 1,0\nE W W W\n"},
    {"echo b.SrR.G >m; doorpath check m --require blue,red" TWO_KEYS " | sed 's/.*: //' |"
     "doorpath walk m" TWO_KEYS " | cut -d: -f1",
     1, "reached\n"},
    {"echo r.S.b.R.B.G >m; doorpath check m --order red,blue" TWO_KEYS, 1,
     "m:4,0: sequence-break: the blue key can be picked up before the red key; put it behind a red "
     "lock; the way there: E E\n"},
    {"echo r.SG.b >m; doorpath check m --order red,blue" TWO_KEYS, 0, ""},
    {"printf 'Bb..S...rRG' >m; doorpath check m --require blue --ignore door-to-nowhere" TWO_KEYS
     " | sed 's/.*: //'",
     1, "E E E E E E\n"},
    {"doorpath check open.txt --min-cost 3 --max-cost 3", 0, ""},
    {"doorpath check open.txt --min-cost 3.5", 1,
     "open.txt:0,0: too-short: the cheapest win from this start costs 3, which is below --min-cost "
     "3.5; close the shortcut; the way to win: E E E\n"},
    {"doorpath check open.txt --max-cost 2 -f json | grep -o '\"cost.*]}]'", 1,
     "\"cost\":3,\"directions\":[\"E\",\"E\",\"E\"]}]\n"})

EXAMPLES(a_finding_of_several_starts_is_printed_once,
         {"echo SSS#G >m; doorpath check m | grep -o 'likewise.*'", 1,
          "likewise from the starts at 1,0 and 2,0\n"},
         {"echo SSS#G >m; doorpath check m | wc -l", 1, "1\n"},
         {"echo SSS#G >m; doorpath check m -f json | grep -o no-route | wc -l", 1, "3\n"})

EXAMPLES(the_summary_says_how_a_level_is_won,
         {"echo r.S.R.b.B.G >m; doorpath check m --summary" TWO_KEYS, 0,
          "m: winnable in 12 steps, cost 12; requires blue + red; keys in reach: red, then blue; "
          "no findings\n"},
         {"echo brS.R.G >m; doorpath check m --summary -f json" TWO_KEYS, 0,
          "{\"map\":\"m\",\"findings\":[],\"winnable\":true,\"cost\":6,\"steps\":6,\"required\":["
          "\"red\"],"
          "\"waves\":[[\"blue\",\"red\"]],\"notes\":[]}\n"},
         {"doorpath check wall.txt --summary | tail -1", 1, "wall.txt: not winnable; 1 error\n"})

EXAMPLES(the_graph_shows_which_key_opens_what,
         {"echo 'r.S+R.>G' >m; doorpath check m -f dot -t '>=oneway E'" TWO_KEYS
          " | grep -oE 'label=\"[ar][^\"]*|n. -> n. .[a-z=]*'",
          0,
          "label=\"area at 0,0\\nSTART\nlabel=\"red lock\\n4,0\nlabel=\"area at 5,0\n"
          "label=\"area at 7,0\\nGOAL\nlabel=\"red key\\n0,0\n"
          "n0 -> n1 [dir=none\nn1 -> n2 [dir=none\nn2 -> n3 [dir=forward\nn0 -> n4 [dir=none\n"
          "n4 -> n1 [style=dashed\n"})

// Writes m: `keys` small keys, then 30 doors to closets and one to the goal.
#define CLOSETS(keys)                                                                              \
    "r() { printf \"$1%.0s\" $(seq $2); }; { echo S$(r k " #keys ")$(r . $((60 - " #keys ")))lG; " \
    "echo $(r '#l' 30)###; echo $(r '#.' 30)###; } >m; "

EXAMPLES(
    many_doors_that_spend_keys_are_judged_or_refused,
    {CLOSETS(31) "doorpath check m" SMALL_KEYS, 0, ""},
    {CLOSETS(15) "doorpath check m" SMALL_KEYS " | cut -d: -f3 | uniq", 1, " soft-lock\n",
     "there may be more"},
    // Either key leads to the drop and wins below it, but that takes trying every set of the
    // others.
    {"printf '%s\\n' 'acegikmoqsuwy.A.#.A.#D' '.............@#.>.#.!#' 'bdfhjlnprtvxz.B.#.B.##' "
     "'######################' CEFGHIJKLMNOPQRSTUVWXY >m;"
     "doorpath check m --legend letters -t '>=oneway E' -t '!=goal' -f json |"
     "grep -o -e '\"status\":\"error\"' -e '\"winnable\":true'",
     2, "\"status\":\"error\"\n\"winnable\":true\n", "--ignore soft-lock"})

EXAMPLES(
    a_start_in_an_open_door_hides_no_trap,
    {"printf '%s\\n' '^#' 'L#' .G >m; doorpath check m -t '^=oneway N' --from 0,1 --keys plain "
     "--ignore lock-bypassed | cut -d: -f2,3",
     1, "0,0: soft-lock\n"})

#define COINS " -t 'c=key coin' -t '>=oneway east' --collect coin"

EXAMPLES(a_win_is_what_solve_takes_it_for, {"echo 'S.#G' >m; doorpath check m --within 2", 0, ""},
         {"echo 'S.#G' >m; doorpath check m --within 1.5 | cut -d: -f2,3", 1, "3,0: no-route\n"},
         {"echo 'S..#G' >m; doorpath field m --within 2 -f csv | cut -d, -f1-3 | tr -d '\\r'", 0,
          "2,1,0\n"},
         {"echo c.S.c >m; doorpath check m --strict --require coin --max-cost 6" COINS, 0, ""},
         {"echo c.S.c >m; doorpath check m --max-cost 5" COINS " | cut -d: -f3", 1, " too-long\n"},
         {"echo 'c#S.G' >m; doorpath check m" COINS " | grep no-route | cut -d: -f2", 1, "0,0\n"},
         {"echo cLS.G >m; doorpath check m" COINS " | grep locked-out | cut -d: -f2", 1, "1,0\n"},
         {"echo 'c.S>.G' >m; doorpath check m" COINS " | grep -o 'without the coin key'", 1,
          "without the coin key\n"})
