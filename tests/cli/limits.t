# Runs under limits on memory, which a sanitizer's own mappings would break.

# Running out of memory leaves the old file.
$ put old x; yes "$(printf %4000s | tr ' ' 2)" | head -4000 >m.txt;(ulimit -v 65536; doorpath field m.txt --to 0,0 -o old); left_alone
| 2
| x
! out of memory

    # `lines` is a helper that prints lines of a query list for a map of this side.
    answered() { (($(wc -l <answers) == $1 + 1)); }
    # a_million HELPER SIDE STATUS: the helper prints lines of a query list for a map of that side.
    a_million() {
        rubble $2 1 . >m.txt; mkfifo q
        doorpath -q m.txt --queries q -f tsv >answers & exec 3>q
        $1 $2 100000 >&3; await answered 100000; early=$(peak_kilobytes $!)
        $1 $2 900000 >&3; await answered 1000000; late=$(peak_kilobytes $!)
        exec 3>&-; wait $! && ((late < early + 1024)) && cut -f6 answers | grep -c $3
    }

# A million piped lines run in constant memory.
$ a_million queries 12 reached
| 1000000
$ a_million changes 200 done
| 1000000

# The work goes on without threads.
$ yes 0 0 1 0 | head -999 >q; (ulimit -d 1500; exec doorpath -q -j 8 open.txt --queries q) | uniq -c | xargs
| 999 E
