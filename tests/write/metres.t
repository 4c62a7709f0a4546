# A ROS map of 4 by 3 pixels, each half a metre across, with its bottom left corner at -1,-1.

    robot() {
        put m.pgm 'P2 4 3 255' '254 254 254 254' '254 205 0 254' '254 254 0 254'
        put m.yaml 'image: m.pgm' 'resolution: 0.5' 'origin: [-1, -1, 0]' 'negate: 0' \
            'occupied_thresh: 0.65' 'free_thresh: 0.196'
    }
    ends='--from -0.8m,-0.8m --to 0.8m,-0.8m'

$ robot; doorpath m.yaml $ends -f json | grep -o '"metres.*]]}'
| "metres":{"length":3.5,"waypoints":[[-0.75,-0.75],[-0.75,0.25],[0.75,0.25],[0.75,-0.75]]}

$ robot; doorpath m.yaml $ends --within 1m
| E

$ robot; put doorpath.legend '--within 1m'; doorpath m.yaml $ends --within 1
| N N E E E S

$ robot; doorpath m.yaml --queries - <<<'-0.8m -0.8m -0.8m 0.2m'
| N N

$ robot; doorpath m.yaml --from 0,0 --to 3,0 --size 0.6x0.5m
| E E

$ robot; doorpath m.yaml --from -0.3m,-0.3m --to 0,0
! the start -0.3m,-0.3m is the tile 1,1, which is occupied or unknown
[2]

$ robot; doorpath m.yaml --from 0,0 --to -1.1m,0m
! the goal -1.1m,0m is off the map
[2]

$ robot; doorpath m.pgm $ends
! the start is in metres, but only a ROS map's YAML file says how large a tile is
[2]

$ doorpath open.txt --clearance 0.2m
! --clearance is in metres
[2]

$ robot; rm m.pgm; doorpath m.yaml $ends
! its picture, m.pgm, is no file that can be read
[2]
