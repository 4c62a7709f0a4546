# The ends on the command line reach the review.
$ echo S.G.E | doorpath -
! more than one of these could be the goal
[2]

$ echo S.G.E | doorpath - --to 4,0
| E E E E

$ echo S.G.E > two.txt; echo 0 0 1 0 | doorpath two.txt --queries -
| E

$ printf '100\n110\n011\n' | doorpath - --from 0,0 --to -1,-1
! try --tile '1=floor' --tile '0=wall'
[2]

# Skipped lines that may be the ends keep a maze's gaps from standing in for them.
$ printf '3 5\n1 1\n1 3\n# ###\n#   #\n### #\n' | doorpath -
! give --from X,Y --to X,Y
[2]

# The gaps in the walls of a Moving AI map are not its ends.
$ printf 'type octile\nheight 3\nwidth 3\nmap\n@.@\n@.@\n@.@\n' | doorpath -
! --from
[2]
