#include "read/editors/formats/tree.h"

#include <expat.h>

enum { MAX_XML_DEPTH = 256 };

typedef struct {
    XML_Parser parser;
    Arena *arena;
    Span bytes;
    const char *name;
    Error *error;
    bool failed;
    size_t line_ends; // in the bytes that have been counted
    size_t counted;

    size_t depth;
    XmlElement *open[MAX_XML_DEPTH + 1];     // by depth; 0 stands for the document
    XmlElement **next_at[MAX_XML_DEPTH + 1]; // where each one's next child goes
    size_t skipped_depth;                    // of elements inside tile data
    Buffer text;                             // of the innermost element
} XmlBuilder;

static Place current_place(const XmlBuilder *builder)
{
    return (Place){builder->name, XML_GetCurrentLineNumber(builder->parser),
                   XML_GetCurrentColumnNumber(builder->parser) + 1};
}

// Expat would count lines too, but a byte at a time, which takes as long as parsing them.
static size_t current_line(XmlBuilder *builder)
{
    const char *at = builder->bytes.data + builder->counted;
    const char *end = builder->bytes.data + XML_GetCurrentByteIndex(builder->parser);
    for (; at < end && (at = memchr(at, '\n', (size_t)(end - at))); at++)
        builder->line_ends++;
    builder->counted = (size_t)(end - builder->bytes.data);
    return builder->line_ends + 1;
}

static void stop(XmlBuilder *builder)
{
    builder->failed = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static bool holds_tiles(const XmlElement *element)
{
    return strcmp(element->tag, "data") == 0 || strcmp(element->tag, "chunk") == 0;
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

static XmlElement *copy_element(Arena *arena, const char *tag, const char **attributes)
{
    size_t count = 0;
    while (attributes[count])
        count++;
    XmlElement element = {arena_text(arena, span_of(tag)),
                          arena_copy(arena, attributes, (count + 1) * sizeof *attributes),
                          span_of("")};
    if (!element.tag || !element.attributes)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        element.attributes[i] = arena_text(arena, span_of(attributes[i]));
        if (!element.attributes[i])
            return NULL;
    }
    return arena_copy(arena, &element, sizeof element);
}

static void start_element(void *context, const char *tag, const char **attributes)
{
    XmlBuilder *builder = context;
    if (builder->failed)
        return;
    if (builder->depth + builder->skipped_depth == MAX_XML_DEPTH) {
        error_set(builder->error, ERROR_LIMIT, current_place(builder),
                  "elements are nested past the limit of %d deep; flatten them", MAX_XML_DEPTH);
        stop(builder);
        return;
    }
    if (builder->skipped_depth ||
        (strcmp(tag, "tile") == 0 && holds_tiles(builder->open[builder->depth]))) {
        if (builder->skipped_depth++ == 0)
            add_tile(builder, attributes);
        return;
    }
    XmlElement *element = copy_element(builder->arena, tag, attributes);
    if (!element) {
        stop(builder);
        return;
    }
    element->line = current_line(builder);
    *builder->next_at[builder->depth] = element;
    builder->next_at[builder->depth++] = &element->next;
    builder->open[builder->depth] = element;
    builder->next_at[builder->depth] = &element->first_child;
    builder->text.count = 0;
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
    XmlElement *element = builder->open[builder->depth--];
    Buffer *text = &builder->text;
    if (text->count && !element->first_child)
        element->text = (Span){arena_text(builder->arena, buffer_span(text)), text->count};
    if (!element->text.data || text->failed)
        stop(builder);
    text->count = 0;
}

// As long as the text is just what the file has, it is not copied: tile data is most of a file.
static void add_text(void *context, const char *text, int size)
{
    XmlBuilder *builder = context;
    XmlElement *element = builder->open[builder->depth];
    if (builder->failed || element->first_child)
        return;
    Span *kept = &element->text;
    Span piece = {text, (size_t)size};
    Span source = span_from(builder->bytes, (size_t)XML_GetCurrentByteIndex(builder->parser));
    source.size = MIN(source.size, (size_t)XML_GetCurrentByteCount(builder->parser));
    bool follows = kept->size == 0 || kept->data + kept->size == source.data;
    if (builder->text.count == 0 && follows && span_equals(source, piece)) {
        *kept = (Span){source.data - kept->size, kept->size + source.size};
        return;
    }
    if (builder->text.count == 0)
        buffer_add(&builder->text, kept->data, kept->size);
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
    error_set(builder->error, ERROR_INPUT, current_place(builder),
              "this DOCTYPE defines entities or other markup, which are never expanded; remove it, "
              "or save the file again from Tiled");
    stop(builder);
}

// Expat copies the whole file, and ours is the faster way to get that much memory.
static void *allocate(size_t size)
{
    return memory_alloc(size, 1);
}

bool xml_parse(Arena *arena, Span bytes, bool converted, const char *name, const XmlElement **root,
               Error *error)
{
    static const XML_Memory_Handling_Suite MEMORY = {allocate, realloc, free};
    XmlElement document = {.tag = "", .text = span_of("")};
    XmlBuilder builder = {XML_ParserCreate_MM(converted ? "UTF-8" : NULL, &MEMORY, NULL),
                          arena,
                          bytes,
                          name,
                          error,
                          .open = {&document},
                          .next_at = {&document.first_child}};
    if (!builder.parser)
        return memory_fail();
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);

    bool parsed = XML_Parse(builder.parser, bytes.data, (int)bytes.size, true) && !builder.failed;
    enum XML_Error fault = XML_GetErrorCode(builder.parser);
    if (fault == XML_ERROR_NO_MEMORY)
        memory_fail();
    else if (!parsed && !builder.failed)
        error_set(error, ERROR_INPUT, current_place(&builder),
                  "this is not valid XML (%s); fix it, or save the file again from Tiled",
                  XML_ErrorString(fault));
    *root = document.first_child;
    XML_ParserFree(builder.parser);
    buffer_free(&builder.text);
    return parsed;
}
