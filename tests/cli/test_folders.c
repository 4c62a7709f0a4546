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
     0, "d/link.txt: E E E\n", "skipped 1 file with other"},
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

#define LEVELS "for f in a.txt b.lvl old/c.lvl old/d.txt; do put d/$f SG; done;"

EXAMPLES(patterns_choose_the_files,
         {LEVELS "doorpath d", 0, "d/a.txt: E\nd/old/d.txt: E\n",
          "skipped 2 files with other extensions, such as .lvl; if those are maps, give --include "
          "'*.lvl'"},
         {LEVELS "doorpath -q d --include '*.lvl'", 0, "d/b.lvl: E\nd/old/c.lvl: E\n"},
         {LEVELS "doorpath -q d --include '*.lvl' --include 'a.*' --exclude old", 0,
          "d/a.txt: E\nd/b.lvl: E\n"},
         {LEVELS "doorpath -q d --include 'old/*' --exclude '*.txt'", 0, "d/old/c.lvl: E\n"},
         {LEVELS "doorpath d --include '*.no'", 2, "", "check --include"})

EXAMPLES(scripts_choose_names_and_headers, {"doorpath -H open.txt", 0, "open.txt: E E E\n"},
         {"doorpath open.txt -f tsv --no-header | cut -f1", 0, "open.txt\n"})

#define TWICE(options) \
    "put u/m.txt SG; put u/n.txt GS; for run in 1 2; do doorpath -q u " options " || exit; done;"

EXAMPLES(a_second_run_leaves_out_the_first_ones_output,
         {TWICE("-o u/r.tsv") "wc -l <u/r.tsv", 0, "3\n"},
         {TWICE("-o u/r.tsv --no-header") "wc -l <u/r.tsv", 0, "2\n"},
         {TWICE("-o u/r.txt") "cat u/r.txt", 0, "u/m.txt: E\nu/n.txt: W\n"},
         {TWICE("--out-dir u") "ls u | xargs", 0, "m.txt m.txt.png n.txt n.txt.png\n"},
         {TWICE("--out-dir u -f tsv") "ls u | xargs", 0, "m.txt m.txt.tsv n.txt n.txt.tsv\n"})

EXAMPLES(pictures_and_results_come_from_one_run,
         {"doorpath -q open.txt lock.txt --out-dir out -o r.tsv; cut -f6 r.tsv;" FILES, 0,
          "status\nreached\nlocked\nout/lock.txt.png\nout/open.txt.png\n"},
         {"doorpath open.txt --out-dir out -o - --scale 2; png_size out/open.txt.png", 0,
          "E E E\n8 2\n"},
         {"doorpath check -q lock.txt --out-dir out -o - | grep -c locked-out;" FILES, 0,
          "1\nout/lock.txt.png\n"})

#define DRAWN "put a/m.txt SG; put a/n.txt SG; put b/m.txt GS; doorpath -q a --out-dir out;"

EXAMPLES(replaced_and_stale_pictures_get_a_note,
         {DRAWN "doorpath b --out-dir out", 0, "", "out/m.txt.png: this was a picture of a/m.txt"},
         {DRAWN "rm a/n.txt; doorpath a --out-dir out", 0, "",
          "out/n.txt.png: this picture is left"},
         {DRAWN "put a/n.txt 'S?'; doorpath a --out-dir out", 2, "",
          "out/n.txt.png: this picture is left"},
         {DRAWN
          "doorpath ./a --exclude n.txt --out-dir out; doorpath a --exclude n.txt --out-dir out",
          0, ""})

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
