// One XML or JSON file being read into a project, and the files that it refers to.
//
// A Node is an element or a JSON value, so that one reader serves both of Tiled's formats. Failure
// is remembered, as in a Buffer: after the first, getters return harmless values, and a reader
// checks once for each thing that it adds.
#pragma once

#include "base/interner.h"
#include "read/editors/formats/tree.h"
#include "read/editors/model/project.h"

// Of groups within groups, and of properties within properties.
enum { MAX_NESTING = 64 };

// What all the documents of a project share.
typedef struct {
    Project *project;
    Error *error;
    bool failed;
    const Thing *subject; // what is being read, for messages; may be NULL
    uint64_t cell_count;  // both are limited
    uint64_t corner_count;
    Interner files;             // by device and inode
    ARRAY(const void *) loaded; // what each of them was read into
} Loader;

// Both are NULL for a node that is not there. Getters take such a node as an empty one.
typedef struct {
    const XmlElement *xml;
    json_t *json;
} Node;

typedef struct {
    Loader *loader;
    const char *name; // in messages
    const char *path; // NULL for standard input
    Arena arena;
    Node root;
} Document;

bool document_parse(Document *document, Span bytes);

// Sets the loader's error, unless it has one, and returns false.
bool document_fail(const Document *document, Node node, ErrorCode code, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Passes on whether something succeeded, and remembers if it did not.
static inline bool document_check(const Document *document, bool succeeded)
{
    document->loader->failed |= !succeeded;
    return !document->loader->failed;
}

// Copies into the project. After a failure they return "" and NULL.
const char *document_keep_text(const Document *document, Span text);
void *document_keep(const Document *document, const void *source, size_t size);

// Reads the regular file that `reference` names, from beside the document, and returns what `read`
// made of it, or NULL. A file is read only once, however often it is named.
typedef const void *DocumentReader(Document *document, void *context);
const void *document_follow(const Document *document, Node node, const char *reference,
                            DocumentReader *read, void *context);

static inline bool node_exists(Node node)
{
    return node.xml || node.json;
}

// The first child with this tag, or the member of this name unless it is null.
Node node_child(Node node, const char *name);

// Each gives the attribute or the member of that name, or else `fallback`.
const char *node_text(Node node, const char *name, const char *fallback);
double node_number(const Document *document, Node node, const char *name, double fallback);
long long node_whole(const Document *document, Node node, const char *name, long long least,
                     long long greatest, long long fallback);
bool node_flag(Node node, const char *name);

// Steps through the children with one tag, or all if that is NULL; or through a JSON list or
// object.
typedef struct {
    Node node;
    const char *key; // in a JSON object
    const char *tag;
    json_t *container;
    size_t index;
} NodeCursor;

NodeCursor node_first(Node parent, const char *xml_tag, const char *json_member);
void node_next(NodeCursor *cursor);

// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_NODE(cursor, document, parent, xml_tag, json_member)      \
    for (NodeCursor cursor = node_first(parent, xml_tag, json_member); \
         node_exists(cursor.node) && !(document)->loader->failed; node_next(&cursor))
// NOLINTEND(bugprone-macro-parentheses)

// Keeps the corners in the project, if they are within reach.
Outline document_keep_outline(const Document *document, Node node, OutlineType type,
                              const Spot *corners, size_t count);
