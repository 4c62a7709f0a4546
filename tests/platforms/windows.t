# What differs on Windows. Wine's drive Z: is the root of the machine.

    here=Z:${PWD//\//\\}

# Names outside ASCII, as operands, in folders and as outputs.
$ put 'für/日本🗝.txt' SG; doorpath -H 'für/日本🗝.txt'; doorpath für --out-dir ü; ls -N ü | cat
| für/日本🗝.txt: E
| 日本🗝.txt.png
$ put m.txt 'S█G'; doorpath m.txt -t '█=2' -f json | jq .cost
| 3

# Backslashes and drive letters.
$ put a/b/m.txt 'S~G'; put a/doorpath.legend '~=2'; doorpath 'a\b\m.txt' -f json | jq -r .map,.cost
| a\b\m.txt
| 3
$ put a/b/m.txt SG; doorpath -q "$here\\a" "$here\\open.txt" --out-dir "$here\\x\\y" -f steps; grep -r . x | sort
| x/y/a/b/m.txt.steps:E
| x/y/open.txt.steps:E E E
$ cp -r "$DOORPATH_SOURCE/samples/tiled" t; doorpath check "$here\\t\\crypt.tmx" | grep -c soft-lock
| 1
[1]
$ doorpath open.txt -o "$here\\OPEN.TXT"
! this is an input
[2]
$ long=$(printf '%060d/' {1..5}); put d/$long/m.txt SG; doorpath d --out-dir out -f steps; cat out/$long/*
| E

# Patterns.
$ for f in a1 b2 c3 old/a4 é5; do put d/$f.lvl SG; done
> doorpath -q d --include '[!b-c]?.l*l' --exclude 'old\*' | xargs
| d/a1.lvl: E d/é5.lvl: E

# Standard streams are binary.
$ doorpath open.txt | od -An -c | xargs
| E E E n
$ doorpath open.txt -o a.png; doorpath open.txt -f png | cmp - a.png
$ cat "$DOORPATH_SOURCE/samples/maze.png" | doorpath -q - | cmp - <(doorpath -q "$DOORPATH_SOURCE/samples/maze.png")
$ printf 'S🗝G\r\n' | iconv -f utf-8 -t utf-16be | doorpath - -t '🗝=floor'
| E E

# A file is replaced whole, or not at all.
$ put old 'a longer text'; doorpath open.txt -o old; left_alone
| 0
| E E E
$ put old x; ln old twin; doorpath open.txt -o old; cat twin
| E E E
$ put old x; doorpath bad.txt -f json -o old; left_alone
| 2
| x
! bad.txt:1:2
$ doorpath open.txt -o NUL
$ doorpath open.txt -o gone/new
! make its folder first
[2]

# Ctrl-C leaves the old file. Wine makes one of a SIGINT, for a program that has a console.
% put old x; mkfifo q; exec 3<>q; set -m; doorpath open.txt --queries - -o old <q 3>&- & set +m
> await has_temporary; kill -INT $!; wait $!; (($? == 0x3a)) && await eval '! has_temporary' && [[ $(<old) == x ]]
| ...

# Colour is for a console.
% doorpath open.txt -f ascii
| ...
! 32mS
$ doorpath open.txt -f ascii --to 1,0
| SG.G

# A co-process answers before it waits, and a closed pipe ends the run quietly.
$ coproc doorpath -q -j 3 open.txt --queries -; exec 3<&${COPROC[0]} 4>&${COPROC[1]}
> for query in '0 0 3 0' '3 0 2 0'; do echo $query >&4; read -rt 60 answer <&3; echo $answer; done
> kill $COPROC_PID
| E E E
| W
$ yes 0 0 1 0 | doorpath open.txt --queries - | head -1; :
| E
