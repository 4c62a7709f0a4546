// XML and JSON as one kind of tree, so that one reader serves both of Tiled's formats. An attribute
// is a child like a JSON member.
//
// The libraries only give a stream of events, and the tree is kept small: its text points into the
// file, and the tiles of a layer, which are most of a file, are one node of numbers.
#pragma once

#include "base/error.h"
#include "read/editors/model/arena.h"

typedef enum {
    NODE_NULL,
    NODE_STRING,  // or an attribute
    NODE_LITERAL, // a number, true or false
    NODE_NUMBERS, // a list of nothing else; its text has them, between commas
    NODE_LIST,
    NODE_OBJECT,
    NODE_ELEMENT, // its text is its content, if it has no elements in it
} NodeType;

// Its descendants follow it in the tree's list.
typedef struct {
    const char *name; // a key, a tag or an attribute's name
    const char *text;
    uint32_t text_size;
    uint32_t line;
    uint32_t descendants;
    uint16_t name_size;
    uint8_t type;
} Node;

// Set the first three. The bytes must outlive it.
typedef struct {
    Span bytes;
    const char *file; // in messages
    Error *error;
    ARRAY(Node) nodes;    // the root first
    Arena arena;          // for text that the file spells otherwise
    ARRAY(uint32_t) open; // while it is built: the nodes whose ends have not come
    size_t counted;       // and the bytes whose line ends have been counted
    uint32_t line_ends;
} Tree;

// No entity is ever defined or fetched. The <tile gid="N"/> children of Tiled's <data> and <chunk>
// become their parent's text. Text that was `converted` is UTF-8, whatever it declares.
bool xml_parse(Tree *tree, bool converted);

// A list of LDtk's tiles becomes four numbers for each: x, y, id and flips.
bool json_parse(Tree *tree);

void tree_free(Tree *tree);

// For the parsers. A list, an object or an element stays open until tree_close(). `offset` is how
// far the file has been read.
bool tree_add(Tree *tree, NodeType type, Span name, Span text, size_t offset);
void tree_close(Tree *tree);
bool tree_set_text(Tree *tree, Node *node, Span text);

// Copies the text, unless it lies in the file.
bool tree_keep(Tree *tree, Span *text);

// NULL if there is none.
static inline Node *tree_innermost(const Tree *tree)
{
    return tree->open.count ? &tree->nodes.items[array_last(&tree->open)] : NULL;
}

// All that follow take NULL for a node that is not there, as an empty one.

static inline bool node_is(const Node *node, NodeType type)
{
    return node && node->type == type;
}

static inline Span node_name(const Node *node)
{
    return node ? (Span){node->name, node->name_size} : span_of("");
}

static inline Span node_content(const Node *node)
{
    return node ? (Span){node->text, node->text_size} : span_of("");
}

// The first child of this name, unless it is null.
const Node *node_child(const Node *node, const char *name);

static inline Span node_text(const Node *node, const char *name)
{
    return node_content(node_child(node, name));
}

// Whether the child is true, 1, or an element.
bool node_flag(const Node *node, const char *name);

// Steps through the elements with one tag, or all if that is NULL; or through a JSON list or
// object. `item` is NULL for the first.
const Node *node_next(const Node *parent, const Node *item, const char *tag);

// Takes the next number off the text of a NODE_NUMBERS; it is empty at the end.
static inline Span numbers_next(Span *rest)
{
    return span_next_word(rest, ", \t\r\n");
}
