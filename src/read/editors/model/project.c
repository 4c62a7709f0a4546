#include "read/editors/model/project.h"

#include <math.h>

enum { MOST_NAMES_LISTED = 12 };

Transform projection_to_screen(Projection projection)
{
    double half = projection.tile.x / projection.tile.y / 2;
    return projection.is_isometric ? (Transform){{half, 0.5}, {-half, 0.5}}
                                   : transform_shift((Spot){0, 0});
}

Transform projection_from_screen(Projection projection)
{
    double ratio = projection.tile.y / projection.tile.x;
    return projection.is_isometric ? (Transform){{ratio, -ratio}, {1, 1}}
                                   : transform_shift((Spot){0, 0});
}

Figure figure_of_cell(const CellLayer *layer, Point cell)
{
    Transform grid = transform_to_box(layer->info->offset, layer->info->cell);
    Transform placing = transform_then(transform_shift((Spot){cell.x, cell.y}), grid);
    return (Figure){UNIT_SQUARE, placing, .stands = transform_apply(placing, (Spot){0.5, 0.5})};
}

// A picture stands on the bottom left corner of the rectangle that its cell fills on the screen.
Transform cell_picture(const CellLayer *layer, const Thing *thing, Point cell)
{
    Spot tile = layer->projection.tile;
    Spot frame = thing->tileset->fills_cell ? tile : thing_picture_size(thing, tile);
    if (thing->flips & FLIPPED_DIAGONALLY)
        frame = (Spot){frame.y, frame.x};
    Spot corner = {layer->projection.is_isometric ? -tile.x / 2 : 0, tile.y - frame.y};
    Transform on_screen =
        transform_then(thing_picture_in_frame(thing, frame), transform_to_box(corner, frame));
    return transform_then(transform_then(on_screen, projection_from_screen(layer->projection)),
                          transform_shift(figure_of_cell(layer, cell).placing.origin));
}

Transform project_to_tiles(const Project *project, const EditorLevel *level)
{
    Spot scale = {1 / project->tile.x, 1 / project->tile.y};
    return transform_to_box((Spot){level->box.low.x - level->bounds.low.x * scale.x,
                                   level->box.low.y - level->bounds.low.y * scale.y},
                            scale);
}

static int id_order(const void *a, const void *b)
{
    const EditorObject *first = *(const EditorObject *const *)a;
    const EditorObject *second = *(const EditorObject *const *)b;
    int order = strcmp(first->thing.id, second->thing.id);
    return order ? order : (first > second) - (first < second);
}

// The place in `by_id` of the first object with this id that is not before `from`, or of the next.
static size_t find_id(const Project *project, const char *id, size_t from)
{
    size_t first = 0;
    for (size_t high = project->by_id.count; first < high;) {
        size_t middle = first + (high - first) / 2;
        const EditorObject *object = project->by_id.items[middle];
        int order = strcmp(object->thing.id, id);
        if (order < 0 || (order == 0 && (size_t)(object - project->objects.items) < from))
            first = middle + 1;
        else
            high = middle;
    }
    return first;
}

const EditorObject *project_find_object(const Project *project, const char *id, size_t level)
{
    size_t at =
        find_id(project, id, project->is_ldtk ? 0 : project->levels.items[level].objects.first);
    const EditorObject *found = at < project->by_id.count ? project->by_id.items[at] : NULL;
    return found && strcmp(found->thing.id, id) == 0 && (project->is_ldtk || found->level == level)
               ? found
               : NULL;
}

bool project_shares_id(const Project *project, const EditorObject *object, size_t size)
{
    const char *id = object->thing.id;
    const EditorObject *const *all = project->by_id.items;
    size_t at = find_id(project, id, (size_t)(object - project->objects.items));
    return (at > 0 && strncmp(all[at - 1]->thing.id, id, size) == 0) ||
           (at + 1 < project->by_id.count && strncmp(all[at + 1]->thing.id, id, size) == 0);
}

static int member_order(const void *a, const void *b)
{
    const MapMember *first = a;
    const MapMember *second = b;
    if (first->map != second->map)
        return first->map < second->map ? -1 : 1;
    return (first->object > second->object) - (first->object < second->object);
}

static size_t find_group(EditorMap *maps, size_t map)
{
    while (maps[map].group != map)
        map = maps[map].group = maps[maps[map].group].group;
    return map;
}

static bool add_member(Project *project, size_t map, const EditorObject *object)
{
    return map == NO_MAP || array_push(&project->members, (MapMember){map, object});
}

// `first_referrers` has one for each object. Whoever refers to a thing in another map needs to know
// the first, since two buttons for one door share that one's name.
static bool add_members(Project *project, const EditorObject *object,
                        const EditorObject **first_referrers)
{
    size_t own = project->levels.items[object->level].map;
    EACH(const Property, property, &object->thing.of_object) {
        const EditorObject *target =
            property->type == PROPERTY_REFERENCE
                ? project_find_object(project, property->value, object->level)
                : NULL;
        size_t map = target ? project->levels.items[target->level].map : NO_MAP;
        if (map == NO_MAP)
            continue;
        const EditorObject **referrer = &first_referrers[target - project->objects.items];
        *referrer = *referrer ? *referrer : object;
        if (map == own)
            continue;
        if (!add_member(project, map, object) || !add_member(project, own, target) ||
            !add_member(project, own, *referrer))
            return false;
        size_t first = find_group(project->maps.items, map);
        size_t second = own == NO_MAP ? first : find_group(project->maps.items, own);
        project->maps.items[MAX(first, second)].group = MIN(first, second);
    }
    return add_member(project, own, object);
}

static void extend_slice(Slice *slice, size_t index)
{
    *slice = (Slice){slice->end ? slice->first : index, index + 1};
}

static bool list_members(Project *project)
{
    EditorMap *maps = project->maps.items;
    for (size_t map = 0; map < project->maps.count; map++)
        maps[map].group = map;
    const EditorObject **referrers = memory_zeroed(project->objects.count, sizeof(EditorObject *));
    bool added = referrers != NULL;
    EACH(const EditorObject, object, &project->objects)
        added = added && add_members(project, object, referrers);
    free(referrers);
    if (!added)
        return false;
    for (size_t map = 0; map < project->maps.count; map++) {
        maps[map].group = find_group(maps, map);
        maps[maps[map].group].group_size++;
    }
    array_sort(&project->members, member_order);
    MapMember *members = project->members.items;
    size_t kept = 0;
    for (size_t i = 0; i < project->members.count; i++) {
        if (kept > 0 && member_order(&members[i], &members[kept - 1]) == 0)
            continue;
        members[kept] = members[i];
        extend_slice(&maps[members[i].map].members, kept++);
    }
    project->members.count = kept;
    return true;
}

static Spot top_left(const EditorLevel *level)
{
    return (Spot){level->in_world.x + level->bounds.low.x, level->in_world.y + level->bounds.low.y};
}

// A level that lies off the grid moves to the nearest tile.
static void lay_out(Project *project, size_t number)
{
    EditorMap *map = &project->maps.items[number];
    map->size = (Point){0, 0};
    EditorLevel *levels = project->levels.items;
    Spot corner = {INFINITY, INFINITY};
    for (size_t i = map->levels.first; i < map->levels.end; i++)
        if (levels[i].map == number)
            corner = (Spot){MIN(corner.x, top_left(&levels[i]).x),
                            MIN(corner.y, top_left(&levels[i]).y)};
    Spot tile = project->tile;
    for (size_t i = map->levels.first; i < map->levels.end; i++) {
        if (levels[i].map != number)
            continue;
        Bounds bounds = levels[i].bounds;
        Point at = spot_tile((Spot){(top_left(&levels[i]).x - corner.x) / tile.x + 0.5,
                                    (top_left(&levels[i]).y - corner.y) / tile.y + 0.5});
        Point size = spot_tile((Spot){ceil((bounds.high.x - bounds.low.x) / tile.x),
                                      ceil((bounds.high.y - bounds.low.y) / tile.y)});
        levels[i].box = (Box){at, {at.x + size.x - 1, at.y + size.y - 1}};
        map->size = (Point){MAX(map->size.x, at.x + size.x), MAX(map->size.y, at.y + size.y)};
    }
}

static Spot tile_for(const Project *project, int cell)
{
    return cell ? (Spot){cell, cell} : project->own_tile;
}

bool project_view(Project *view, const Project *project, int cell)
{
    *view = *project;
    view->tile = tile_for(project, cell);
    view->has_own_layout = view->tile.x != project->tile.x || view->tile.y != project->tile.y;
    if (!view->has_own_layout)
        return true;
    view->levels.items =
        memory_copy(project->levels.items, project->levels.count, sizeof(EditorLevel));
    view->maps.items = memory_copy(project->maps.items, project->maps.count, sizeof(EditorMap));
    if (!view->levels.items || !view->maps.items)
        return false;
    for (size_t map = 0; map < view->maps.count; map++)
        lay_out(view, map);
    return true;
}

void project_free_view(Project *view)
{
    if (view->has_own_layout) {
        free(view->levels.items);
        free(view->maps.items);
    }
}

bool project_finish(Project *project, int cell)
{
    project->tile = tile_for(project, cell);
    project->by_id.count = project->members.count = 0;
    EACH(EditorMap, map, &project->maps)
        *map = (EditorMap){map->name};
    for (size_t i = 0; i < project->levels.count; i++)
        if (project->levels.items[i].map != NO_MAP)
            extend_slice(&project->maps.items[project->levels.items[i].map].levels, i);
    for (size_t map = 0; map < project->maps.count; map++)
        lay_out(project, map);
    EACH(const EditorObject, object, &project->objects)
        if (!array_push(&project->by_id, object))
            return false;
    array_sort(&project->by_id, id_order);
    return list_members(project);
}

static void list_name(Buffer *out, size_t index, size_t count, const char *name)
{
    if (index < MOST_NAMES_LISTED)
        buffer_printf(out, "%s%.60s", index ? ", " : "", name);
    else if (index == MOST_NAMES_LISTED)
        buffer_printf(out, " and %zu more", count - index);
}

void project_list_maps(const Project *project, Buffer *out)
{
    for (size_t i = 0; i < project->maps.count; i++)
        list_name(out, i, project->maps.count, project->maps.items[i].name);
}

void project_list_levels(const Project *project, Buffer *out)
{
    for (size_t i = 0; i < project->levels.count; i++)
        list_name(out, i, project->levels.count, project->levels.items[i].name);
}

static void keep_map(Project *project, size_t map)
{
    EACH(EditorLevel, level, &project->levels) {
        level->map = level->map == map ? 0 : NO_MAP;
        project->is_partial |= level->map == NO_MAP;
    }
    project->maps.items[0] = project->maps.items[map];
    project->maps.count = 1;
}

// Its maps keep their order, and `group` becomes their new number.
static void keep_group(Project *project, size_t group)
{
    size_t count = 0;
    EACH(EditorMap, map, &project->maps)
        map->group = map->group == group ? count++ : NO_MAP;
    EACH(EditorLevel, level, &project->levels)
        level->map = level->map == NO_MAP ? NO_MAP : project->maps.items[level->map].group;
    EACH(const EditorMap, map, &project->maps)
        if (map->group != NO_MAP)
            project->maps.items[map->group] = *map;
    project->maps.count = count;
    project->is_partial = true;
}

bool project_pick_game(Project *project, const char *name)
{
    EACH(const EditorMap, map, &project->maps) {
        if (map->group_size > 1 && map->group_size < project->maps.count &&
            strcmp(map->name, name) == 0) {
            keep_group(project, map->group);
            return true;
        }
    }
    return false;
}

static void keep_level(Project *project, EditorLevel *level)
{
    EACH(EditorLevel, other, &project->levels)
        other->map = other == level ? 0 : NO_MAP;
    project->maps.items[0] = (EditorMap){level->name};
    keep_map(project, 0);
}

typedef bool NameTest(const char *a, const char *b);

static bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

// Returns how many levels or, failing that, maps have the name. If it is one, that is picked.
static size_t pick_by(Project *project, const char *name, NameTest *matches, EditorLevel **found)
{
    size_t count = 0;
    EACH(EditorLevel, level, &project->levels) {
        if (matches(level->name, name) || matches(level->full_name, name) ||
            matches(level->id, name)) {
            *found = level;
            count++;
        }
    }
    if (count == 1)
        keep_level(project, *found);
    for (size_t map = 0; count == 0 && map < project->maps.count; map++) {
        if (matches(project->maps.items[map].name, name)) {
            keep_map(project, map);
            count = 1;
        }
    }
    return count;
}

bool project_pick_level(Project *project, const char *name, Error *error)
{
    if (!project->levels.items->name)
        return fail(error, ERROR_USAGE, "a Tiled map is one level; leave out " SETTING_LEVEL);
    EditorLevel *found = NULL;
    size_t count = pick_by(project, name, same_text, &found);
    if (count == 0)
        count = pick_by(project, name, words_match, &found);
    if (count == 1)
        return true;
    if (count > 1)
        return fail(error, ERROR_USAGE,
                    "%zu levels are named '%.60s'; give the world too, as in " SETTING_LEVEL
                    " %.120s",
                    count, name, found->full_name);
    Buffer names = {0};
    project_list_levels(project, &names);
    error_set(error, ERROR_USAGE, (Place){0},
              "no level is named '%.60s'; give " SETTING_LEVEL " one of %s", name,
              buffer_string(&names));
    buffer_free(&names);
    return false;
}
