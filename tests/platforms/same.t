# Another platform prints the very bytes that $NATIVE does, whatever its processor and C library.

    all_of() { local said=.said$BASHPID; "$@" 2>$said; echo $?; cat $said; }
    same() { cmp <(all_of doorpath -q "$@") <(all_of "$NATIVE" -q "$@"); }
    # list SYMBOLS ARGUMENT...
    list() { rubble 150 1 "$1" >m.txt; queries 150 300 >q; same m.txt --queries q -f json "${@:2}"; }

$ "$NATIVE" open.txt
| E E E

# Each engine.
$ list '......#'
$ list '...##' --moves 4
$ list '....#129'
$ list '123456789#' --step-cost mean
$ list '....#~' -t '~=3.14159' --turn-cost 0.3
$ list '..........####+L' --smooth
$ rubble 150 1 '123456789#' >m.txt; same field m.txt --to 0,0

# Keys, findings and the editors' files.
$ for i in {1..20}; do put d/$i.txt "$(rubble 16 $i '..........####+LK~' | sed '1s/./S/; $s/.$/G/')"; done
> same d -f json && same check d --strict -f json
$ cp -r "$DOORPATH_SOURCE/samples" s; same s -f json && same check s -f json && same check s/quest -f dot
