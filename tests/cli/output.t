# An output file is written whole or not at all, and never over an input.

# The extension picks the format.
$ for f in a.json b.JSONL c.tsv d.txt; do doorpath open.txt -o $f; head -c 3 $f; done
| {"m{"mmapE E\c
$ doorpath open.txt -o a.json -f steps; cat a.json
| E E E
$ doorpath open.txt -o a.csv || ls a.csv 2>/dev/null
! a.csv: solve writes no CSV; for a spreadsheet, end the name in .tsv
[2]
$ doorpath check open.txt -o a.csv
! check has no csv format
[2]
$ doorpath open.txt -o a.dot
! solve has no dot format
[2]
$ doorpath open.txt open.txt -o a.json
! end the name in .jsonl
$ doorpath field open.txt -o a.csv
$ doorpath open.txt -o -
| E E E

# A closed descriptor stays closed.
$ doorpath lock.txt -o new 2>&-; cat new
| E E E
$ doorpath open.txt >&-
! standard output: cannot write
[2]

# A file stays what it was.
$ put old x; chmod 640 old; doorpath open.txt -o old; stat -c %a old; cat old
| 640
| E E E
$ umask 027; doorpath open.txt -o new; stat -c %a new
| 640
$ put d/old x; ln -s old d/a; ln -s d/a b; doorpath open.txt -o b; test -L b && cat d/old
| E E E
$ ln -s "$PWD/new" a; doorpath open.txt -o a; cat new
| E E E
$ mkfifo p; cat p & doorpath open.txt -o p; wait; test -p p
| E E E
$ put log a; doorpath open.txt -o /dev/fd/3 3>>log; cat log
| a
| E E E
$ doorpath open.txt -o /dev/fd/9
! cannot write: Bad file descriptor
[2]
$ put old 'a longer text'; ln old twin; doorpath open.txt -o old; cat twin; ! has_temporary
| E E E
$ put old x; ln old twin; doorpath open.txt -o old; cat twin
| E E E
$ put old x; fakeroot sh -c 'chown 7:9 old; doorpath open.txt -o old; stat -c %u:%g old'; cat old
| 7:9
| E E E
$ put d/old x; chmod 666 d/old; chmod 555 d; unprivileged doorpath open.txt -o d/old; chmod 755 d; cat d/old
| E E E
$ echo a; doorpath open.txt -o /dev/stdout; echo z
| a
| E E E
| z

# A file keeps its ACL and its attributes, and is never open to more people than it was.
$ put old x; setfacl -m u:7:r,g::-,o::- old; setfattr -n user.tag -v blue old
> doorpath open.txt -o old; getfacl -cn old | xargs; getfattr --only-values -n user.tag old
| user::rw- user:7:r-- group::--- mask::r-- other::---
| blue\c
$ put d/old x; chmod 640 d/old; setfacl -dm u:7:rw d; doorpath open.txt -o d/old; getfacl -cn d/old | xargs
| user::rw- group::r-- other::---
$ put old x; chmod 600 old; ln old twin; mkfifo q; exec 3<>q
> doorpath open.txt --queries - -o old <q 3>&- & await has_temporary; stat -c %a .doorpath-*; exec 3>&-; wait
| 600

# Inputs are never overwritten.
$ doorpath open.txt -o ./open.txt; cat open.txt
| S..G
! this is an input
$ ln open.txt twin; doorpath open.txt -o twin
! this is an input
[2]
$ doorpath - -o open.txt <open.txt
! this is an input
[2]
$ doorpath . -o wall.txt
! this is an input
[2]
$ put z z=2; doorpath open.txt --legend z -o z
! this is an input
[2]
$ put doorpath.legend z=2; doorpath open.txt -o doorpath.legend
! this is an input
[2]
$ put doorpath.legend z=2; put d/m.txt SG; doorpath d/m.txt -o doorpath.legend
! this is an input
[2]
$ put q '0 0 1 0'; doorpath open.txt --queries q -o q
! this is an input
[2]
$ put m E; doorpath walk open.txt -o m <m
! this is an input
[2]
$ put m E; doorpath chase open.txt --target-moves m -o m
! this is an input
[2]
$ scenario '0 open.txt 4 1 0 0 1 0 1' >a; doorpath a -o open.txt; cat open.txt
| S..G
! this is an input

# A failure leaves the old file.
$ put old x; doorpath bad.txt -f json -o old; left_alone
| 2
| x
! bad.txt:1:2
$ put old x; doorpath walk open.txt -o old <<<'E Q'; left_alone
| 2
| x
! 'Q'
$ put old x; queries 4 9000 | cut -d' ' -f1,2 | sed 's/ / 0 /; s/$/ 0/' >q;(ulimit -f 4; exec doorpath open.txt --queries q -f json -o old); left_alone
| 2
| x
! old: cannot write: File too large
$ doorpath open.txt >/dev/full
! standard output: cannot write: No space left
[2]
$ doorpath open.txt -o gone/new
! make its folder first
[2]
$ doorpath open.txt -o .
! --out-dir
[2]
$ ln -s loop loop; doorpath open.txt -o loop
! loop: cannot write
[2]

    killed_by() {
        put old x; mkfifo q; exec 3<>q
        set -m; doorpath open.txt --queries q -o old & set +m
        echo 0 0 1 0 >&3; await has_temporary; { kill -"$1" $!; wait $!; } 2>/dev/null
        left_alone
    }

# An interrupt leaves the old file.
$ killed_by HUP
| 129
| x
$ killed_by INT
| 130
| x
$ killed_by TERM
| 143
| x
$ killed_by ALRM
| 142
| x
$ killed_by USR1
| 138
| x

# A closed pipe ends the run quietly.
$ yes 0 0 1 0 | doorpath open.txt --queries - | head -1
| E
[141]
$ yes 0 0 1 0 | (trap '' PIPE; doorpath open.txt --queries -) | head -1
| E
[2]
