#include "read/editors/model/project.h"

enum { MOST_NAMES_LISTED = 12 };

// Among objects with the same key, ids come before names, and then the file's order holds.
static int key_order(const void *a, const void *b)
{
    const ObjectKey *first = a;
    const ObjectKey *second = b;
    int order = strcmp(first->key, second->key);
    if (!order)
        order = (second->key == second->object->thing.id) - (first->key == first->object->thing.id);
    return order ? order : (first->object > second->object) - (first->object < second->object);
}

bool project_index_objects(Project *project)
{
    EACH(const EditorObject, object, &project->objects) {
        const char *keys[] = {object->thing.id, object->thing.name};
        for (size_t i = 0; i < LENGTH(keys); i++)
            if (keys[i][0] && !array_push(&project->keys, (ObjectKey){keys[i], object}))
                return false;
    }
    array_sort(&project->keys, key_order);
    return true;
}

Slice project_find_objects(const Project *project, const char *key, bool by_name)
{
    const ObjectKey *keys = project->keys.items;
    size_t first = 0;
    for (size_t high = project->keys.count; first < high;) {
        size_t middle = first + (high - first) / 2;
        if (strcmp(keys[middle].key, key) < 0)
            first = middle + 1;
        else
            high = middle;
    }
    size_t end = first;
    for (; end < project->keys.count && strcmp(keys[end].key, key) == 0; end++) {
        if (keys[end].key == keys[end].object->thing.id)
            return (Slice){end, end + 1};
        if (!by_name)
            break;
    }
    return (Slice){first, end};
}

static int member_order(const void *a, const void *b)
{
    const MapMember *first = a;
    const MapMember *second = b;
    if (first->map != second->map)
        return first->map < second->map ? -1 : 1;
    return (first->object > second->object) - (first->object < second->object);
}

static size_t map_of(const Project *project, const EditorObject *object)
{
    return project->levels.items[object->level].map;
}

static bool add_member(Project *project, size_t map, const EditorObject *object)
{
    return map == NO_MAP || array_push(&project->members, (MapMember){map, object});
}

static bool add_members(Project *project, const EditorObject *object)
{
    EACH(const Property, property, &object->thing.properties[OF_OBJECT]) {
        Slice found = property->is_reference ? project_find_objects(project, property->value, false)
                                             : (Slice){0};
        if (found.first < found.end &&
            !add_member(project, map_of(project, project->keys.items[found.first].object), object))
            return false;
    }
    return add_member(project, map_of(project, object), object);
}

static void extend_slice(Slice *slice, size_t index)
{
    *slice = (Slice){slice->end ? slice->first : index, index + 1};
}

bool project_index_maps(Project *project)
{
    EACH(const EditorObject, object, &project->objects)
        if (!add_members(project, object))
            return false;
    array_sort(&project->members, member_order);
    MapMember *members = project->members.items;
    size_t kept = 0;
    for (size_t i = 0; i < project->members.count; i++) {
        if (kept > 0 && member_order(&members[i], &members[kept - 1]) == 0)
            continue;
        members[kept] = members[i];
        extend_slice(&project->maps.items[members[i].map].members, kept++);
    }
    project->members.count = kept;
    for (size_t i = 0; i < project->levels.count; i++)
        if (project->levels.items[i].map != NO_MAP)
            extend_slice(&project->maps.items[project->levels.items[i].map].levels, i);
    return true;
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

static void keep_level(Project *project, EditorLevel *level)
{
    EACH(EditorLevel, other, &project->levels)
        other->map = other == level ? 0 : NO_MAP;
    level->at = (Point){0, 0};
    project->maps.items[0] = (EditorMap){level->name, level->width, level->height};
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
        count = pick_by(project, name, thing_words_match, &found);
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
