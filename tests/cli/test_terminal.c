// What differs on a terminal: colour, progress and the animation. This one has three rows.
#include "cli/shell.h"

#define BORROW "\033[?1049h\033[?25l\033[?7l"
#define GIVE_BACK "\033[0m\033[?7h\033[?25h\033[?1049l"
#define SLOW_QUERIES "{ echo 0 0 1 0; sleep 1; echo 0 0 2 0; } | doorpath open.txt --queries -"

EXAMPLES_RUN_BY(expect_on_terminal, colour, {"doorpath open.txt -f ascii", 0, NULL, "\033["},
                {"doorpath open.txt -f ascii --color never --to 1,0", 0, "SG.G\n"},
                {"NO_COLOR=1 doorpath open.txt -f ascii --to 1,0", 0, "SG.G\n"},
                {"doorpath open.txt -f png", 2, NULL, "not written to a terminal"})

EXAMPLES_RUN_BY(expect_on_terminal, progress_is_for_long_runs,
                {SLOW_QUERIES " -o answers", 0, NULL,
                 " a second\r\033[Kdoorpath: 2 results: 2 reached\n"},
                {"doorpath open.txt open.txt -o answers", 0, "doorpath: 2 results: 2 reached\n"})

EXAMPLES(progress_never_goes_down_a_pipe,
         {SLOW_QUERIES " 2>&1 >answers", 0, "doorpath: 2 results: 2 reached\n"})

EXAMPLES_RUN_BY(expect_on_terminal, the_animation_gives_the_screen_back,
                {"put m.txt SG .. ..; doorpath chase m.txt -f ascii --color never --delay 0", 0,
                 NULL,
                 BORROW "\033[HSG\033[K\n..\033[K\ntick 0\033[J"
                        "\033[H.!\033[K\n..\033[K\ntick 1\033[J" GIVE_BACK
                        ".!\n..\n..\ntick 1\ncaught"},
                {"doorpath chase open.txt -f ascii --delay 0 --target-moves - <<<jump", 2, NULL,
                 GIVE_BACK "doorpath: standard input:1:1"},
                // The pipe takes all those blanks only once the first frame has been shown.
                {"mkfifo m; doorpath chase lock.txt -f ascii --target-moves m & exec 3>m\n"
                 "printf %99999s >&3; { kill $!; wait $!; } 2>/dev/null",
                 143, NULL, "tick 0\033[J" GIVE_BACK})

EXAMPLES_RUN_BY(
    expect_on_terminal, the_animation_suits_the_terminal,
    {"TERM=dumb doorpath chase open.txt -f ascii --ticks 0", 1,
     "S..G\ntick 0\nstill free at 3,0 after 0 ticks, with 0 overlaps\n"},
    {"mkfifo m; set -m; doorpath chase lock.txt -f ascii --delay 0 --ticks 1 --target-moves m & "
     "set +m\n"
     "exec 3>m; printf %99999s >&3; kill -TSTP $!; await is_stopped $!; printf stopped\n"
     "kill -CONT $!; exec 3>&-; wait -f $! 2>/dev/null",
     1, NULL, GIVE_BACK "stopped" BORROW})
