# Several maps at once: operands, folders and --out-dir.

    written() { find out -type f | sort; }

# The worst result sets the exit status.
$ doorpath -q open.txt lock.txt
| open.txt: E E E
| lock.txt: E E E
[3]
$ doorpath -q wall.txt lock.txt
| ...
[4]
$ doorpath -q wall.txt lock.txt --fallback doors
| ...
[1]
$ doorpath .
| ./lock.txt: E E E
| ./open.txt: E E E
| ./wall.txt: E
! doorpath: 4 results: 1 reached, 1 locked, 1 closest, 1 error\n
[2]
$ echo SG | doorpath gone - open.txt -f tsv | cut -f1,6
| map\tstatus
| gone\terror
| -\treached
| open.txt\treached
! gone: cannot read
[2]

# A folder is walked in byte order.
$ for f in b.txt a/z.map a.CSV B.Maze a0.lay a/b/c.tsv; do put d/$f SG; done; doorpath -q d/
| d/B.Maze: E
| d/a.CSV: E
| d/a/b/c.tsv: E
| d/a/z.map: E
| d/a0.lay: E
| d/b.txt: E
$ for f in .m.txt .git/m.txt m.md ../far/m.txt; do put d/$f SG; done; mkfifo d/pipe.txt;ln -s ../far d/far; ln -s ../far d/far.txt; ln -s ../open.txt d/link.txt; doorpath d
| d/link.txt: E E E
! skipped 1 file with other
$ mkdir d; ln -s gone d/link.txt; doorpath d
! d/link.txt: cannot read
[2]
$ put d/m.txt SG; doorpath d -f tsv >d/all.tsv; wc -l <d/all.tsv
| 2
$ put d/m.txt S.GS; doorpath -q d open.txt -f coords | xargs -d'\n'
| 0,0 1,0 2,0  3,0 2,0  0,0 1,0 2,0 3,0
$ put d/z.txt SG; mkdir -p d/$(printf '%0200d/' {1..21}); doorpath d; s=$?; rm -r d; exit $s
| d/z.txt: E
! cannot list this folder
[2]
$ mkdir d; doorpath d
! d: no maps are in this folder
[2]

# Each folder has its own legend.
$ for f in a.txt m/m.txt n/m.txt z.txt; do put d/$f SzG; done; put d/doorpath.legend z=2;put d/m/doorpath.legend z=3; doorpath d -f tsv | cut -f7
| cost
| 3
| 4
| 3
| 3
! 4 results

    cost() { doorpath "$@" -f tsv --no-header | cut -f7; }

# The search for a legend ends at the top of a repository, or else at the working folder.
$ put doorpath.legend '~=2'; put a/b/m.txt S~G; cost a/b/m.txt; cost "$PWD/a/b/m.txt"
| 3
| 3
$ put doorpath.legend '~=wall'; put a/b/m.txt S~G; cd a; doorpath b/m.txt
| E E
$ put doorpath.legend '~=2'; put a/b/m.txt S~G; mkdir .git; cd a/b; cost m.txt
| 3
$ put doorpath.legend '~=wall'; put a/b/m.txt S~G; touch a/.git; doorpath a/b/m.txt
| E E
$ put a/doorpath.legend '~=2'; put a/b/m.txt S~G; mkdir work; cd work; cost ../a
| 3
$ put a/doorpath.legend nonsense; put a/b/m.txt SG; doorpath a/b/m.txt
! doorpath: a/doorpath.legend:1
[2]

# Out dir mirrors the tree.
$ put d/a/b.txt SG; put d/c.txt SG; doorpath -q d --out-dir out; written
| out/a/b.txt.png
| out/c.txt.png
$ put d/m.txt SG; put e/m.txt GS; doorpath -q d "$PWD/e" d/../open.txt --out-dir out/ -f steps;grep -r . out | sort
| out/d/m.txt.steps:E
| out/e/m.txt.steps:W
| out/open.txt.steps:E E E
$ doorpath - --out-dir out -f tsv <open.txt; cut -f1 out/stdin.tsv
| map
| -
$ rm bad.txt; for run in 1 2; do doorpath -q . --out-dir out; done; written
| out/lock.txt.png
| out/open.txt.png
| out/wall.txt.png
$ doorpath bad.txt open.txt --out-dir out; written
| out/open.txt.png
! bad.txt:1:2
$ doorpath bad.txt open.txt --out-dir out -f json; grep -c error out/bad.txt.json
| 1
! 1:2
$ doorpath check -q lock.txt open.txt --out-dir out -f text; grep -rl locked-out out
| out/lock.txt.text
$ put d/open.txt GS; doorpath "$PWD"/{,d/}open.txt --out-dir out -f steps; cat out/*
| E E E
! two maps of one name
$ put d/m.txt SG; put d/m.txt.tsv GS; doorpath d --out-dir d -f tsv; cat d/m.txt.tsv
| GS
! d/m.txt.tsv: this is an input
$ doorpath open.txt --out-dir lock.txt
! lock.txt
[2]

    levels() { for f in a.txt b.lvl old/c.lvl old/d.txt; do put d/$f SG; done; }

# Patterns choose the files.
$ levels; doorpath d
| d/a.txt: E
| d/old/d.txt: E
! skipped 2 files with other extensions, such as .lvl; if those are maps, give --include '*.lvl'
$ levels; doorpath -q d --include '*.lvl'
| d/b.lvl: E
| d/old/c.lvl: E
$ levels; doorpath -q d --include '*.lvl' --include 'a.*' --exclude old
| d/a.txt: E
| d/b.lvl: E
$ levels; doorpath -q d --include 'old/*' --exclude '*.txt'
| d/old/c.lvl: E
$ levels; doorpath d --include '*.no'
! check --include
[2]

# Scripts choose names and headers.
$ doorpath -H open.txt
| open.txt: E E E
$ doorpath open.txt -f tsv --no-header | cut -f1
| open.txt

    twice() { put u/m.txt SG; put u/n.txt GS; doorpath -q u "$@" && doorpath -q u "$@" || exit; }

# A second run leaves out the first ones output.
$ twice -o u/r.tsv; wc -l <u/r.tsv
| 3
$ twice -o u/r.tsv --no-header; wc -l <u/r.tsv
| 2
$ twice -o u/r.txt; cat u/r.txt
| u/m.txt: E
| u/n.txt: W
$ twice -o u/r.tsv; twice -o u/t.tsv --no-header; twice --out-dir u; ls u/*.png
| u/m.txt.png
| u/n.txt.png
$ doorpath open.txt -o a.png; rm bad.txt lock.txt wall.txt; doorpath .
| ./open.txt: E E E
$ twice --out-dir u; ls u | xargs
| m.txt m.txt.png n.txt n.txt.png
$ twice --out-dir u -f tsv; ls u | xargs
| m.txt m.txt.tsv n.txt n.txt.tsv

# Pictures and results come from one run.
$ mkdir -p out/lock.txt.png; doorpath open.txt lock.txt --out-dir out -o -
| open.txt: E E E
| lock.txt: E E E
! 2 results: 1 reached, 1 locked; 1 file not written
[2]
$ doorpath -q open.txt lock.txt --out-dir out -o r.tsv; cut -f6 r.tsv; written
| status
| reached
| locked
| out/lock.txt.png
| out/open.txt.png
$ doorpath open.txt --out-dir out -o - --scale 2; png_size out/open.txt.png
| E E E
| 8 2
$ doorpath check -q lock.txt --out-dir out -o - | grep -c locked-out; written
| 1
| out/lock.txt.png

    drawn() { put a/m.txt SG; put a/n.txt SG; put b/m.txt GS; doorpath -q a --out-dir out; }

# Replaced and stale pictures get a note.
$ drawn; doorpath b --out-dir out
! out/m.txt.png: this was a picture of a/m.txt
$ drawn; rm a/n.txt; doorpath a --out-dir out
! out/n.txt.png: this picture is left
$ drawn; put a/n.txt 'S?'; doorpath a --out-dir out
! out/n.txt.png: this picture is left
[2]
$ drawn; doorpath ./a --exclude n.txt --out-dir out; doorpath a --exclude n.txt --out-dir out

# Awkward names stay text.
$ cp open.txt $'a"\t\n\\\xff.txt'; doorpath a* -f json | cut -d, -f1
| {"map":"a\"\\t\\n\\\\\ufffd.txt"
$ cp open.txt $'a\t\n\\.txt'; doorpath a* -f tsv | cut -f1
| map
| a\\t\\n\\\.txt
$ cp open.txt =1+1.txt; doorpath =* -f tsv | cut -f1
| map
| '=1+1.txt
$ mkdir d; cp lock.txt $'d/\e[2J\n.txt'; doorpath d
| d/\x1b[2J\\n.txt: E E E
! doorpath: d/\x1b[2J\\n.txt:\s
[3]
$ doorpath $'\e[2J'
! doorpath: \x1b[2J:\s
[2]
$ doorpath open.txt --to $'\e[2J'
! '\x1b[2J'
[2]
$ cp lock.txt ::error::x; doorpath -qH ::error::x; doorpath check ::error::x | cut -d' ' -f1 | uniq
> for format in tsv words; do doorpath -qH ::error::x -f $format; done | grep -c '^ *::'
| \x3a:error::x: E E E
| \x3a:error::x:2,0:
| 0
[1]
