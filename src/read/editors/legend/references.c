#include "read/editors/legend/references.h"

#include "read/editors/legend/member_index.h"

#include <stdio.h>

enum { ID_BYTES_SHOWN = 8 };

typedef struct {
    Roles *roles;
    const Project *project;
    size_t map;
    ThingLegend *legend;
    const MapMember *members;
    size_t member_count;
    MemberIndex index;
    ARRAY(Role *) targets; // of the role in hand
    Interner asked;        // each level and selector that buttons have referred to,
    ARRAY(Role *) askers;  // and the first that did
    size_t cut_links;
    const Thing *first_cut_link;
} Resolver;

static Role *new_role(ThingLegend *legend, const EditorObject *object, const ThingMeaning *meaning)
{
    static const ThingMeaning IGNORED = {MEANT_BY_PROPERTY,
                                         .meaning = {{FLOOR, .cost = 1}, .ignored = true}};
    Role role = {&object->thing, object, meaning ? *meaning : IGNORED};
    return arena_copy(&legend->arena, &role, sizeof role);
}

bool roles_find(Roles *roles, const Project *project, size_t map, ThingLegend *legend)
{
    Slice members = project->maps.items[map].members;
    for (size_t i = members.first; i < members.end; i++) {
        const EditorObject *object = project->members.items[i].object;
        ThingMeaning found;
        if (!thing_legend_find(legend, &object->thing, &found))
            return false;
        Role *role = found.source ? new_role(legend, object, &found) : NULL;
        if ((found.source && !role) || !array_push(roles, role))
            return false;
    }
    return true;
}

static int member_order(const void *object, const void *member)
{
    const void *other = ((const MapMember *)member)->object;
    return (object > other) - (object < other);
}

static size_t map_of(const Resolver *resolver, const EditorObject *object)
{
    return resolver->project->levels.items[object->level].map;
}

static bool add_target(Resolver *resolver, const EditorObject *object)
{
    const MapMember *member =
        bsearch(object, resolver->members, resolver->member_count, sizeof *member, member_order);
    Role *outsider = NULL;
    Role **role = member ? &resolver->roles->items[member - resolver->members] : &outsider;
    if (!*role)
        *role = new_role(resolver->legend, object, NULL);
    return *role && array_push(&resolver->targets, *role);
}

// The members that are the objects of one's own level.
static Slice level_members(const Resolver *resolver, const EditorObject *object)
{
    const Project *project = resolver->project;
    Slice objects = project->levels.items[object->level].objects;
    const MapMember *first = bsearch(&project->objects.items[objects.first], resolver->members,
                                     resolver->member_count, sizeof *first, member_order);
    size_t start = (size_t)(first - resolver->members);
    return (Slice){start, start + objects.end - objects.first};
}

// Games number their objects level by level, so the rest of the map counts only if the object's own
// level has none. A link or a warp takes the first that fits, as a portal does.
static bool add_selected(Resolver *resolver, const Role *role, const Selector *selector)
{
    const Slice scopes[] = {level_members(resolver, role->object), {0, resolver->member_count}};
    size_t before = resolver->targets.count;
    for (size_t scope = 0; scope < LENGTH(scopes) && resolver->targets.count == before; scope++) {
        Candidates candidates;
        if (!member_index_select(&resolver->index, selector, scopes[scope], &candidates))
            return false;
        EACH(const MemberKey, key, &candidates) {
            const EditorObject *other = resolver->members[key->member].object;
            Captures captures;
            if (other == role->object || !selector_matches(selector, &other->thing, &captures))
                continue;
            if (!add_target(resolver, other))
                return false;
            if (!role->is.meaning.opens)
                break;
        }
    }
    return true;
}

// Plain text is a name. It is never taken for the editor's id, since games have ids of their own.
static bool add_by_text(Resolver *resolver, const Role *role, const Property *property)
{
    ThingLegend *legend = resolver->legend;
    bool is_selector = property->type == PROPERTY_SELECTOR;
    Buffer *text = &legend->filled;
    text->count = 0;
    buffer_text(text, is_selector ? property->value : "name:");
    if (!is_selector)
        selector_write_plain(text, span_of(property->value));
    Selector selector;
    size_t before = resolver->targets.count;
    if (text->failed ||
        !selector_parse(&selector, buffer_span(text), &legend->arena, legend->reading->error) ||
        !add_selected(resolver, role, &selector))
        return false;
    if (resolver->targets.count > before)
        return true;
    if (is_selector)
        return thing_fail(legend->reading, role->thing,
                          "it refers to %.200s, which selects no other object; correct it",
                          property->value);
    return thing_fail(legend->reading, role->thing,
                      "its '%.60s' is the plain value %.60s, and no object has that name; if it is "
                      "an id of the game's own, write opens prop:id:{%.60s}, and if it is %s's, "
                      "opens id:{%.60s}",
                      property->name, property->value, property->name,
                      project_editor(resolver->project), property->name);
}

// A link or a warp that stands in that cell, or else a new object there.
static bool add_at_point(Resolver *resolver, const Role *role, const Property *property)
{
    CellLayer layer = {role->thing->layer};
    char *comma = NULL;
    Spot cell = {strtod(property->value, &comma)};
    cell.y = strtod(comma + 1, NULL);
    EditorObject place = {*role->thing, figure_of_cell(&layer, spot_tile(cell)),
                          role->object->level};
    Candidates candidates;
    if (!member_index_at(&resolver->index, place.figure.stands,
                         level_members(resolver, role->object), &candidates))
        return false;
    EACH(const MemberKey, key, &candidates) {
        const Role *other = resolver->roles->items[key->member];
        Spot at = resolver->members[key->member].object->figure.stands;
        if (other && (role->is.meaning.opens || other->is.targets.count) &&
            at.x == place.figure.stands.x && at.y == place.figure.stands.y)
            return add_target(resolver, other->object);
    }
    const EditorObject *kept = arena_copy(&resolver->legend->arena, &place, sizeof place);
    Role *added = kept ? new_role(resolver->legend, kept, NULL) : NULL;
    if (added)
        added->thing = role->thing;
    return added && array_push(resolver->roles, added) && array_push(&resolver->targets, added);
}

static bool add_by_id(Resolver *resolver, const Role *role, const Property *property)
{
    const EditorObject *target =
        project_find_object(resolver->project, property->value, role->object->level);
    return target ? add_target(resolver, target)
                  : thing_fail(resolver->legend->reading, role->thing,
                               "its '%.60s' refers to %.60s, but there is no such object; set it "
                               "again in %s",
                               property->name, property->value, project_editor(resolver->project));
}

static bool find_targets(Resolver *resolver, const Role *role)
{
    resolver->targets.count = 0;
    bool is_here = map_of(resolver, role->object) == resolver->map;
    EACH(const Property, property, &role->is.targets) {
        if (!property_is_set(property) || (!is_here && property->type != PROPERTY_REFERENCE))
            continue;
        if (!(property->type == PROPERTY_REFERENCE ? add_by_id
              : property->type == PROPERTY_POINT   ? add_at_point
                                                   : add_by_text)(resolver, role, property))
            return false;
    }
    return true;
}

// Such as Button-12. Of an LDtk iid, the first eight digits nearly always tell objects apart.
// Tiled's ids start afresh in each file, so in a game the map's name follows.
static void make_name(const Resolver *resolver, const Role *role, char *name)
{
    const Project *project = resolver->project;
    const Exits *exits = resolver->legend->reading->exits;
    const EditorObject *object = (const EditorObject *)role->thing; // which it starts with
    const char *label = thing_label(role->thing);
    char text[2 * MAX_NAME_BYTES];
    int size =
        snprintf(text, sizeof text, "%s-%.*s", label[0] && strlen(label) <= 30 ? label : "object",
                 ID_BYTES_SHOWN, role->thing->id);
    if (project_shares_id(project, object, ID_BYTES_SHOWN))
        size += snprintf(text + size, 12, "-%td", object - project->objects.items);
    if (exits->is_joined && !project->is_ldtk) {
        if (strlen(exits->map_name) < (size_t)(MAX_NAME_BYTES - size))
            (void)snprintf(text + size, sizeof text - (size_t)size, "-%s", exits->map_name);
        else
            (void)snprintf(text + size, 10, "-%08x", (unsigned)selector_hash(exits->map_name));
    }
    (void)thing_name_from(name, text);
}

static bool fail_taken(const Resolver *resolver, const Role *role, const Role *target)
{
    return thing_fail(resolver->legend->reading, role->thing,
                      "it refers to %s, which has another use already; give one of them another "
                      "meaning, as with " SETTING_LEGEND_ENTRY " " SETTING_QUOTED("id:%.60s=floor"),
                      target == role ? "itself" : thing_describe(target->thing).text,
                      role->thing->id);
}

static bool fail_shared(const Resolver *resolver, const Role *role, const Role *other,
                        const char *problem)
{
    return thing_fail(resolver->legend->reading, role->thing,
                      "it and %s %s; change one of them, or leave it out with " SETTING_LEGEND_ENTRY
                      " " SETTING_QUOTED("id:%.60s=ignore"),
                      thing_describe(other->thing).text, problem, role->thing->id);
}

// It keeps its cost, its marker, its lock and, as a door, its toll.
static void convert(Role *role, Feature feature, const char *name)
{
    Meaning *meaning = &role->is.meaning;
    meaning->kind = (Kind){feature, .cost = meaning->kind.cost,
                           .toll = feature == LOCK ? meaning->kind.toll : 0};
    meaning->ignored = false;
    role->is.is_solid &= feature == LINK;
    role->is.is_spawn = false;
    memmove(meaning->name, name, strlen(name) + 1);
}

// Two buttons for the same doors are two keys of one name.
static bool share_locks(Resolver *resolver, Role *role, const Role *other)
{
    bool are_same = resolver->targets.count >= other->lock_count;
    EACH(Role *const, target, &resolver->targets)
        are_same &=
            (*target)->opener == other || map_of(resolver, (*target)->object) != resolver->map;
    memcpy(role->is.meaning.name, other->is.meaning.name, sizeof role->is.meaning.name);
    return are_same ||
           fail_shared(resolver, role, other,
                       "open some of the same things but not all, and a lock has only one key");
}

static bool make_locks(Resolver *resolver, Role *role)
{
    EACH(Role *const, target, &resolver->targets) {
        if (*target == role || meaning_has_lock(&(*target)->is.meaning) > !!(*target)->opener)
            return fail_taken(resolver, role, *target);
        if ((*target)->opener)
            return share_locks(resolver, role, (*target)->opener);
    }
    char *name = role->is.meaning.name;
    make_name(resolver, role, name);
    EACH(Role *const, target, &resolver->targets) {
        Meaning *meaning = &(*target)->is.meaning;
        role->lock_count += !(*target)->opener;
        (*target)->opener = role;
        if (meaning->kind.feature >= KEY && meaning->kind.feature <= PORTAL) {
            meaning->lock = (Kind){LOCK, .cost = meaning->kind.cost};
            memcpy(meaning->lock_name, name, sizeof meaning->lock_name);
        } else {
            convert(*target, LOCK, name);
        }
    }
    return true;
}

// A button that asks for the same as an earlier one of its level is one more key of that name,
// however many the locks are.
static bool open_targets(Resolver *resolver, Role *role)
{
    const Property *target = role->is.targets.items;
    if (role->is.targets.count == 1 && target->type == PROPERTY_SELECTOR && !role->opener &&
        map_of(resolver, role->object) == resolver->map) {
        Buffer *key = &resolver->legend->filled;
        key->count = 0;
        buffer_printf(key, "%zu %s", (size_t)role->object->level, target->value);
        uint32_t number = key->failed
                              ? NOT_INTERNED
                              : interner_add_bytes(&resolver->asked, key->items, key->count);
        if (number < resolver->askers.count) {
            memcpy(role->is.meaning.name, resolver->askers.items[number]->is.meaning.name,
                   sizeof role->is.meaning.name);
            return true;
        }
        if (number == NOT_INTERNED || !array_push(&resolver->askers, role))
            return false;
    }
    return find_targets(resolver, role) && make_locks(resolver, role);
}

static bool make_landing(Resolver *resolver, Role *warp)
{
    Role *target = warp->target;
    if (target->is.meaning.kind.feature == WARP)
        return fail_taken(resolver, warp, target);
    make_name(resolver, target, warp->is.meaning.name);
    if (target->landing)
        return true;
    Role *landing = new_role(resolver->legend, target->object, NULL);
    if (!landing)
        return false;
    convert(landing, LANDING, warp->is.meaning.name);
    target->landing = landing;
    return array_push(resolver->roles, landing);
}

static bool make_link(Resolver *resolver, Role *near)
{
    Role *far = near->target;
    if (near->other_end == far)
        return true;
    Feature feature = far->is.meaning.kind.feature;
    bool is_free = far->target == near || feature == LINK || feature == FLOOR || feature == WALL ||
                   feature == DOOR;
    if (!is_free || far == near)
        return fail_taken(resolver, near, far);
    if (near->other_end || far->other_end)
        return fail_shared(resolver, near, near->other_end ? near->other_end : far->other_end,
                           "lead to or from the same thing, and a link has just two ends");
    char name[MAX_NAME_BYTES + 1];
    make_name(resolver, near, name);
    convert(near, LINK, name);
    convert(far, LINK, name);
    near->other_end = far;
    far->other_end = near;
    return true;
}

static bool find_target(Resolver *resolver, Role *role)
{
    if (!find_targets(resolver, role))
        return false;
    role->target = resolver->targets.count ? resolver->targets.items[0] : NULL;
    return resolver->targets.count <= 1 || role->is.targets.count == 1 ||
           thing_fail(resolver->legend->reading, role->thing,
                      "it refers to several things, but can lead to only one; keep one");
}

static bool join_ends(Resolver *resolver, Role *role)
{
    size_t from = map_of(resolver, role->object);
    size_t to = role->target ? map_of(resolver, role->target->object) : NO_MAP;
    bool is_joined = resolver->legend->reading->exits->is_joined;
    if (from != NO_MAP && to != NO_MAP && (from == to || is_joined)) {
        // Two warps that lead to each other are a link.
        return role->is.meaning.kind.feature == LINK || role->target->target == role
                   ? make_link(resolver, role)
                   : make_landing(resolver, role);
    }
    if (from == resolver->map && resolver->cut_links++ == 0)
        resolver->first_cut_link = role->thing;
    if (!role->other_end)
        role->is.meaning = (Meaning){{FLOOR, .cost = 1}, .ignored = true};
    return true;
}

static bool leads_somewhere(const Role *role)
{
    return role && role->is.targets.count && !role->is.meaning.opens;
}

// Locks come last, so that the other end of a link can have one too.
static bool follow_all(Resolver *resolver)
{
    Roles *roles = resolver->roles;
    for (size_t i = 0; i < resolver->member_count; i++)
        if (leads_somewhere(roles->items[i]) && !find_target(resolver, roles->items[i]))
            return false;
    for (size_t i = 0; i < resolver->member_count; i++)
        if (leads_somewhere(roles->items[i]) && !join_ends(resolver, roles->items[i]))
            return false;
    for (size_t i = 0; i < resolver->member_count; i++) {
        Role *role = roles->items[i];
        if (role && role->is.meaning.opens && !open_targets(resolver, role))
            return false;
    }
    return true;
}

bool roles_follow_references(Roles *roles, const Project *project, size_t map, ThingLegend *legend)
{
    if (roles->count == 0)
        return true;
    Resolver resolver = {roles,
                         project,
                         map,
                         legend,
                         &project->members.items[project->maps.items[map].members.first],
                         roles->count};
    resolver.index = (MemberIndex){resolver.members, resolver.member_count};
    bool followed = follow_all(&resolver);
    if (followed && resolver.cut_links)
        note_at(legend->reading->notes, place_in(legend->reading, 0, 0),
                "%zu link%s or warp%s out of this map %s left out, starting with %s",
                resolver.cut_links, plural(resolver.cut_links), plural(resolver.cut_links),
                resolver.cut_links == 1 ? "is" : "are",
                thing_describe(resolver.first_cut_link).text);
    member_index_free(&resolver.index);
    interner_free(&resolver.asked);
    array_free(&resolver.askers);
    array_free(&resolver.targets);
    return followed;
}
