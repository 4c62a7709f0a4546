// Builds a tree from the events of expat.
#include "read/editors/formats/tree.h"

#include <expat.h>

enum { MAX_XML_DEPTH = 256 };

typedef struct {
    Tree *tree;
    XML_Parser parser;
    bool failed;
    size_t skipped_depth; // of elements inside tile data
    bool is_leaf;         // the innermost element has had no element in it
    Span plain_text;      // of that, for as long as it is just what the file has
    Buffer text;          // and after that
} XmlBuilder;

static Place current_place(const XmlBuilder *builder)
{
    return (Place){builder->tree->file, XML_GetCurrentLineNumber(builder->parser),
                   XML_GetCurrentColumnNumber(builder->parser) + 1};
}

static void stop(XmlBuilder *builder)
{
    builder->failed = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static bool holds_tiles(const Node *element)
{
    return span_is(node_name(element), "data") || span_is(node_name(element), "chunk");
}

static void add_tile(XmlBuilder *builder, const char **attributes)
{
    const char *id = "0";
    for (; attributes[0]; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            id = attributes[1];
    buffer_text(&builder->text, id);
    buffer_char(&builder->text, ',');
}

static bool add_element(XmlBuilder *builder, const char *tag, const char **attributes)
{
    Tree *tree = builder->tree;
    if (tree->open.count + builder->skipped_depth == MAX_XML_DEPTH)
        return fail_at(tree->error, ERROR_LIMIT, current_place(builder),
                       "elements are nested past the limit of %d deep; flatten them",
                       MAX_XML_DEPTH);
    if (builder->skipped_depth || (strcmp(tag, "tile") == 0 && holds_tiles(tree_innermost(tree)))) {
        if (builder->skipped_depth++ == 0)
            add_tile(builder, attributes);
        return true;
    }
    builder->is_leaf = true;
    builder->plain_text.size = builder->text.count = 0;
    bool added = tree_add(tree, NODE_ELEMENT, span_of(tag), span_of(""),
                          (size_t)XML_GetCurrentByteIndex(builder->parser));
    for (; added && attributes[0]; attributes += 2)
        added = tree_add(tree, NODE_STRING, span_of(attributes[0]), span_of(attributes[1]), 0);
    return added;
}

static void start_element(void *context, const char *tag, const char **attributes)
{
    XmlBuilder *builder = context;
    if (!builder->failed && !add_element(builder, tag, attributes))
        stop(builder);
}

static void end_element(void *context, const char *tag)
{
    (void)tag;
    XmlBuilder *builder = context;
    if (builder->failed)
        return;
    if (builder->skipped_depth) {
        builder->skipped_depth--;
        return;
    }
    Span text = builder->text.count ? buffer_span(&builder->text) : builder->plain_text;
    if (builder->text.failed ||
        (builder->is_leaf && !tree_set_text(builder->tree, tree_innermost(builder->tree), text)))
        stop(builder);
    tree_close(builder->tree);
    builder->is_leaf = false;
}

static void add_text(void *context, const char *text, int size)
{
    XmlBuilder *builder = context;
    if (builder->failed || !builder->is_leaf)
        return;
    Span *plain = &builder->plain_text;
    Span piece = {text, (size_t)size};
    Span source = span_from(builder->tree->bytes, (size_t)XML_GetCurrentByteIndex(builder->parser));
    source.size = MIN(source.size, (size_t)XML_GetCurrentByteCount(builder->parser));
    bool follows = plain->size == 0 || plain->data + plain->size == source.data;
    if (builder->text.count == 0 && follows && span_equals(source, piece)) {
        *plain = (Span){source.data - plain->size, plain->size + source.size};
        return;
    }
    if (builder->text.count == 0)
        buffer_add(&builder->text, plain->data, plain->size);
    buffer_add(&builder->text, piece.data, piece.size);
}

// Old maps name a DTD, which is harmless since it is never opened.
static void start_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_definitions)
{
    (void)name, (void)system_id, (void)public_id;
    XmlBuilder *builder = context;
    if (!has_definitions)
        return;
    error_set(builder->tree->error, ERROR_INPUT, current_place(builder),
              "this DOCTYPE defines entities or other markup, which are never expanded; remove it, "
              "or save the file again from Tiled");
    stop(builder);
}

// Expat copies the whole file, and ours is the faster way to get that much memory.
static void *allocate(size_t size)
{
    return memory_alloc(size, 1);
}

bool xml_parse(Tree *tree, bool converted)
{
    static const XML_Memory_Handling_Suite MEMORY = {allocate, realloc, free};
    XmlBuilder builder = {tree, XML_ParserCreate_MM(converted ? "UTF-8" : NULL, &MEMORY, NULL)};
    if (!builder.parser)
        return false;
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);

    bool parsed =
        XML_Parse(builder.parser, tree->bytes.data, (int)tree->bytes.size, true) && !builder.failed;
    enum XML_Error fault = XML_GetErrorCode(builder.parser);
    if (!parsed && !builder.failed && fault != XML_ERROR_NO_MEMORY)
        error_set(tree->error, ERROR_INPUT, current_place(&builder),
                  "this is not valid XML (%s); fix it, or save the file again from Tiled",
                  XML_ErrorString(fault));
    XML_ParserFree(builder.parser);
    buffer_free(&builder.text);
    return parsed;
}
