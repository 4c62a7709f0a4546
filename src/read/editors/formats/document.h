// One XML or JSON file being read into a project, and the files that it refers to.
//
// Failure is remembered, as in a Buffer: after the first, getters return harmless values, and a
// reader checks once for each thing that it adds.
#pragma once

#include "base/interner.h"
#include "read/draft/map_file.h"
#include "read/editors/formats/tree.h"
#include "read/editors/model/project.h"

// Of groups within groups, and of properties within properties.
enum { MAX_NESTING = 64 };

typedef struct Loader Loader;

typedef struct {
    Loader *loader;
    const char *path; // NULL for standard input
    Buffer bytes;     // of a file that another refers to
    Buffer decoded;
    Tree tree;
    const Node *root;
    uint32_t given_line; // where the file that was given refers to this one; 0 in that itself
} Document;

// What all the documents of a project share.
struct Loader {
    Project *project;
    Error *error;
    const char *path;                // of the file that was given
    NearestProject *nearest_project; // may be NULL
    bool failed;
    const Thing *subject; // what is being read, for messages; may be NULL
    uint64_t cell_count;  // both are limited
    uint64_t corner_count;
    Interner files;             // by their identity
    ARRAY(const void *) loaded; // what each of them was read into

    // The nearest Tiled project, which is looked for when a class is first met.
    Document classes;
    Interner class_names;
    ARRAY(Properties) class_defaults;
};

// The caller sets `loader` and `path`, and closes it even after a failure.
bool document_parse(Document *document, Span bytes, const char *name);
bool document_open(Document *document);
void document_close(Document *document);

// Sets the loader's error, unless it has one, and returns false.
bool document_fail(const Document *document, const Node *node, ErrorCode code, const char *format,
                   ...) PRINTF_LIKE(4, 5);

// Passes on whether something succeeded, and remembers if it did not.
static inline bool document_check(const Document *document, bool succeeded)
{
    document->loader->failed |= !succeeded;
    return !document->loader->failed;
}

// The line that a finding about this node points to.
static inline uint32_t document_line(const Document *document, const Node *node)
{
    return document->given_line ? document->given_line : node->line;
}

// Copies into the project. After a failure they return "" and NULL.
const char *document_keep_text(const Document *document, Span text);
void *document_keep(const Document *document, const void *source, size_t size);

// Reads the regular file that `reference` names, from beside the document, and returns what `read`
// made of it, or NULL. A file is read only once, however often it is named.
typedef const void *DocumentReader(const Document *document, const void *context);
const void *document_follow(const Document *document, const Node *node, Span reference,
                            DocumentReader *read, const void *context);

// Lists a picture or the like among the project's files, without reading it. The reference may be
// empty.
void document_list_file(const Document *document, Span reference);

// Each gives the attribute or the member of that name, or else `fallback`.
double node_number(const Document *document, const Node *node, const char *name, double fallback);
long long node_whole(const Document *document, const Node *node, const char *name, long long least,
                     long long greatest, long long fallback);

static inline Spot node_spot(const Document *document, const Node *node, const char *x,
                             const char *y)
{
    return (Spot){node_number(document, node, x, 0), node_number(document, node, y, 0)};
}

// For a number in the node's text. Products of several stay finite.
double document_number(const Document *document, const Node *node, const char *name, Span text);

// An element itself, or in JSON the member of this name, or with NULL the value itself.
static inline const Node *node_list(const Node *node, const char *json_member)
{
    return node_is(node, NODE_ELEMENT) || !json_member ? node : node_child(node, json_member);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_NODE(item, document, parent, xml_tag, json_member)    \
    for (const Node *item##_list = node_list(parent, json_member), \
                    *item = node_next(item##_list, NULL, xml_tag); \
         item && !(document)->loader->failed; item = node_next(item##_list, item, xml_tag))
// NOLINTEND(bugprone-macro-parentheses)
