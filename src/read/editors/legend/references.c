#include "read/editors/legend/references.h"

#include <stdio.h>

typedef struct {
    ObjectRoles *roles;
    const Project *project;
    size_t map;
    Reading *reading;
    Interner names;                      // that have been made up
    ARRAY(const EditorObject *) targets; // of the object in hand, in this map
    size_t cut_links;
    const EditorObject *first_cut_link;
} Resolver;

static int role_order(const void *object, const void *role)
{
    const void *other = ((const ObjectRole *)role)->object;
    return (object > other) - (object < other);
}

ObjectRole *references_role(const ObjectRoles *roles, const EditorObject *object)
{
    return bsearch(object, roles->items, roles->count, sizeof *roles->items, role_order);
}

static ObjectRole *role_of(const Resolver *resolver, const EditorObject *object)
{
    return references_role(resolver->roles, object);
}

static bool is_here(const Resolver *resolver, const EditorObject *object)
{
    return resolver->project->levels.items[object->level].map == resolver->map;
}

// Text can refer too: by an id, or by the name of one object or several.
static bool find_targets(Resolver *resolver, const EditorObject *object)
{
    const Project *project = resolver->project;
    resolver->targets.count = 0;
    EACH(const Property, property, &role_of(resolver, object)->own.targets) {
        if (!property_is_set(property))
            continue;
        Slice found = project_find_objects(project, property->value, !property->is_reference);
        if (found.first == found.end)
            return thing_fail(&object->thing, resolver->reading->error,
                              "its '%.60s' refers to %.60s, but there is no such object; set it "
                              "again in %s",
                              property->name, property->value, project->editor);
        for (size_t i = found.first; i < found.end; i++) {
            const EditorObject *target = project->keys.items[i].object;
            if (is_here(resolver, target) && !array_push(&resolver->targets, target))
                return false;
        }
    }
    return true;
}

// Such as Button-12. Of an LDtk iid, the first eight digits nearly always tell objects apart.
static bool make_name(Resolver *resolver, const EditorObject *object, char *name)
{
    const char *label = thing_label(&object->thing);
    char text[MAX_NAME_BYTES + 1];
    int length = snprintf(text, sizeof text, "%.30s-%.8s",
                          label[0] && strlen(label) <= 30 ? label : "object", object->thing.id);
    uint32_t known = resolver->names.count;
    uint32_t number = interner_add_bytes(&resolver->names, text, (size_t)length);
    if (number < known)
        (void)snprintf(text + length, sizeof text - (size_t)length, "-%td",
                       object - resolver->project->objects.items);
    return number != NOT_INTERNED && thing_name_from(name, text);
}

// A tile has one feature, so a reference may only replace what is no loss.
static bool check_is_free(const Resolver *resolver, const EditorObject *object,
                          const EditorObject *target, Feature wanted)
{
    const ObjectRole *role = role_of(resolver, target);
    const Kind *kind = &role->meaning.kind;
    bool is_free = kind->feature == wanted || kind->feature == FLOOR || kind->feature == WALL ||
                   kind->feature == DOOR || (wanted == LOCK && is_door(kind));
    if (is_free && target != object)
        return true;
    return thing_fail(&object->thing, resolver->reading->error,
                      "it refers to %s, which has another use already; give one of them another "
                      "meaning, as with " SETTING_LEGEND_ENTRY " " SETTING_QUOTED("id:%.60s=floor"),
                      target == object ? "itself" : thing_describe(&target->thing).text,
                      object->thing.id);
}

// It keeps its cost, its marker and, as a door, its toll.
static void convert(ObjectRole *role, Feature feature, const char *name)
{
    Kind old = role->meaning.kind;
    role->meaning = (Meaning){{.feature = feature,
                               .cost = role->has_meaning && old.feature != WALL ? old.cost : 1,
                               .toll = feature == LOCK ? old.toll : 0},
                              role->meaning.marker};
    (void)thing_name_from(role->meaning.name, name);
    role->has_meaning = true;
}

static bool fail_shared(const Resolver *resolver, const EditorObject *object,
                        const EditorObject *other, const char *problem)
{
    return thing_fail(&object->thing, resolver->reading->error,
                      "it and %s %s; change one of them, or leave it out with " SETTING_LEGEND_ENTRY
                      " " SETTING_QUOTED("id:%.60s=ignore"),
                      thing_describe(&other->thing).text, problem, object->thing.id);
}

// Two buttons for the same doors are two keys of one name.
static bool share_locks(Resolver *resolver, const EditorObject *object, const EditorObject *other)
{
    bool are_same = resolver->targets.count >= role_of(resolver, other)->lock_count;
    EACH(const EditorObject *, target, &resolver->targets)
        are_same &= role_of(resolver, *target)->partner == other;
    if (!are_same)
        return fail_shared(resolver, object, other,
                           "open some of the same things but not all, and a lock has only one key");
    return thing_name_from(role_of(resolver, object)->meaning.name,
                           role_of(resolver, other)->meaning.name);
}

static bool make_locks(Resolver *resolver, const EditorObject *object)
{
    ObjectRole *role = role_of(resolver, object);
    EACH(const EditorObject *, target, &resolver->targets) {
        if (!check_is_free(resolver, object, *target, LOCK))
            return false;
        if (role_of(resolver, *target)->partner)
            return share_locks(resolver, object, role_of(resolver, *target)->partner);
    }
    if (!make_name(resolver, object, role->meaning.name))
        return false;
    EACH(const EditorObject *, target, &resolver->targets) {
        ObjectRole *lock = role_of(resolver, *target);
        role->lock_count += !lock->partner;
        lock->partner = object;
        convert(lock, LOCK, role->meaning.name);
    }
    return true;
}

static bool refers_back(const ObjectRole *role, const EditorObject *object)
{
    return role->own.targets.count > 0 && !role->own.meaning.opens &&
           strcmp(role->own.targets.items->value, object->thing.id) == 0;
}

static bool make_other_end(Resolver *resolver, const EditorObject *object,
                           const EditorObject *target)
{
    ObjectRole *near = role_of(resolver, object);
    ObjectRole *far = role_of(resolver, target);
    if (near->partner == target)
        return true;
    // Two warps that lead to each other are a link.
    bool is_mutual = target != object && refers_back(far, object);
    Feature feature = near->meaning.kind.feature == LINK || is_mutual ? LINK : LANDING;
    if (!is_mutual && !check_is_free(resolver, object, target, feature))
        return false;
    if (near->partner || (far->partner && feature == LINK))
        return fail_shared(resolver, object, near->partner ? near->partner : far->partner,
                           "lead to or from the same thing, and a link has just two ends");
    char name[MAX_NAME_BYTES + 1];
    if (far->partner ? !thing_name_from(name, far->meaning.name)
                     : !make_name(resolver, feature == LINK ? object : target, name))
        return false;
    convert(near, feature == LINK ? LINK : WARP, name);
    convert(far, feature, name);
    far->partner = object;
    near->partner = feature == LINK ? target : NULL;
    return true;
}

static void cut_link(Resolver *resolver, ObjectRole *role)
{
    if (resolver->cut_links++ == 0)
        resolver->first_cut_link = role->object;
    if (!role->partner)
        convert(role, FLOOR, "");
}

static bool find_meanings(const Resolver *resolver, ThingLegend *legend)
{
    Slice members = resolver->project->maps.items[resolver->map].members;
    if (!array_reserve(resolver->roles, members.end - members.first))
        return false;
    for (size_t i = members.first; i < members.end; i++) {
        ObjectRole role = {resolver->project->members.items[i].object};
        if (!thing_legend_find(legend, &role.object->thing, &role.own, resolver->reading->error))
            return false;
        role.meaning = role.own.meaning;
        role.has_meaning = role.own.source != MEANT_BY_NOTHING;
        resolver->roles->items[resolver->roles->count++] = role;
    }
    return true;
}

static bool follow_one(Resolver *resolver, ObjectRole *role)
{
    if (!find_targets(resolver, role->object))
        return false;
    if (role->own.meaning.opens)
        return make_locks(resolver, role->object);
    if (!is_here(resolver, role->object))
        return true;
    if (resolver->targets.count > 0)
        return make_other_end(resolver, role->object, resolver->targets.items[0]);
    cut_link(resolver, role);
    return true;
}

static bool follow_all(Resolver *resolver)
{
    EACH(ObjectRole, role, resolver->roles)
        if (role->own.targets.count > 0 && !follow_one(resolver, role))
            return false;
    return true;
}

bool references_follow(ObjectRoles *roles, const Project *project, size_t map, ThingLegend *legend,
                       Reading *reading)
{
    Resolver resolver = {roles, project, map, reading};
    bool followed = find_meanings(&resolver, legend) && follow_all(&resolver);
    if (followed && resolver.cut_links)
        note_at(reading->notes, place_in(reading, 0, 0),
                "%zu link%s or warp%s out of this map %s read as floor, starting with %s",
                resolver.cut_links, plural(resolver.cut_links), plural(resolver.cut_links),
                resolver.cut_links == 1 ? "is" : "are",
                thing_describe(&resolver.first_cut_link->thing).text);
    interner_free(&resolver.names);
    array_free(&resolver.targets);
    return followed;
}
