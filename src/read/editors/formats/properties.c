#include "read/editors/formats/properties.h"

#include "base/number.h"
#include "base/path.h"

#include <errno.h>
#include <stdio.h>

// Classes within classes could multiply without end.
enum { MOST_DEFAULTS = 4096 };

typedef struct {
    const Document *document;
    ARRAY(Property) list;
    int depth;
    size_t defaults_seen;
    bool reads_defaults; // which count only where the list lacks their name
} PropertyReader;

static void add_typed(PropertyReader *reader, const char *name, const Node *property);
static void add_value(PropertyReader *reader, const char *name, const Node *value,
                      PropertyType type);

// Of several in one folder, the first by name.
static void note_project_file(void *found, const char *name, FileType type, uint64_t number)
{
    (void)number;
    char *best = found;
    if (type == FILE_REGULAR && span_ends_with_any_case(span_of(name), ".tiled-project") &&
        (!best[0] || strcmp(name, best) < 0))
        (void)snprintf(best, PATH_BYTES, "%s", name);
}

// Leaves "" if there is none. False when memory is out.
static bool search_upwards(const char *folder, char path[PATH_BYTES])
{
    char name[PATH_BYTES] = "";
    size_t size = system_real_path(folder, path) == 0 ? strlen(path) : 0;
    while (size > 0) {
        bool is_root = size <= system_root_size(path);
        size -= !is_root && system_is_separator(path[size - 1]);
        path[size] = '\0';
        if (system_list_folder(path, note_project_file, name) == ENOMEM)
            return false;
        if (name[0] && size + strlen(name) + 1 < PATH_BYTES) {
            (void)stpcpy(stpcpy(path + size, "/"), name);
            return true;
        }
        size = is_root ? 0 : path_folder(path).size;
    }
    path[0] = '\0';
    return true;
}

static void open_nearest_project(Loader *loader)
{
    Document *classes = &loader->classes;
    classes->loader = loader;
    if (!loader->path)
        return;
    char folder[PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)path_folder(loader->path).size,
                   loader->path);
    NearestProject own = {MUTEX_INIT};
    NearestProject *last = loader->nearest_project ? loader->nearest_project : &own;
    mutex_lock(&last->mutex);
    bool is_known = strcmp(last->folder, folder) == 0 || search_upwards(folder, last->project);
    (void)stpcpy(last->folder, is_known ? folder : "");
    if (document_check(classes, is_known))
        classes->path = document_keep_text(classes, span_of(last->project));
    mutex_unlock(&last->mutex);
    if (!loader->failed && classes->path[0])
        (void)document_open(classes);
}

// The definition of a class or an enum, or NULL.
static const Node *find_definition(const Document *document, Span name)
{
    Loader *loader = document->loader;
    if (name.size == 0)
        return NULL;
    if (!loader->classes.loader)
        open_nearest_project(loader);
    EACH_NODE(definition, document, loader->classes.root, NULL, "propertyTypes")
        if (span_equals(node_text(definition, "name"), name))
            return definition;
    return NULL;
}

static void add(PropertyReader *reader, const char *name, Span value, PropertyType type)
{
    // Tiled writes a reference to no object as 0.
    if (type == PROPERTY_REFERENCE && span_is(value, "0"))
        value.size = 0;
    Property property = {name, document_keep_text(reader->document, value), type};
    document_check(reader->document, array_push(&reader->list, property));
}

static bool has_name(const PropertyReader *reader, size_t end, const char *name)
{
    for (size_t i = 0; i < end; i++)
        if (strcmp(reader->list.items[i].name, name) == 0)
            return true;
    return false;
}

// A name is cut short, or a long one would be repeated for each of its members.
static const char *member_name(const PropertyReader *reader, const char *outer, Span inner)
{
    if (!outer[0])
        return document_keep_text(reader->document, (Span){inner.data, MIN(inner.size, 255)});
    char name[256];
    (void)snprintf(name, sizeof name, "%s%s%.*s", outer, inner.size ? "." : "", (int)inner.size,
                   inner.data);
    return document_keep_text(reader->document, span_of(name));
}

static bool descend(PropertyReader *reader, const Node *node)
{
    return (++reader->depth <= MAX_NESTING && reader->defaults_seen <= MOST_DEFAULTS) ||
           document_fail(reader->document, reader->reads_defaults ? NULL : node, ERROR_LIMIT,
                         "properties are nested past the limit of %d deep, or of %d defaults; "
                         "flatten them",
                         MAX_NESTING, MOST_DEFAULTS);
}

// A member of an object, or a property with a name and a type.
static void add_members(PropertyReader *reader, const char *outer, const Node *list)
{
    EACH_NODE(item, reader->document, list, "property", NULL) {
        bool is_member = node_is(list, NODE_OBJECT);
        const char *name =
            member_name(reader, outer, is_member ? node_name(item) : node_text(item, "name"));
        reader->defaults_seen += reader->reads_defaults;
        if (reader->reads_defaults && has_name(reader, reader->list.count, name))
            continue;
        if (is_member)
            add_value(reader, name, item, PROPERTY_TEXT);
        else
            add_typed(reader, name, item);
    }
}

static void add_defaults(PropertyReader *reader, const char *outer, const Node *definition)
{
    bool before = reader->reads_defaults;
    reader->reads_defaults = true;
    if (descend(reader, definition))
        add_members(reader, outer, node_child(definition, "members"));
    reader->depth--;
    reader->reads_defaults = before;
}

// So that 2.0 and 2 are the same name.
static void add_number(PropertyReader *reader, const char *name, Span text, PropertyType type)
{
    double number = 0;
    char plain[32];
    if (span_has(text, '.') && number_parse(text, '.', &number))
        text = (Span){plain, (size_t)snprintf(plain, sizeof plain, "%.15g", number)};
    add(reader, name, text, type);
}

static void add_point(PropertyReader *reader, const char *name, const Node *point)
{
    Spot cell = node_spot(reader->document, point, "cx", "cy");
    char text[64];
    (void)snprintf(text, sizeof text, "%.0f,%.0f", cell.x, cell.y);
    add(reader, name, span_of(text), PROPERTY_POINT);
}

static void add_value(PropertyReader *reader, const char *name, const Node *value,
                      PropertyType type)
{
    Span text = node_content(value);
    if (node_child(value, "entityIid")) {
        add(reader, name, node_text(value, "entityIid"), PROPERTY_REFERENCE);
    } else if (node_child(value, "cx") && node_child(value, "cy")) {
        add_point(reader, name, value);
        add_members(reader, name, value);
    } else if (text.size && (node_is(value, NODE_LITERAL) || node_is(value, NODE_NUMBERS))) {
        for (Span number; (number = numbers_next(&text)).size > 0;)
            add_number(reader, name, number, type);
    } else if (!value || value->descendants == 0) {
        add(reader, name, text, type);
    } else if (descend(reader, value)) {
        if (value->type == NODE_OBJECT)
            add_members(reader, name, value);
        EACH_NODE(item, reader->document, value->type == NODE_LIST ? value : NULL, NULL, NULL) {
            if (node_child(item, "type"))
                add_typed(reader, name, item);
            else
                add_value(reader, name, item, type);
        }
        reader->depth--;
    }
}

// Tiled saves an enum's values as their names between commas, or as a number: a place in the enum,
// or a bit for each.
static void add_enum(PropertyReader *reader, const char *name, Span text, const Node *definition)
{
    size_t before = reader->list.count;
    long long number = 0;
    if (span_is(node_text(definition, "storageType"), "int") && number_parse_whole(text, &number)) {
        bool are_flags = node_flag(definition, "valuesAsFlags");
        long long place = 0;
        EACH_NODE(value, reader->document, definition, NULL, "values") {
            if (are_flags ? place < 32 && ((uint64_t)number >> place & 1) : place == number)
                add(reader, name, node_content(value), PROPERTY_TEXT);
            place++;
        }
    } else if (span_has(text, ',')) {
        for (Span rest = text, value; (value = span_next_word(&rest, ",")).size > 0;)
            add(reader, name, value, PROPERTY_TEXT);
    }
    add(reader, name, text, reader->list.count > before ? PROPERTY_ALIAS : PROPERTY_TEXT);
}

// A property, a member of a class or an item of a list: it has a type, and a value or children.
static void add_typed(PropertyReader *reader, const char *name, const Node *property)
{
    Span type = node_text(property, "type");
    Span own_type = node_text(property, reader->reads_defaults ? "propertyType" : "propertytype");
    const Node *definition = find_definition(reader->document, own_type);
    const Node *value = node_child(property, "value");
    if (span_is(type, "file") && !reader->reads_defaults)
        document_list_file(reader->document, node_content(value));
    bool is_class = span_is(type, "class");
    PropertyType plain = span_is(type, "object") ? PROPERTY_REFERENCE : PROPERTY_TEXT;
    if (own_type.size && !is_class) {
        add_enum(reader, name, node_content(value), definition);
    } else if (value || property->type != NODE_ELEMENT) {
        add_value(reader, name, value, plain);
    } else if (!node_next(property, NULL, NULL)) {
        add(reader, name, node_content(property), plain);
    } else if (descend(reader, property)) {
        add_members(reader, name, node_child(property, "properties"));
        EACH_NODE(item, reader->document, property, "item", NULL)
            add_typed(reader, name, item);
        reader->depth--;
    }
    if (is_class && definition)
        add_defaults(reader, name, definition);
}

static Properties finish(PropertyReader *reader)
{
    size_t count = reader->list.count;
    const Property *kept =
        count ? document_keep(reader->document, reader->list.items, count * sizeof *kept) : NULL;
    array_free(&reader->list);
    return (Properties){kept, kept ? count : 0};
}

Properties properties_of_class(const Document *document, Span class_name)
{
    Loader *loader = document->loader;
    if (class_name.size == 0)
        return (Properties){0};
    uint32_t number = interner_add_bytes(&loader->class_names, class_name.data, class_name.size);
    if (!document_check(document, number != NOT_INTERNED))
        return (Properties){0};
    if (number < loader->class_defaults.count)
        return loader->class_defaults.items[number];
    PropertyReader reader = {document};
    add_defaults(&reader, "", find_definition(document, class_name));
    Properties defaults = finish(&reader);
    document_check(document, array_push(&loader->class_defaults, defaults));
    return defaults;
}

static void inherit(PropertyReader *reader, Properties inherited)
{
    size_t own = reader->list.count;
    EACH(const Property, property, &inherited)
        if (!has_name(reader, own, property->name))
            document_check(reader->document, array_push(&reader->list, *property));
}

Properties properties_of_tiled(const Document *document, const Node *owner, Span class_name,
                               Properties inherited)
{
    Properties defaults = properties_of_class(document, class_name);
    PropertyReader reader = {document};
    add_members(&reader, "", node_child(owner, "properties"));
    if (reader.list.count == 0 && (defaults.count == 0 || inherited.count == 0))
        return defaults.count ? defaults : inherited;
    inherit(&reader, defaults);
    inherit(&reader, inherited);
    return finish(&reader);
}

Properties properties_of_members(const Document *document, const Node *object)
{
    PropertyReader reader = {document};
    add_members(&reader, "", object);
    return finish(&reader);
}

Properties properties_of_entity(const Document *document, const Node *entity)
{
    PropertyReader reader = {document};
    EACH_NODE(field, document, entity, NULL, "fieldInstances") {
        const Node *value = node_child(field, "__value");
        add_value(&reader, member_name(&reader, "", node_text(field, "__identifier")), value,
                  PROPERTY_TEXT);
        if (span_is(node_text(field, "__type"), "FilePath"))
            document_list_file(document, node_content(value));
    }
    EACH_NODE(tag, document, entity, NULL, "__tags")
        add_value(&reader, "tags", tag, PROPERTY_TEXT);
    return finish(&reader);
}

Properties properties_of_custom_data(const Document *document, Span data)
{
    PropertyReader reader = {document};
    Error fault = {0};
    Tree tree = {span_trim(data), "", &fault};
    if (span_starts_with(tree.bytes, "{") && json_parse(&tree)) {
        add_members(&reader, "", tree.nodes.items);
    } else if (document_check(document, fault.code || !span_starts_with(tree.bytes, "{"))) {
        for (Span rest = data, line; (line = span_next_word(&rest, "\r\n")).size > 0;) {
            Span name = span_trim(span_next_word(&line, "=:"));
            Span value = span_trim(span_next_word(&line, "=:"));
            add(&reader, member_name(&reader, "", name), value.size ? value : span_of("true"),
                PROPERTY_TEXT);
        }
    }
    tree_free(&tree);
    add(&reader, "data", span_trim(data), PROPERTY_TEXT);
    return finish(&reader);
}
