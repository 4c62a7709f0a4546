#include "read/editors/formats/document.h"

#include "base/number.h"
#include "read/stream/encoding.h"
#include "read/stream/file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

bool document_parse(Document *document, Span bytes)
{
    Arena *arena = &document->arena;
    Buffer storage = {0};
    Span text = text_decode_bytes(bytes, &storage);
    bool converted = storage.items || storage.failed;
    if (converted)
        text.data = storage.failed ? NULL : arena_text(arena, text);
    buffer_free(&storage);
    if (converted && !text.data)
        return document_check(document, false);

    size_t start = 0;
    while (start < text.size && (uint8_t)text.data[start] <= ' ')
        start++;
    Error *error = document->loader->error;
    Node *root = &document->root;
    return document_check(document,
                          start < text.size && text.data[start] == '<'
                              ? xml_parse(arena, text, converted, document->name, &root->xml, error)
                              : json_parse(arena, text, document->name, &root->json, error));
}

bool document_fail(const Document *document, Node node, ErrorCode code, const char *format, ...)
{
    Loader *loader = document->loader;
    if (loader->failed)
        return false;
    loader->failed = true;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Place place = {document->name, node.xml ? node.xml->line : 0};
    if (!loader->subject)
        return fail_at(loader->error, code, place, "%s", message);
    return fail_at(loader->error, code, place, "%s: %s", thing_describe(loader->subject).text,
                   message);
}

const char *document_keep_text(const Document *document, Span text)
{
    const char *kept = text.size ? arena_text(&document->loader->project->arena, text) : "";
    return document_check(document, kept != NULL) && kept ? kept : "";
}

void *document_keep(const Document *document, const void *source, size_t size)
{
    void *kept = arena_copy(&document->loader->project->arena, source, size);
    return document_check(document, kept != NULL) ? kept : NULL;
}

Outline document_keep_outline(const Document *document, Node node, OutlineType type,
                              const Spot *corners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabs(corners[i].x) <= MAX_COORDINATE && fabs(corners[i].y) <= MAX_COORDINATE))
            document_fail(document, node, ERROR_LIMIT,
                          "it reaches past the limit of 2^28 tiles from the origin; move it");
    return (Outline){type, document_keep(document, corners, count * sizeof *corners), count};
}

// Anything but a regular file could block, or never end.
static bool identify(const Document *document, Node node, const char *path, Pair *identity)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return document_fail(document, node, ERROR_INPUT,
                             "it refers to %.400s, which %s; put that file there, or fix the path "
                             "in the editor",
                             path, errno == ENOENT ? "is missing" : "cannot be reached");
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return document_fail(document, node, ERROR_INPUT,
                             "it refers to %.400s, which is %s; fix the path in the editor", path,
                             S_ISREG(status.st_mode) ? "empty" : "not a regular file");
    *identity = (Pair){status.st_ino, status.st_dev};
    return true;
}

static const void *read_file(Loader *loader, const char *path, DocumentReader *read, void *context)
{
    Document document = {loader, path, path};
    Buffer bytes = {0};
    const void *result = NULL;
    document_check(&document, array_push(&loader->project->files, path));
    if (!loader->failed && document_check(&document, file_read(path, &bytes, loader->error)) &&
        document_parse(&document, buffer_span(&bytes)))
        result = read(&document, context);
    arena_free(&document.arena);
    buffer_free(&bytes);
    return loader->failed ? NULL : result;
}

static const void *follow_path(const Document *document, Node node, const char *path,
                               DocumentReader *read, void *context)
{
    Loader *loader = document->loader;
    // A file that is named both as a tileset and as a template is read as each.
    struct {
        Pair identity;
        DocumentReader *read;
    } key = {.read = read};
    if (!identify(document, node, path, &key.identity))
        return NULL;
    uint32_t number = interner_add_bytes(&loader->files, &key, sizeof key);
    if (!document_check(document, number != NOT_INTERNED))
        return NULL;
    if (number == loader->loaded.count) {
        if (!document_check(document, array_push(&loader->loaded, NULL)))
            return NULL;
        const void *result =
            read_file(loader, document_keep_text(document, span_of(path)), read, context);
        loader->loaded.items[number] = result;
    }
    return loader->loaded.items[number];
}

const void *document_follow(const Document *document, Node node, const char *reference,
                            DocumentReader *read, void *context)
{
    Buffer path = {0};
    const char *slash = document->path && reference[0] != '/' ? strrchr(document->path, '/') : NULL;
    if (slash)
        buffer_add(&path, document->path, (size_t)(slash - document->path) + 1);
    buffer_text(&path, reference);
    const char *joined = buffer_string(&path);
    const void *result = NULL;
    if (document_check(document, !path.failed))
        result = follow_path(document, node, joined, read, context);
    buffer_free(&path);
    return result;
}

Node node_child(Node node, const char *name)
{
    if (node.xml)
        return node_first(node, name, NULL).node;
    json_t *member = json_object_get(node.json, name);
    return (Node){.json = json_is_null(member) ? NULL : member};
}

const char *node_text(Node node, const char *name, const char *fallback)
{
    if (!node.xml) {
        const char *text = json_string_value(json_object_get(node.json, name));
        return text ? text : fallback;
    }
    for (const char **attribute = node.xml->attributes; attribute[0]; attribute += 2)
        if (attribute[0][0] == name[0] && strcmp(attribute[0], name) == 0)
            return attribute[1];
    return fallback;
}

double node_number(const Document *document, Node node, const char *name, double fallback)
{
    const json_t *member = node.xml ? NULL : node_child(node, name).json;
    if (json_is_number(member))
        return json_number_value(member);
    const char *text = node_text(node, name, NULL);
    double number = fallback;
    if ((!text && !member) || (text && number_parse(span_trim(span_of(text)), '.', &number)))
        return number;
    document_fail(document, node, ERROR_INPUT, "'%s' is not a number; fix it", name);
    return fallback;
}

long long node_whole(const Document *document, Node node, const char *name, long long least,
                     long long greatest, long long fallback)
{
    double number = node_number(document, node, name, (double)fallback);
    if (number >= (double)least && number <= (double)greatest && number == floor(number))
        return (long long)number;
    document_fail(document, node, number > (double)greatest ? ERROR_LIMIT : ERROR_INPUT,
                  "'%s' must be a whole number within the limits of %lld and %lld; fix it", name,
                  least, greatest);
    return least;
}

bool node_flag(Node node, const char *name)
{
    const char *text = node_text(node, name, "");
    const json_t *member = json_object_get(node.json, name);
    return json_is_true(member) || json_integer_value(member) == 1 || strcmp(text, "1") == 0 ||
           strcmp(text, "true") == 0;
}

static void skip_other_tags(NodeCursor *cursor)
{
    while (cursor->node.xml && cursor->tag && strcmp(cursor->node.xml->tag, cursor->tag) != 0)
        cursor->node.xml = cursor->node.xml->next;
}

static void take_member(NodeCursor *cursor, void *member)
{
    cursor->key = json_object_iter_key(member);
    cursor->node.json = json_object_iter_value(member);
}

NodeCursor node_first(Node parent, const char *xml_tag, const char *json_member)
{
    NodeCursor cursor = {.tag = xml_tag};
    if (parent.xml) {
        cursor.node.xml = parent.xml->first_child;
        skip_other_tags(&cursor);
        return cursor;
    }
    cursor.container = json_member ? json_object_get(parent.json, json_member) : parent.json;
    if (json_is_object(cursor.container))
        take_member(&cursor, json_object_iter(cursor.container));
    else
        cursor.node.json = json_array_get(cursor.container, 0);
    return cursor;
}

void node_next(NodeCursor *cursor)
{
    cursor->index++;
    if (cursor->node.xml) {
        cursor->node.xml = cursor->node.xml->next;
        skip_other_tags(cursor);
    } else if (cursor->key) {
        void *member = json_object_key_to_iter(cursor->key);
        take_member(cursor, json_object_iter_next(cursor->container, member));
    } else {
        cursor->node.json = json_array_get(cursor->container, cursor->index);
    }
}
