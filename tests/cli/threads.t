# Threads change the time that a run takes, and nothing else.

    list() { rubble 64 1 "$1" >m.txt; queries 64 1500 >q; }

    levels() {
        for i in {100..199}; do
            mkdir -p d/${i:1}; cp *.txt d/${i:1}
            ((i > 119)) || rubble 24 $i '.......###+LK~' | sed '1s/.../SSS/; $s/.$/G/' >d/$i.txt
        done
    }

# Any number of threads prints the same.
$ list '......#'; same_for_any_jobs m.txt --queries q
| 1500
$ list '....#129'; same_for_any_jobs m.txt --queries q -f json
| 1500
$ list '..........####+L'; same_for_any_jobs m.txt --queries q -f tsv --moves 4
| 1501
$ list '..........###L'; sed -i '9~20s/./K/30' m.txt; head -100 q >few;same_for_any_jobs m.txt --queries few
| 100
$ rubble 64 2 '......#' | sed '1y/./S/; $s/.$/G/' >m.txt; same_for_any_jobs m.txt --smooth
| 64
$ levels; same_for_any_jobs d -f json
| 460
$ levels; same_for_any_jobs check d -f json
| 420
$ levels; for j in 1 5; do doorpath -j $j d --out-dir $j --scale 3 2>e$j; done; diff e1 e5 && diff -r 1 5
| ...

# The timing of a pipe does not show.
$ list '......#'; cat q | doorpath -j 1 m.txt --queries - >1 2>e
> split -l 77 q part; for p in part*; do cat $p; sleep 0.01; done |doorpath -j 3 m.txt --queries - >3 2>e; cmp 1 3 && ! grep Sanitizer e
| ...

# A co process answers before it waits.
# The burst starts the threads, which must then flush while the main thread waits.
$ coproc doorpath -q -j 3 open.txt --queries - -f tsv; exec 3<&${COPROC[0]} 4>&${COPROC[1]}
> hear() { read -rt 30 -a cells <&3 && echo ${cells[5]}; }
> ask() { echo "$1" >&4; hear; }
> hear; ask '0 0 3 0'; printf '0 0 1 0\n%.0s' {1..200} >&4
> for i in {1..200}; do hear; done | uniq; ask '3 0 0 0'; ask $'0 0 2 0\n\n'; kill $COPROC_PID
| status
| reached
| reached
| reached
| reached

# The work stops with the output.
# A reader that leaves stops the threads too.
$ for j in 1 4; do yes 0 0 1 0 | doorpath -q -j $j open.txt --queries - | head -1; done; :
| E
| E

# Nor do changes between the queries.
$ rubble 40 3 '..........####KL' >m.txt
> { queries 40 400; changes 40 100; } | shuf --random-source=<(yes) >q
> same_for_any_jobs m.txt --queries q
| 500
