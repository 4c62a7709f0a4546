// A chase whose script places the target and changes the map.
#include "cli/shell.h"

// Prints the places of the target and the pursuer in each tick.
#define CHASE(map, arguments, script)                                                          \
    "put m " map "; put s " script "; doorpath chase m --target-moves s --replan 1 " arguments \
    " | sed -n 's/^tick.*target //; s/; pursuer /</p' | xargs"

EXAMPLES(the_target_can_be_put_anywhere,
         {CHASE("S....G", "", "'4,0 5, 0' 3,0"), 0, "5,0<0,0 4,0<1,0 5,0<2,0 3,0<3,0\n"},
         {CHASE("S...KLG.", "--ticks 3", "4,0 E E"), 1, "6,0<0,0 4,0<1,0 5,0<2,0 6,0<3,0\n"},
         {CHASE("S....G", "", "9,0"), 2, "5,0<0,0\n", "s:1:1: the target 9,0 is off the map"},
         {CHASE("S....G", "", "'wait 3' 0"), 2, "5,0<0,0 5,0<1,0\n",
          "s:1:6: this is not a position"})

EXAMPLES(changes_take_no_tick,
         {CHASE("S..G", "", "'set 1,0 wall' wait 'reset wait'"), 0,
          "3,0<0,0 3,0<0,0 (closest) 3,0<1,0 3,0<2,0 3,0<3,0\n"},
         {CHASE("S..G", "-q --keys red", "'edge 1,0 E locked red'"), 0,
          "3,0<0,0 3,0<1,0 3,0<2,0 3,0<3,0\n"},
         {CHASE("S..G", "--ticks 2", "'set 0,0 wall' wait 'set 0,0 floor'"), 1,
          "3,0<0,0 3,0<0,0 (none) 3,0<1,0\n"},
         {CHASE("S..G", "", "wait 'set 7,0 wall'"), 2, "3,0<0,0 3,0<1,0\n",
          "s:2:1: 7,0 is off the map"},
         {"echo set 1,0 wall | doorpath chase open.txt --target-moves - --ticks 1 -f ascii | grep "
          "-c 'S#'",
          1, "1\n"})

#define SPENDS "-t 'L=locked spends 1' "

EXAMPLES(
    each_walker_keeps_what_it_has_done,
    // The target has paid for the door, so it can come back through it after a change.
    {CHASE("'S#GKL.'", SPENDS "--ticks 5 --fallback none", "E E E 'set 0,0 key new' W W"), 1,
     "2,0<0,0 (none) 3,0<0,0 (none) 4,0<0,0 (none) 5,0<0,0 (none) 4,0<0,0 (none) 3,0<0,0 (none)\n"},
    // A door that is set again must be paid for again, and the key is gone.
    {CHASE("'S#GKL.'", SPENDS "--ticks 4",
           "E E E 'set 4,0 locked spends 1' W") " | grep -o '5,0' | wc -l",
     1, "2\n"},
    {CHASE("S...G1g.", "-t '1=switch a' -t 'g=gate a' --ticks 3",
           "E 'set 0,0 key new' E E") " | grep -c '7,0<'",
     1, "1\n"},
    {CHASE("'Sa#aG'", "-t 'a=link a'", "wait"), 0, "4,0<0,0 4,0<1,0 4,0<3,0 4,0<4,0\n"},
    {CHASE("'S.a#aG'", "-t 'a=link a'", "W USE"), 0, "5,0<0,0 4,0<1,0 2,0<2,0\n"})

#define AWAITING(arguments)               \
    "doorpath chase m -f json " arguments \
    " | awk '/\"tick\"/ { printf \"%d\", /\"awaiting\":true/ }'"

EXAMPLES(awaiting_says_when_a_move_is_read,
         {"put m S......G3; echo E | " AWAITING("--target-moves - --ticks 5"), 1, "100110"},
         {"put m S.G; " AWAITING("--target-moves /dev/null"), 0, "110"},
         {"put m S.G; " AWAITING(""), 0, "000"})
