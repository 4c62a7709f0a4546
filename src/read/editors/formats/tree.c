#include "read/editors/formats/tree.h"

bool tree_keep(Tree *tree, Span *text)
{
    if (text->size == 0)
        *text = span_of("");
    else if ((uintptr_t)text->data - (uintptr_t)tree->bytes.data >= tree->bytes.size)
        text->data = arena_text(&tree->arena, *text);
    return text->data != NULL;
}

bool tree_set_text(Tree *tree, Node *node, Span text)
{
    bool kept = tree_keep(tree, &text);
    node->text = text.data;
    node->text_size = (uint32_t)text.size;
    return kept;
}

// Expat would count lines too, but a byte at a time, which takes as long as parsing them.
static void count_lines(Tree *tree, size_t offset)
{
    const char *at = tree->bytes.data + tree->counted;
    const char *end = tree->bytes.data + offset;
    for (; at < end && (at = memchr(at, '\n', (size_t)(end - at))); at++)
        tree->line_ends++;
    tree->counted = MAX(tree->counted, offset);
}

bool tree_add(Tree *tree, NodeType type, Span name, Span text, size_t offset)
{
    if (type >= NODE_NUMBERS) {
        count_lines(tree, offset);
        if (!array_push(&tree->open, (uint32_t)tree->nodes.count))
            return false;
    }
    name.size = MIN(name.size, UINT16_MAX);
    if (!tree_keep(tree, &name))
        return false;
    Node node = {name.data, .line = tree->line_ends + 1, .name_size = (uint16_t)name.size,
                 .type = (uint8_t)type};
    return tree_set_text(tree, &node, text) && array_push(&tree->nodes, node);
}

void tree_close(Tree *tree)
{
    tree_innermost(tree)->descendants = (uint32_t)tree->nodes.count - array_last(&tree->open) - 1;
    tree->open.count--;
}

void tree_free(Tree *tree)
{
    array_free(&tree->nodes);
    array_free(&tree->open);
    arena_free(&tree->arena);
}

static const Node *next_child(const Node *parent, const Node *child)
{
    if (!parent)
        return NULL;
    child = child ? child + 1 + child->descendants : parent + 1;
    return child <= parent + parent->descendants ? child : NULL;
}

const Node *node_child(const Node *node, const char *name)
{
    Span wanted = span_of(name);
    const Node *child = next_child(node, NULL);
    while (child && !span_equals(node_name(child), wanted))
        child = next_child(node, child);
    return node_is(child, NODE_NULL) ? NULL : child;
}

bool node_flag(const Node *node, const char *name)
{
    const Node *child = node_child(node, name);
    return node_is(child, NODE_ELEMENT) || span_is(node_content(child), "true") ||
           span_is(node_content(child), "1");
}

const Node *node_next(const Node *parent, const Node *item, const char *tag)
{
    do
        item = next_child(parent, item);
    while (item && parent->type == NODE_ELEMENT &&
           (item->type != NODE_ELEMENT || (tag && !span_is(node_name(item), tag))));
    return item;
}
