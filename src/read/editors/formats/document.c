#include "read/editors/formats/document.h"

#include "base/number.h"
#include "base/path.h"
#include "read/stream/encoding.h"
#include "read/stream/file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

#define GREATEST_NUMBER 1e12

bool document_parse(Document *document, Span bytes, const char *name)
{
    Span text = text_decode_bytes(bytes, &document->decoded);
    if (!document_check(document, !document->decoded.failed))
        return false;
    Tree *tree = &document->tree;
    *tree = (Tree){text, name, document->loader->error};
    size_t start = 0;
    while (start < text.size && (uint8_t)text.data[start] <= ' ')
        start++;
    bool is_xml = start < text.size && text.data[start] == '<';
    bool parsed = is_xml ? xml_parse(tree, document->decoded.count > 0) : json_parse(tree);
    document->root = parsed ? tree->nodes.items : NULL;
    return document_check(document, parsed);
}

bool document_open(Document *document)
{
    Loader *loader = document->loader;
    return document_check(document, array_push(&loader->project->files, document->path)) &&
           document_check(document, file_read(document->path, &document->bytes, loader->error)) &&
           document_parse(document, buffer_span(&document->bytes), document->path);
}

void document_close(Document *document)
{
    tree_free(&document->tree);
    buffer_free(&document->decoded);
    buffer_free(&document->bytes);
}

bool document_fail(const Document *document, const Node *node, ErrorCode code, const char *format,
                   ...)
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
    Place place = {document->tree.file, node ? node->line : 0};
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

// Anything but a regular file could block, or never end.
static bool identify(const Document *document, const Node *node, const char *path, Pair *identity)
{
    FileStatus status;
    int failure = system_status(path, &status);
    if (failure)
        return document_fail(document, node, ERROR_INPUT,
                             "it refers to %.400s, which %s; put that file there, or fix the path "
                             "in the editor",
                             path, failure == ENOENT ? "is missing" : "cannot be reached");
    if (status.type != FILE_REGULAR || status.size == 0)
        return document_fail(document, node, ERROR_INPUT,
                             "it refers to %.400s, which is %s; fix the path in the editor", path,
                             status.type == FILE_REGULAR ? "empty" : "not a regular file");
    *identity = (Pair){status.number, status.device};
    return true;
}

// The path of a file that the document names. It is "" after a failure.
static const char *join_path(const Document *document, Span reference, Buffer *path)
{
    size_t folder = document->path ? path_folder(document->path).size : 0;
    buffer_add(path, document->path, folder);
    buffer_add(path, reference.data, reference.size);
    const char *joined = buffer_string(path);
    if (!document_check(document, !path->failed))
        return "";
    return path_is_absolute(joined + folder) ? joined + folder : joined;
}

static const void *follow_path(const Document *document, const Node *node, const char *path,
                               DocumentReader *read, const void *context)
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
    if (number < loader->loaded.count)
        return loader->loaded.items[number];
    Document other = {loader, document_keep_text(document, span_of(path)),
                      .given_line = document_line(document, node)};
    const void *result = NULL;
    if (document_check(document, array_push(&loader->loaded, NULL)) && document_open(&other)) {
        result = read(&other, context);
        loader->loaded.items[number] = result;
    }
    document_close(&other);
    return loader->failed ? NULL : result;
}

const void *document_follow(const Document *document, const Node *node, Span reference,
                            DocumentReader *read, const void *context)
{
    Buffer path = {0};
    const void *result =
        follow_path(document, node, join_path(document, reference, &path), read, context);
    buffer_free(&path);
    return result;
}

void document_list_file(const Document *document, Span reference)
{
    if (reference.size == 0)
        return;
    Buffer path = {0};
    const char *kept = document_keep_text(document, span_of(join_path(document, reference, &path)));
    document_check(document, array_push(&document->loader->project->files, kept));
    buffer_free(&path);
}

double document_number(const Document *document, const Node *node, const char *name, Span text)
{
    double number = 0;
    if (!number_parse(span_trim(text), '.', &number))
        document_fail(document, node, ERROR_INPUT, "'%s' is not a number; fix it", name);
    else if (fabs(number) > GREATEST_NUMBER)
        document_fail(document, node, ERROR_LIMIT, "'%s' is past the limit of 10^12; fix it", name);
    return document->loader->failed ? 0 : number;
}

double node_number(const Document *document, const Node *node, const char *name, double fallback)
{
    const Node *child = node_child(node, name);
    return child ? document_number(document, node, name, node_content(child)) : fallback;
}

long long node_whole(const Document *document, const Node *node, const char *name, long long least,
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
