// The command line itself: where options may stand, and how mistakes are met.
#include "cli/shell.h"

EXAMPLES(options_stand_anywhere, {"doorpath solve open.txt", 0, "E E E\n"},
         {"doorpath --directions screen solve open.txt --to=1,0", 0, "right\n"},
         {"doorpath -qfcoords lock.txt --to -1,-1", 3, "0,0\n1,0\n2,0\n3,0\n"},
         {"POSIXLY_CORRECT=1 doorpath open.txt --to 1,0", 0, "E\n"},
         {"put m.csv S,-1,G; doorpath --tile=-1=floor m.csv", 0, "E E\n"},
         {"cp -- open.txt --flee; doorpath -- --flee", 0, "E E E\n"},
         {"cp open.txt check; doorpath solve check", 0, "E E E\n"})

EXAMPLES(
    help_and_version,
    {"doorpath --version | grep -cE '^doorpath [0-9]+[.][0-9]+[.][0-9]+$'", 0, "1\n"},
    {"diff <(doorpath help) <(doorpath --help) && diff <(doorpath help walk) <(doorpath walk -h)"},
    {"cp open.txt help; doorpath help", 0, "E E E\n", "help: this name exists here"},
    {"put inspect/m.txt SG; doorpath inspect open.txt", 0, "inspect/m.txt: E\nopen.txt: E E E\n",
     "read as a map"},
    {"for c in '' solve walk check chase field inspect; do doorpath $c -h; done | awk 'length > "
     "80'",
     0, ""},
    {"doorpath chase --help | sed -n 1p", 0, "Usage: doorpath chase [OPTIONS] MAP\n"},
    {"doorpath --help >/dev/full", 2, "", "standard output: cannot write: No space"})

EXAMPLES(unknown_words_get_a_suggestion,
         {"doorpath open.txt --mov 4", 2, "", "unknown option --mov; did you mean --moves?"},
         {"doorpath open.txt --colour=never", 2, "", "did you mean --color?"},
         {"doorpath open.txt --gray-cost 2", 2, "", "did you mean --grey-cost?"},
         {"doorpath open.txt --corners one", 2, "", "did you mean --cut-corners?"},
         {"doorpath open.txt --t", 2, "", "unknown option --t;"},
         {"doorpath open.txt --xyzzy", 2, "", "unknown option --xyzzy; see doorpath --help"},
         {"doorpath open.txt -z", 2, "", "unknown option -z"},
         {"doorpath help chek", 2, "", "there is no command 'chek'"},
         {"doorpath chek open.txt", 2, "", "did you mean check?"},
         {"doorpath open.txt --legend binry", 2, "", "binary, letters"})

EXAMPLES(values_are_strict, {"doorpath open.txt --to", 2, "", "--to needs a value: --to X,Y"},
         {"doorpath open.txt -f", 2, "", "--format needs a value"},
         {"doorpath open.txt --smooth=yes", 2, "", "--smooth takes no value"},
         {"doorpath open.txt --to 3", 2, "", "--to takes a tile as X,Y"},
         {"doorpath open.txt --to 1,0,0", 2, "", "not '1,0,0'"},
         {"doorpath open.txt --to 4294967297,0", 2, "", "--to takes"},
         {"doorpath open.txt --moves 6", 2, "", "--moves takes 8|4, not '6'"},
         {"doorpath open.txt -j 0", 2, "", "a whole number from 1 to 1024, not '0'"},
         {"doorpath open.txt --cell 2x", 2, "", "not '2x'"},
         {"doorpath open.txt --clearance nan", 2, "", "a number from 0 to"},
         {"doorpath open.txt --clearance -1", 2, "", "not '-1'"},
         {"doorpath open.txt --facing X", 2, "", "N, NE, E"},
         {"doorpath open.txt -f xml", 2, "", "steps, words, coords"},
         {"doorpath open.txt -o ''", 2, "", "--output takes a name"},
         {"doorpath open.txt -o a -o b", 2, "", "given twice"},
         {"doorpath open.txt -t z=0", 2, "", "0.001"},
         {"doorpath check open.txt --ignore soft-lock@3", 2, "", "--ignore takes a tile as X,Y"},
         {"doorpath check open.txt --min-cost 5 --max-cost 2", 2, "", "swap them"},
         {"doorpath open.txt --collect gold", 2, "", "--collect names 'gold', but this map has no"},
         {"doorpath check open.txt --ignore soft-lock,typo", 2, "", ", not 'typo'"})

EXAMPLES(combinations_that_make_no_sense, {"doorpath", 2, "", "no map is given"},
         {"doorpath open.txt --flee", 2, "", "--flee does not apply to solve"},
         {"doorpath field open.txt --via 1,0", 2, "", "use it with doorpath solve"},
         {"doorpath field open.txt -f json", 2, "", "give --format ascii, png or csv"},
         {"doorpath check open.txt -o out.tsv", 2, "", "check has no tsv format"},
         {"doorpath walk open.txt lock.txt", 2, "", "walk takes one map, not 2"},
         {"doorpath field .", 2, "", "this is a folder"},
         {"doorpath . --queries -", 2, "", "--queries takes one map"},
         {"doorpath walk -", 2, "", "only once"}, {"doorpath - --queries -", 2, "", "only once"},
         {"doorpath open.txt --queries - --to 1,0", 2, "", "leave out --from and --to"},
         {"doorpath open.txt -o a.png --out-dir b", 2, "", "-o takes the results"},
         {"doorpath chase open.txt --flee --target-moves -", 2, "", "keep one"},
         {"doorpath open.txt -o route.JPG", 2, "", "end the name in .png"},
         {"doorpath . -o all.png", 2, "", "give --out-dir"})
