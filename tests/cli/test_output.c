// An output file is written whole or not at all, and never over an input.
#include "cli/shell.h"

#define LEFT_ALONE "; echo $?; cat old; ! has_temporary"
#define REFUSED "this is an input"

EXAMPLES(the_extension_picks_the_format,
         {"for f in a.json b.JSONL c.tsv d.txt; do doorpath open.txt -o $f; head -c 3 $f; done", 0,
          "{\"m{\"mmapE E"},
         {"doorpath open.txt -o a.json -f steps; cat a.json", 0, "E E E\n",
          "holds the steps format, not json"},
         {"doorpath open.txt -o a.csv", 0, "", "for a spreadsheet, end the name in .tsv"},
         {"doorpath open.txt open.txt -o a.json", 0, "", "end the name in .jsonl"},
         {"doorpath field open.txt -o a.csv", 0, ""}, {"doorpath open.txt -o -", 0, "E E E\n"})

EXAMPLES(a_closed_descriptor_stays_closed, {"doorpath lock.txt -o new 2>&-; cat new", 0, "E E E\n"},
         {"doorpath open.txt >&-", 2, "", "standard output: cannot write"})

EXAMPLES(
    a_file_stays_what_it_was,
    {"put old x; chmod 640 old; doorpath open.txt -o old; stat -c %a old; cat old", 0,
     "640\nE E E\n"},
    {"umask 027; doorpath open.txt -o new; stat -c %a new", 0, "640\n"},
    {"put d/old x; ln -s old d/a; ln -s d/a b; doorpath open.txt -o b; test -L b && cat d/old", 0,
     "E E E\n"},
    {"ln -s \"$PWD/new\" a; doorpath open.txt -o a; cat new", 0, "E E E\n"},
    {"mkfifo p; cat p & doorpath open.txt -o p; wait; test -p p", 0, "E E E\n"},
    {"put log a; doorpath open.txt -o /dev/fd/3 3>>log; cat log", 0, "a\nE E E\n"},
    {"doorpath open.txt -o /dev/fd/9", 2, "", "cannot write: Bad file descriptor"},
    {"put old 'a longer text'; ln old twin; doorpath open.txt -o old; cat twin; ! has_temporary", 0,
     "E E E\n"},
    {"put old x; ln old twin; doorpath open.txt -o old; cat twin", 0, "E E E\n"},
    {"put old x; chown 7:9 old 2>/dev/null; stat -c %u:%g old >owner; doorpath open.txt -o old; "
     "stat -c %u:%g old | diff owner -"},
    {"put d/old x; chmod 666 d/old; chmod 555 d; unprivileged doorpath open.txt -o d/old; chmod "
     "755 d; cat d/old",
     0, "E E E\n"},
    {"echo a; doorpath open.txt -o /dev/stdout; echo z", 0, "a\nE E E\nz\n"})

EXAMPLES(inputs_are_never_overwritten,
         {"doorpath open.txt -o ./open.txt; cat open.txt", 0, "S..G\n", REFUSED},
         {"ln open.txt twin; doorpath open.txt -o twin", 2, "", REFUSED},
         {"doorpath - -o open.txt <open.txt", 2, "", REFUSED},
         {"doorpath . -o wall.txt", 2, "", REFUSED},
         {"put z z=2; doorpath open.txt --legend z -o z", 2, "", REFUSED},
         {"put doorpath.legend z=2; doorpath open.txt -o doorpath.legend", 2, "", REFUSED},
         {"put q '0 0 1 0'; doorpath open.txt --queries q -o q", 2, "", REFUSED},
         {"put m E; doorpath walk open.txt -o m <m", 2, "", REFUSED},
         {"put m E; doorpath chase open.txt --target-moves m -o m", 2, "", REFUSED},
         {"scenario '0 open.txt 4 1 0 0 1 0 1' >a; doorpath a -o open.txt; cat open.txt", 0,
          "S..G\n", REFUSED})

EXAMPLES(a_failure_leaves_the_old_file,
         {"put old x; doorpath bad.txt -f json -o old" LEFT_ALONE, 0, "2\nx\n", "bad.txt:1:2"},
         {"put old x; doorpath walk open.txt -o old <<<'E Q'" LEFT_ALONE, 0, "2\nx\n", "'Q'"},
         {"put old x; queries 4 9000 | cut -d' ' -f1,2 | sed 's/ / 0 /; s/$/ 0/' >q;"
          "(ulimit -f 4; exec doorpath open.txt --queries q -f json -o old)" LEFT_ALONE,
          0, "2\nx\n", "old: cannot write: File too large"},
         {"doorpath open.txt >/dev/full", 2, "", "standard output: cannot write: No space left"},
         {"doorpath open.txt -o gone/new", 2, "", "make its folder first"},
         {"doorpath open.txt -o .", 2, "", "--out-dir"},
         {"ln -s loop loop; doorpath open.txt -o loop", 2, "", "loop: cannot write"})

#define KILLED_BY(signal)                                                                     \
    "put old x; mkfifo q; exec 3<>q; set -m; doorpath open.txt --queries q -o old & set +m\n" \
    "echo 0 0 1 0 >&3; await has_temporary; { kill -" signal                                  \
    " $!; wait $!; } 2>/dev/null" LEFT_ALONE

EXAMPLES(an_interrupt_leaves_the_old_file, {KILLED_BY("HUP"), 0, "129\nx\n"},
         {KILLED_BY("INT"), 0, "130\nx\n"}, {KILLED_BY("TERM"), 0, "143\nx\n"},
         {KILLED_BY("ALRM"), 0, "142\nx\n"}, {KILLED_BY("USR1"), 0, "138\nx\n"})

EXAMPLES(a_closed_pipe_ends_the_run_quietly,
         {"yes 0 0 1 0 | doorpath open.txt --queries - | head -1", 141, "E\n"},
         {"yes 0 0 1 0 | (trap '' PIPE; doorpath open.txt --queries -) | head -1", 2, "E\n"})
