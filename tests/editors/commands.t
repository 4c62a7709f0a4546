# The commands on editor files, as a designer would use them.

    crypt() { cp "$DOORPATH_SOURCE"/samples/tiled/* .; }

    tower() { cp "$DOORPATH_SOURCE"/samples/ldtk/* .; }

    tree() {
        echo '<map orientation="orthogonal" width="2" height="2" tilewidth="10" tileheight="10">
            <objectgroup name="walls"><object x="7" y="7" width="6" height="6"/></objectgroup></map>' >tree.tmx
    }

    linear() { tower; sed -i 's/"Free"/"LinearHorizontal"/' tower.ldtk; }

# A route goes round a tree that stands on a corner, and a wide walker cannot pass over it.
$ tree; doorpath -q tree.tmx --from 0,0 --to 1,1 -f json | jq .cost
| 2
$ tree; doorpath -q --join tree.tmx --from tree:0,0 --to tree:1,1 -f json | jq .cost
| 2
$ tree; doorpath -q tree.tmx --from 0,0 --to 1,1 --cut-corners one
| SE
$ tree; doorpath -q tree.tmx --from 0,0 --to 0,1 --size 2x1 --fallback none
[1]

# The samples.
$ crypt; doorpath crypt.tmx -f json | jq -c '[.status, [.keys[].name]]'
| ["reached",["iron","silver","gold"]]
$ crypt; doorpath check crypt.tmx -f json | jq -c '[.findings[].kind]'
| ["soft-lock"]
[1]
$ crypt; doorpath check -q --strict crypt.tmx -t 'name:Chest = key iron'
$ tower; doorpath check -q --strict tower.ldtk
$ tower; doorpath tower.ldtk -f json | jq -c '[.status, (.links | length)]'
| ["reached",2]
$ tower; doorpath tower.ldtk -o a.png && head -c 4 a.png | tail -c 3
| PNG\c

# Findings name their source.
$ crypt; doorpath check crypt.tmx -t 'prop:metal:gold = ignore' -f json | jq -c '.findings[] | select(.kind == "lock-without-key").source | [.layer, .id]'
| ["Things",9]
[1]
$ tower; doorpath check tower.ldtk -t 'prop:colour:blue = ignore' -f json | jq -c '.findings[] | select(.kind == "lock-without-key").source | [.level, .layer, (.id | length)]'
| ["Cellar","Entities",36]
[1]

# Inspect leads to a working legend.
$ tower; rm doorpath.legend; doorpath tower.ldtk
! --tile 'name:water=5'
[2]
$ tower; doorpath tower.ldtk >wanted; rm doorpath.legend; doorpath inspect tower.ldtk | sed '/a suggestion/s|^// ||' >edited; doorpath tower.ldtk --legend edited | cmp - wanted
$ crypt; doorpath crypt.tmx -f json >wanted; doorpath inspect crypt.tmx >saved; mv saved doorpath.legend; doorpath crypt.tmx -f json | cmp - wanted

# A project of several maps.
$ linear; sed -i s/entityIid/other/ tower.ldtk; doorpath -q tower.ldtk --from 1,1 --to 2,1 -t name:Lever=ignore
| tower.ldtk#Yard: E
| tower.ldtk#Hall: E
| tower.ldtk#Cellar: E
$ linear; doorpath -q tower.ldtk --level hall --from 1,1 --to 2,1
| E
$ linear; doorpath field tower.ldtk
! --level 'Yard'
[2]

# Files as they are saved.
$ crypt; doorpath crypt.tmx >wanted; sed -i 's/$/\r/' crypt.tmx; doorpath crypt.tmx | cmp - wanted
$ crypt; doorpath crypt.tmx >wanted; iconv -t UTF-16 crypt.tmx >a.tmx; doorpath a.tmx | cmp - wanted
$ tower; doorpath tower.ldtk >wanted; iconv -t UTF-16 tower.ldtk >a.ldtk; doorpath a.ldtk | cmp - wanted
$ crypt; doorpath crypt.tmx >wanted; doorpath - --legend doorpath.legend <crypt.tmx | cmp - wanted
$ doorpath open.txt --input ldtk
! not valid JSON
[2]
$ crypt; doorpath crypt.tmx -o crypt.tsx -f json; s=$?; grep -c '<tileset' crypt.tsx; exit $s
| 1
! crypt.tsx
[2]

    uses() {
        put m.tmx '<map width="1" height="1" tilewidth="1" tileheight="1">' "<tileset source='$1'/></map>"
    }

# Only regular files are opened.
$ uses pipe; mkfifo pipe; timeout 20 doorpath m.tmx
! pipe, which is not a regular file
[2]
$ uses d; mkdir d; doorpath m.tmx
! d, which is not a regular file
[2]
$ uses a.tsx; : >a.tsx; doorpath m.tmx
! a.tsx, which is empty
[2]
