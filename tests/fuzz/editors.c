// Built once for each editor, which EDITOR names. The files that an input refers to come from the
// folder of its seeds, SEEDS.
#include "harness.h"

#include "read/editors/editors.h"
#include "read/editors/model/project.h"

#include <errno.h>
#include <sys/stat.h>

// Larger maps only take longer.
enum { MOST_TILES = 1 << 16 };

static const char LEGEND[] = "layer:Water name:water tile:7-9 = 5\n"
                             "name:Button = opens {to}\n"
                             "name:Stairs = link {to}\n"
                             "name:Pit = warp {to}\n"
                             "prop:a.b:d = key {name}\n"
                             "name:Door = locked {lock}\n";

static bool is_reading; // and not libFuzzer, which looks at files too

// The linker's --wrap sends the reader here before it opens a file, so it never leaves the seeds.
int real_stat(const char *path, struct stat *status) __asm__("__real_stat64");
int confined_stat(const char *path, struct stat *status) __asm__("__wrap_stat64");

int confined_stat(const char *path, struct stat *status)
{
    errno = ENOENT;
    bool is_seed = span_starts_with(span_of(path), SEEDS "/") && !strchr(path + sizeof SEEDS, '/');
    return is_seed || !is_reading ? real_stat(path, status) : -1;
}

static void check_map(const Map *map, const MapSource *source)
{
    for (Tile tile = 0; tile < map->size; tile++) {
        if (map_is_wall(map, tile))
            continue;
        Point point = map_point(map, tile);
        EXPECT(map_contains(map, point) && map->tiles[tile] != KIND_BARE_EDGE);
        EXPECT(map_cost(map, tile) >= MIN_COST && map_cost(map, tile) <= MAX_COST);
        if (map_kind(map, tile)->feature == LINK)
            EXPECT(map_partner(map, map_partner(map, tile)) == tile);
        Origin origin = map_source_origin(source, point);
        EXPECT(!origin.layer || origin.layer[0]);
    }
}

// What inspect prints as live lines must be a legend.
static void check_inspection(const Inspection *inspection)
{
    EACH(const InspectionEntry, entry, &inspection->entries) {
        Meaning meaning;
        Error error;
        EXPECT(entry->meaning || entry->state == ENTRY_COMMENT);
        EXPECT(!entry->meaning || meaning_parse(span_of(entry->meaning), &meaning, &error));
        EXPECT(!strchr(entry->symbol, '\n'));
    }
}

static void read_part(MapFile file, const ReadOptions *options, bool inspects)
{
    Map map = {0};
    MapSource source = {0};
    Notes notes = {0};
    Inspection inspection = {0};
    Error error;
    file.inspection = inspects ? &inspection : NULL;
    if (map_read(&map, &source, &file, options, &notes, &error)) {
        check_map(&map, &source);
        check_inspection(&inspection);
    } else {
        EXPECT(error.code == ERROR_INPUT || error.code == ERROR_LIMIT);
    }
    map_free(&map);
    map_source_free(&source);
    buffer_free(&notes);
    inspection_free(&inspection);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Legend legend = {0};
    Error error = {0};
    EXPECT(legend_add_text(&legend, span_of(LEGEND), "legend", SCOPE_THIS_MAP, &error));
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.legend = size % 4 ? &legend : NULL;
    options.format = EDITOR;
    options.level = size % 7 || strcmp(EDITOR, "tiled") == 0 ? NULL : "B";

    MapFile file = {{(const char *)data, size}, "map", .path = SEEDS "/map"};
    (void)editors_detect(file.bytes);
    Project *project = NULL;
    is_reading = true;
    EXPECT(project_open(&project, &file, &options, &error) || error.code);
    is_reading = false;
    file.project = project;
    for (; project && file.part < project_map_count(project); file.part++) {
        const EditorMap *map = &project->maps.items[file.part];
        if ((int64_t)map->size.x * map->size.y > MOST_TILES)
            continue;
        read_part(file, &options, false);
        read_part(file, &options, true);
    }
    project_free(project);
    legend_free(&legend);
    return 0;
}
