// Threads change the time that a run takes, and nothing else.
#include "cli/shell.h"

#define LIST(symbols) "rubble 64 1 '" symbols "' >m.txt; queries 64 1500 >q; "
#define LEVELS                                                                     \
    "for i in {100..199}; do mkdir -p d/${i:1}; cp *.txt d/${i:1}; ((i > 119)) ||" \
    "rubble 24 $i '.......###+LK~' | sed '1s/.../SSS/; $s/.$/G/' >d/$i.txt; done; "

EXAMPLES(
    any_number_of_threads_prints_the_same,
    {LIST("......#") "same_for_any_jobs m.txt --queries q", 0, "1500\n"},
    {LIST("....#129") "same_for_any_jobs m.txt --queries q -f json", 0, "1500\n"},
    {LIST("..........####+L") "same_for_any_jobs m.txt --queries q -f tsv --moves 4", 0, "1501\n"},
    {LIST("..........###L") "sed -i '9~20s/./K/30' m.txt; head -100 q >few;"
                            "same_for_any_jobs m.txt --queries few",
     0, "100\n"},
    {"rubble 64 2 '......#' | sed '1y/./S/; $s/.$/G/' >m.txt; same_for_any_jobs m.txt --smooth", 0,
     "64\n"},
    {LEVELS "same_for_any_jobs d -f json", 0, "460\n"},
    {LEVELS "same_for_any_jobs check d -f json", 0, "420\n"},
    {LEVELS "for j in 1 5; do doorpath -j $j d --out-dir $j --scale 3 2>e$j; done; diff e1 e5 && "
            "diff -r 1 5"})

EXAMPLES(the_timing_of_a_pipe_does_not_show,
         {LIST("......#") "cat q | doorpath -j 1 m.txt --queries - >1 2>e\n"
                          "split -l 77 q part; for p in part*; do cat $p; sleep 0.01; done |"
                          "doorpath -j 3 m.txt --queries - >3 2>e; cmp 1 3 && ! grep Sanitizer e"})

// The burst starts the threads, which must then flush while the main thread waits.
EXAMPLES(
    a_co_process_answers_before_it_waits,
    {"coproc doorpath -q -j 3 open.txt --queries - -f tsv; exec 3<&${COPROC[0]} 4>&${COPROC[1]}\n"
     "hear() { read -rt 30 -a cells <&3 && echo ${cells[5]}; }\n"
     "ask() { echo \"$1\" >&4; hear; }\n"
     "hear; ask '0 0 3 0'; printf '0 0 1 0\\n%.0s' {1..200} >&4\n"
     "for i in {1..200}; do hear; done | uniq; ask '3 0 0 0'; ask $'0 0 2 0\\n\\n'; kill "
     "$COPROC_PID",
     0, "status\nreached\nreached\nreached\nreached\n"})

// A reader that leaves stops the threads too.
EXAMPLES(
    the_work_stops_with_the_output,
    {"for j in 1 4; do yes 0 0 1 0 | doorpath -q -j $j open.txt --queries - | head -1; done; :", 0,
     "E\nE\n"})
