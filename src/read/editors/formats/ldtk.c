#include "read/editors/formats/ldtk.h"

#include "read/editors/formats/ldtk_level.h"

#include <math.h>
#include <stdio.h>

// Where a level lies in its world.
typedef struct {
    size_t level;
    long long depth;
    Spot pixel;
} WorldPlace;

typedef ARRAY(WorldPlace) WorldPlaces;

static const char *keep_joined(const Document *document, const char *first, const char *between,
                               const char *second)
{
    char name[256];
    (void)snprintf(name, sizeof name, "%.120s%s%.120s", first, between, second);
    return document_keep_text(document, span_of(name));
}

static double read_pixels(const Document *document, Node node, const char *name, long long least)
{
    return (double)node_whole(document, node, name, least, MAX_COORDINATE, 0);
}

static WorldPlace read_level(const Document *document, Node node, const char *world,
                             const LdtkDefinitions *definitions)
{
    Project *project = document->loader->project;
    WorldPlace place = {project->levels.count};
    place.depth = node_whole(document, node, "worldDepth", INT32_MIN, INT32_MAX, 0);
    place.pixel.x = read_pixels(document, node, "worldX", -MAX_COORDINATE);
    place.pixel.y = read_pixels(document, node, "worldY", -MAX_COORDINATE);

    EditorLevel level = {0};
    level.name = document_keep_text(document, span_of(node_text(node, "identifier", "")));
    level.full_name = keep_joined(document, world, "/", level.name);
    level.id = document_keep_text(document, span_of(node_text(node, "iid", level.name)));
    level.width = (int)ceil(read_pixels(document, node, "pxWid", 1) / definitions->grid);
    level.height = (int)ceil(read_pixels(document, node, "pxHei", 1) / definitions->grid);
    if (document_check(document, array_push(&project->levels, level)))
        ldtk_level_read(document, node, definitions);
    return place;
}

// Makes one map of the levels. One that lies off the grid moves to the nearest tile.
static void join_levels(const Document *document, const char *name, const WorldPlace *places,
                        size_t count, double grid)
{
    Project *project = document->loader->project;
    Spot corner = places->pixel;
    for (size_t i = 1; i < count; i++)
        corner = (Spot){MIN(corner.x, places[i].pixel.x), MIN(corner.y, places[i].pixel.y)};
    EditorMap map = {name};
    for (size_t i = 0; i < count; i++) {
        EditorLevel *level = &project->levels.items[places[i].level];
        level->map = project->maps.count;
        level->at = (Point){(int)lround((places[i].pixel.x - corner.x) / grid),
                            (int)lround((places[i].pixel.y - corner.y) / grid)};
        map.width = MAX(map.width, level->at.x + level->width);
        map.height = MAX(map.height, level->at.y + level->height);
    }
    document_check(document, array_push(&project->maps, map));
}

static int depth_order(const void *a, const void *b)
{
    const WorldPlace *first = a;
    const WorldPlace *second = b;
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return (first->level > second->level) - (first->level < second->level);
}

static void join_by_depth(const Document *document, const char *world, WorldPlaces *places,
                          double grid)
{
    array_sort(places, depth_order);
    for (size_t first = 0, end = 0; first < places->count; first = end) {
        long long depth = places->items[first].depth;
        while (end < places->count && places->items[end].depth == depth)
            end++;
        char suffix[32] = "";
        if (end - first < places->count)
            (void)snprintf(suffix, sizeof suffix, "_depth_%lld", depth);
        join_levels(document, keep_joined(document, world, "", suffix), &places->items[first],
                    end - first, grid);
    }
}

static void read_world(const Document *document, Node world, const LdtkDefinitions *definitions)
{
    const char *name = node_text(world, "identifier", "World");
    WorldPlaces places = {0};
    EACH_NODE(level, document, world, NULL, "levels")
    {
        WorldPlace place = read_level(document, level.node, name, definitions);
        document_check(document, array_push(&places, place));
    }
    const EditorLevel *levels = document->loader->project->levels.items;
    Span layout = span_of(node_text(world, "worldLayout", "Linear"));
    if (document->loader->failed)
        places.count = 0;
    if (span_starts_with(layout, "Linear")) {
        EACH(const WorldPlace, place, &places)
            join_levels(document, levels[place->level].name, place, 1, definitions->grid);
    } else {
        join_by_depth(document, name, &places, definitions->grid);
    }
    array_free(&places);
}

// Levels of different worlds may share a name. If any do, all that are maps get their world's too.
static void make_names_unique(const Document *document)
{
    Project *project = document->loader->project;
    Interner names = {0};
    EACH(const EditorLevel, level, &project->levels)
        document_check(document, interner_add_bytes(&names, level->name, strlen(level->name)) !=
                                     NOT_INTERNED);
    EACH(const EditorLevel, level, &project->levels) {
        EditorMap *map = &project->maps.items[level->map];
        if (names.count < project->levels.count && map->name == level->name)
            map->name = level->full_name;
    }
    interner_free(&names);
}

bool ldtk_load(const Document *document)
{
    Node root = document->root;
    if (root.json && node_exists(node_child(root, "layerInstances")))
        return document_fail(document, root, ERROR_INPUT,
                             "this is one level of an LDtk project; give the project's .ldtk file, "
                             "with " SETTING_LEVEL " %.60s",
                             node_text(root, "identifier", "NAME"));
    if (!root.json || !node_exists(node_child(root, "defs")))
        return document_fail(document, root, ERROR_INPUT,
                             "this is not an LDtk project; give a .ldtk file");
    LdtkDefinitions definitions = {0};
    if (ldtk_definitions_read(&definitions, document))
        read_world(document, root, &definitions);
    EACH_NODE(world, document, root, NULL, "worlds")
    read_world(document, world.node, &definitions);
    ldtk_definitions_free(&definitions);
    if (document->loader->project->levels.count == 0)
        document_fail(document, root, ERROR_INPUT, "the project has no levels; add one in LDtk");
    if (!document->loader->failed)
        make_names_unique(document);
    return !document->loader->failed;
}
