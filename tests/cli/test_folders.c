// Several maps at once: operands, folders and --out-dir.
#include "cli/shell.h"

#define FILES "find out -type f | sort"

EXAMPLES(the_worst_result_sets_the_exit_status,
         {"doorpath -q open.txt lock.txt", 3, "open.txt: E E E\nlock.txt: E E E\n"},
         {"doorpath -q wall.txt lock.txt", 4},
         {"doorpath -q wall.txt lock.txt --fallback doors", 1},
         {"doorpath .", 2, "./lock.txt: E E E\n./open.txt: E E E\n./wall.txt: E\n",
          "doorpath: 4 results: 1 reached, 1 locked, 1 closest, 1 error\n"},
         {"echo SG | doorpath gone - open.txt -f tsv | cut -f1,6", 2,
          "map\tstatus\ngone\terror\n-\treached\nopen.txt\treached\n", "gone: cannot read"})

EXAMPLES(
    a_folder_is_walked_in_byte_order,
    {"for f in b.txt a/z.map a.CSV B.Maze a0.lay a/b/c.tsv; do put d/$f SG; done; doorpath -q d/",
     0, "d/B.Maze: E\nd/a.CSV: E\nd/a/b/c.tsv: E\nd/a/z.map: E\nd/a0.lay: E\nd/b.txt: E\n"},
    {"for f in .m.txt .git/m.txt m.md ../far/m.txt; do put d/$f SG; done; mkfifo d/pipe.txt;"
     "ln -s ../far d/far; ln -s ../far d/far.txt; ln -s ../open.txt d/link.txt; doorpath d",
     0, "d/link.txt: E E E\n"},
    {"mkdir d; ln -s gone d/link.txt; doorpath d", 2, "", "d/link.txt: cannot read"},
    {"put d/m.txt SG; doorpath d -f tsv >d/all.tsv; wc -l <d/all.tsv", 0, "2\n"},
    {"put d/m.txt S.GS; doorpath -q d open.txt -f coords | xargs -d'\\n'", 0,
     "0,0 1,0 2,0  3,0 2,0  0,0 1,0 2,0 3,0\n"},
    {"put d/z.txt SG; mkdir -p d/$(printf '%0200d/' {1..21}); doorpath d; s=$?; rm -r d; exit $s",
     2, "d/z.txt: E\n", "cannot list this folder"},
    {"mkdir d; doorpath d", 2, "", "d: no maps are in this folder"})

EXAMPLES(each_folder_has_its_own_legend,
         {"for f in a.txt m/m.txt n/m.txt z.txt; do put d/$f SzG; done; put d/doorpath.legend z=2;"
          "put d/m/doorpath.legend z=3; doorpath d -f tsv | cut -f7",
          2, "cost\n3\n4\n\n3\n", "d/n/m.txt:1:2"})

EXAMPLES(out_dir_mirrors_the_tree,
         {"put d/a/b.txt SG; put d/c.txt SG; doorpath -q d --out-dir out;" FILES, 0,
          "out/a/b.txt.png\nout/c.txt.png\n"},
         {"put d/m.txt SG; put e/m.txt GS; doorpath -q d \"$PWD/e\" d/../open.txt --out-dir out/ "
          "-f steps;"
          "grep -r . out | sort",
          0, "out/d/m.txt.steps:E\nout/e/m.txt.steps:W\nout/open.txt.steps:E E E\n"},
         {"doorpath - --out-dir out -f tsv <open.txt; cut -f1 out/stdin.tsv", 0, "map\n-\n"},
         {"rm bad.txt; for run in 1 2; do doorpath -q . --out-dir out; done;" FILES, 0,
          "out/lock.txt.png\nout/open.txt.png\nout/wall.txt.png\n"},
         {"doorpath bad.txt open.txt --out-dir out;" FILES, 0, "out/open.txt.png\n", "bad.txt:1:2"},
         {"doorpath bad.txt open.txt --out-dir out -f json; grep -c error out/bad.txt.json", 0,
          "1\n", "1:2"},
         {"doorpath check -q lock.txt open.txt --out-dir out -f text; grep -rl locked-out out", 0,
          "out/lock.txt.text\n"},
         {"put d/open.txt GS; doorpath \"$PWD\"/{,d/}open.txt --out-dir out -f steps; cat out/*", 0,
          "E E E\n", "two maps of one name"},
         {"put d/m.txt SG; put d/m.txt.tsv GS; doorpath d --out-dir d -f tsv; cat d/m.txt.tsv", 0,
          "GS\n", "d/m.txt.tsv: this is an input"},
         {"doorpath open.txt --out-dir lock.txt", 2, "", "lock.txt"})

EXAMPLES(awkward_names_stay_text,
         {"cp open.txt $'a\"\\t\\n\\\\\\xff.txt'; doorpath a* -f json | cut -d, -f1", 0,
          "{\"map\":\"a\\\"\\t\\n\\\\\\ufffd.txt\"\n"},
         {"cp open.txt $'a\\t\\n\\\\.txt'; doorpath a* -f tsv | cut -f1", 0,
          "map\na\\t\\n\\\\.txt\n"},
         {"cp open.txt =1+1.txt; doorpath =* -f tsv | cut -f1", 0, "map\n'=1+1.txt\n"},
         {"mkdir d; cp lock.txt $'d/\\e[2J\\n.txt'; doorpath d", 3, "d/\\x1b[2J\\n.txt: E E E\n",
          "doorpath: d/\\x1b[2J\\n.txt: "},
         {"doorpath $'\\e[2J'", 2, "", "doorpath: \\x1b[2J: "},
         {"doorpath open.txt --to $'\\e[2J'", 2, "", "'\\x1b[2J'"})
