// Builds a tree from the events of yajl.
#include "read/editors/formats/tree.h"

#include <setjmp.h>
#include <yajl/yajl_parse.h>

enum { MAX_JSON_DEPTH = 2048 };

typedef struct {
    Tree *tree;
    yajl_handle parser;
    Span key;     // of the value to come
    Buffer tiles; // of the list of LDtk's tiles that is open
    jmp_buf out_of_memory;
} JsonBuilder;

// Yajl does not check its allocations, so one that fails jumps out of it. Its few blocks come from
// the tree's arena, each after its size, and so need no freeing then.
static void *reallocate(void *context, void *old, size_t size)
{
    JsonBuilder *builder = context;
    size_t *block = arena_alloc(&builder->tree->arena, sizeof size + size);
    if (!block)
        longjmp(builder->out_of_memory, 1);
    *block = size;
    return old ? memcpy(block + 1, old, MIN(((size_t *)old)[-1], size)) : block + 1;
}

static void *allocate(void *context, size_t size)
{
    return reallocate(context, NULL, size);
}

static void leave_allocated(void *context, void *block)
{
    (void)context, (void)block;
}

static Place place_at(const Tree *tree, size_t offset)
{
    Place place = {tree->file, 1, 0};
    for (size_t i = 0; i < offset; i++) {
        bool is_line_end = tree->bytes.data[i] == '\n';
        place.line += is_line_end;
        place.column = is_line_end ? 0 : place.column + ((tree->bytes.data[i] & 0xc0) != 0x80);
    }
    return place;
}

// A list is taken for one of numbers until something else comes.
static bool spell_out_numbers(Tree *tree)
{
    Node *list = tree_innermost(tree);
    Span rest = node_content(list);
    list->type = NODE_LIST;
    list->text_size = 0;
    for (Span number; (number = numbers_next(&rest)).size > 0;)
        if (!tree_add(tree, NODE_LITERAL, span_of(""), number, 0))
            return false;
    return true;
}

static bool add_value(JsonBuilder *builder, NodeType type, Span text)
{
    Tree *tree = builder->tree;
    size_t offset = MIN(yajl_get_bytes_consumed(builder->parser), tree->bytes.size);
    if (tree->open.count > MAX_JSON_DEPTH)
        return fail_at(tree->error, ERROR_LIMIT, place_at(tree, offset),
                       "values are nested past the limit of %d deep; flatten them", MAX_JSON_DEPTH);
    Span key = builder->key;
    builder->key = span_of("");
    return (!node_is(tree_innermost(tree), NODE_NUMBERS) || spell_out_numbers(tree)) &&
           tree_add(tree, type, key, text, offset);
}

static int take_null(void *builder)
{
    return add_value(builder, NODE_NULL, span_of(""));
}

static int take_boolean(void *builder, int value)
{
    return add_value(builder, NODE_LITERAL, span_of(value ? "true" : "false"));
}

static int take_number(void *context, const char *text, size_t size)
{
    JsonBuilder *builder = context;
    Node *list = tree_innermost(builder->tree);
    if (!node_is(list, NODE_NUMBERS))
        return add_value(builder, NODE_LITERAL, (Span){text, size});
    // Yajl's own pointer is not into the file for a number that ends it.
    size_t end = MIN(yajl_get_bytes_consumed(builder->parser), builder->tree->bytes.size);
    if (list->text_size == 0)
        list->text = builder->tree->bytes.data + end - MIN(size, end);
    list->text_size = (uint32_t)(builder->tree->bytes.data + end - list->text);
    return true;
}

static int take_string(void *builder, const unsigned char *text, size_t size)
{
    return add_value(builder, NODE_STRING, (Span){(const char *)text, size});
}

static int take_key(void *context, const unsigned char *text, size_t size)
{
    JsonBuilder *builder = context;
    builder->key = (Span){(const char *)text, size};
    return tree_keep(builder->tree, &builder->key);
}

static int open_object(void *builder)
{
    return add_value(builder, NODE_OBJECT, span_of(""));
}

static int open_list(void *builder)
{
    return add_value(builder, NODE_NUMBERS, span_of(""));
}

static bool lists_tiles(const Node *list)
{
    return node_is(list, NODE_LIST) &&
           (span_is(node_name(list), "gridTiles") || span_is(node_name(list), "autoLayerTiles"));
}

static int close_object(void *context)
{
    static const char *const KEPT[] = {"px", "t", "f"};
    JsonBuilder *builder = context;
    Tree *tree = builder->tree;
    const Node *object = tree_innermost(tree);
    tree_close(tree);
    if (!lists_tiles(tree_innermost(tree)))
        return true;
    for (size_t i = 0; i < LENGTH(KEPT); i++) {
        Span text = node_text(object, KEPT[i]);
        buffer_add(&builder->tiles, text.size ? text.data : "0", MAX(text.size, 1));
        buffer_char(&builder->tiles, ',');
    }
    tree->nodes.count = (size_t)(object - tree->nodes.items);
    return !builder->tiles.failed;
}

static int close_list(void *context)
{
    JsonBuilder *builder = context;
    Node *list = tree_innermost(builder->tree);
    tree_close(builder->tree);
    if (!lists_tiles(list))
        return true;
    Span tiles = buffer_span(&builder->tiles);
    builder->tiles.count = 0;
    list->type = NODE_NUMBERS;
    return tree_set_text(builder->tree, list, tiles);
}

static bool fail_malformed(const JsonBuilder *builder, size_t offset)
{
    const char *text = (const char *)yajl_get_error(builder->parser, false, NULL, 0);
    const char *reason = strstr(text, ": ") ? strstr(text, ": ") + 2 : text;
    return fail_at(builder->tree->error, ERROR_INPUT, place_at(builder->tree, offset),
                   "this is not valid JSON (%.*s); fix it, or save the file again from its editor",
                   (int)strcspn(reason, ".\n"), reason);
}

static bool run_parser(JsonBuilder *builder)
{
    static const yajl_callbacks EVENTS = {take_null,    take_boolean, NULL,        NULL,
                                          take_number,  take_string,  open_object, take_key,
                                          close_object, open_list,    close_list};
    if (setjmp(builder->out_of_memory))
        return false;
    Span bytes = builder->tree->bytes;
    yajl_alloc_funcs memory = {allocate, reallocate, leave_allocated, builder};
    builder->parser = yajl_alloc(&EVENTS, &memory, builder);
    yajl_status status = yajl_parse(builder->parser, (const uint8_t *)bytes.data, bytes.size);
    size_t offset = MIN(yajl_get_bytes_consumed(builder->parser), bytes.size);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(builder->parser);
    return status == yajl_status_error ? fail_malformed(builder, offset) : status == yajl_status_ok;
}

bool json_parse(Tree *tree)
{
    JsonBuilder builder = {tree, .key = span_of("")};
    bool parsed = run_parser(&builder);
    buffer_free(&builder.tiles);
    return parsed;
}
