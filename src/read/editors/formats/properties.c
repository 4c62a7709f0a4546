#include "read/editors/formats/properties.h"

#include <stdio.h>

typedef struct {
    const Document *document;
    ARRAY(Property) list;
    int depth;
} PropertyReader;

static void add_tiled_property(PropertyReader *reader, const char *name, Node property);

static void add(PropertyReader *reader, const char *name, Span value, bool is_reference)
{
    // Tiled writes a reference to no object as 0.
    if (is_reference && span_is(value, "0"))
        value.size = 0;
    Property property = {name, document_keep_text(reader->document, value), is_reference};
    document_check(reader->document, array_push(&reader->list, property));
}

// A name is cut short, or a long one would be repeated for each of its members.
static const char *member_name(const PropertyReader *reader, const char *outer, const char *inner)
{
    char name[256];
    (void)snprintf(name, sizeof name, "%s%s%s", outer, outer[0] && inner[0] ? "." : "", inner);
    return document_keep_text(reader->document, span_of(name));
}

static bool descend(PropertyReader *reader, Node node)
{
    return ++reader->depth <= MAX_NESTING ||
           document_fail(reader->document, node, ERROR_LIMIT,
                         "properties are nested past the limit of %d deep; flatten them",
                         MAX_NESTING);
}

static void add_json_value(PropertyReader *reader, const char *name, Node node, bool is_reference)
{
    json_t *value = node.json;
    const char *entity = node_text(node, "entityIid", NULL);
    if (entity) {
        add(reader, name, span_of(entity), true);
    } else if (json_is_string(value)) {
        add(reader, name, span_of(json_string_value(value)), is_reference);
    } else if (json_is_number(value)) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.15g", json_number_value(value));
        add(reader, name, span_of(text), is_reference);
    } else if (json_is_boolean(value)) {
        add(reader, name, span_of(json_is_true(value) ? "true" : "false"), false);
    } else if (json_array_size(value) + json_object_size(value) == 0) {
        add(reader, name, span_of(""), false);
    } else if (descend(reader, node)) {
        EACH_NODE(item, reader->document, node, NULL, NULL)
        {
            if (item.key)
                add_json_value(reader, member_name(reader, name, item.key), item.node, false);
            else if (node_text(item.node, "type", NULL))
                add_tiled_property(reader, name, item.node);
            else
                add_json_value(reader, name, item.node, false);
        }
        reader->depth--;
    }
}

static void add_tiled_properties(PropertyReader *reader, const char *outer, Node owner)
{
    Node list = node_child(owner, "properties");
    EACH_NODE(item, reader->document, list, "property", NULL)
    {
        if (item.key)
            add_json_value(reader, member_name(reader, outer, item.key), item.node, false);
        else
            add_tiled_property(reader, member_name(reader, outer, node_text(item.node, "name", "")),
                               item.node);
    }
}

// A property or an item of a list: it has a type, and a value or children.
static void add_tiled_property(PropertyReader *reader, const char *name, Node property)
{
    bool is_reference = strcmp(node_text(property, "type", ""), "object") == 0;
    if (!property.xml) {
        add_json_value(reader, name, node_child(property, "value"), is_reference);
    } else if (!property.xml->first_child) {
        const char *value = node_text(property, "value", NULL);
        add(reader, name, value ? span_of(value) : property.xml->text, is_reference);
    } else if (descend(reader, property)) {
        add_tiled_properties(reader, name, property);
        EACH_NODE(item, reader->document, property, "item", NULL)
        add_tiled_property(reader, name, item.node);
        reader->depth--;
    }
}

static Properties finish(PropertyReader *reader)
{
    size_t count = reader->list.count;
    const Property *kept =
        count ? document_keep(reader->document, reader->list.items, count * sizeof *kept) : NULL;
    array_free(&reader->list);
    return (Properties){kept, kept ? count : 0};
}

Properties properties_of_tiled(const Document *document, Node owner)
{
    PropertyReader reader = {document};
    add_tiled_properties(&reader, "", owner);
    return finish(&reader);
}

Properties properties_of_members(const Document *document, Node object)
{
    PropertyReader reader = {document};
    if (json_object_size(object.json))
        add_json_value(&reader, "", object, false);
    return finish(&reader);
}

Properties properties_of_entity(const Document *document, Node entity)
{
    PropertyReader reader = {document};
    EACH_NODE(field, document, entity, NULL, "fieldInstances")
    {
        const char *name = member_name(&reader, "", node_text(field.node, "__identifier", ""));
        add_json_value(&reader, name, node_child(field.node, "__value"), false);
    }
    EACH_NODE(tag, document, entity, NULL, "__tags")
    add_json_value(&reader, "tags", tag.node, false);
    return finish(&reader);
}
