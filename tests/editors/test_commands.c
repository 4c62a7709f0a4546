// The commands on editor files, as a designer would use them.
#include "cli/shell.h"

#define COPY "cp \"$DOORPATH_SOURCE\"/samples/"
#define CRYPT COPY "tiled/* .; "
#define TOWER COPY "ldtk/* .; "
#define LINEAR TOWER "sed -i 's/\"Free\"/\"LinearHorizontal\"/' tower.ldtk; "

EXAMPLES(the_samples,
         {CRYPT "doorpath crypt.tmx -f json | jq -c '[.status, [.keys[].name]]'", 0,
          "[\"reached\",[\"iron\",\"silver\",\"gold\"]]\n"},
         {CRYPT "doorpath check crypt.tmx -f json | jq -c '[.findings[].kind]'", 1,
          "[\"soft-lock\"]\n"},
         {CRYPT "doorpath check -q --strict crypt.tmx -t 'name:Chest = key iron'", 0, ""},
         {TOWER "doorpath check -q --strict tower.ldtk", 0, ""},
         {TOWER "doorpath tower.ldtk -f json | jq -c '[.status, (.links | length)]'", 0,
          "[\"reached\",2]\n"},
         {TOWER "doorpath tower.ldtk -o a.png && head -c 4 a.png | tail -c 3", 0, "PNG"})

EXAMPLES(findings_name_their_source,
         {CRYPT "doorpath check crypt.tmx -t 'prop:metal:gold = ignore' -f json | jq -c "
                "'.findings[] | select(.kind == \"lock-without-key\").source | [.layer, .id]'",
          1, "[\"Things\",9]\n"},
         {TOWER
          "doorpath check tower.ldtk -t 'prop:colour:blue = ignore' -f json | jq -c '.findings[] | "
          "select(.kind == \"lock-without-key\").source | [.level, .layer, (.id | length)]'",
          1, "[\"Cellar\",\"Entities\",36]\n"})

EXAMPLES(inspect_leads_to_a_working_legend,
         {TOWER "rm doorpath.legend; doorpath tower.ldtk", 2, "", "--tile 'name:water=5'"},
         {TOWER "doorpath tower.ldtk >wanted; rm doorpath.legend; "
                "doorpath inspect tower.ldtk | sed '/a suggestion/s|^// ||' >edited; "
                "doorpath tower.ldtk --legend edited | cmp - wanted",
          0, ""},
         {CRYPT "doorpath crypt.tmx -f json >wanted; doorpath inspect crypt.tmx >saved; "
                "mv saved doorpath.legend; doorpath crypt.tmx -f json | cmp - wanted",
          0, ""})

EXAMPLES(a_project_of_several_maps,
         {LINEAR "doorpath -q tower.ldtk --from 1,1 --to 2,1", 0,
          "tower.ldtk#Yard: E\ntower.ldtk#Hall: E\ntower.ldtk#Cellar: E\n"},
         {LINEAR "doorpath -q tower.ldtk --level hall --from 1,1 --to 2,1", 0, "E\n"},
         {LINEAR "doorpath field tower.ldtk", 2, "", "--level 'Yard'"})

EXAMPLES(
    files_as_they_are_saved,
    {CRYPT
     "doorpath crypt.tmx >wanted; sed -i 's/$/\\r/' crypt.tmx; doorpath crypt.tmx | cmp - wanted",
     0, ""},
    {CRYPT "doorpath crypt.tmx >wanted; iconv -t UTF-16 crypt.tmx >a.tmx; doorpath a.tmx "
           "| cmp - wanted",
     0, ""},
    {TOWER "doorpath tower.ldtk >wanted; iconv -t UTF-16 tower.ldtk >a.ldtk; doorpath a.ldtk | cmp "
           "- wanted",
     0, ""},
    {CRYPT
     "doorpath crypt.tmx >wanted; doorpath - --legend doorpath.legend <crypt.tmx | cmp - wanted",
     0, ""},
    {"doorpath open.txt --input ldtk", 2, "", "not valid JSON"},
    {CRYPT "doorpath crypt.tmx -o crypt.tsx -f json; s=$?; grep -c '<tileset' crypt.tsx; exit $s",
     2, "1\n", "crypt.tsx"})
