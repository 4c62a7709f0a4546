// Does only what the libraries must do to read an editor's file, for comparison.
// Usage: parser-peer FILE [BYTES LAYER...], where each LAYER is a file of zlib data that
// inflates to BYTES.
#include "base/number.h"
#include "read/stream/file.h"

#include <expat.h>
#include <stdio.h>
#include <yajl/yajl_parse.h>
#include <zlib.h>

static void count_element(void *count, const char *tag, const char **attributes)
{
    (void)tag, (void)attributes;
    ++*(size_t *)count;
}

static void count_text(void *count, const char *text, int size)
{
    (void)text;
    *(size_t *)count += (size_t)size;
}

static bool parse_xml(Span text)
{
    size_t count = 0;
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &count);
    XML_SetStartElementHandler(parser, count_element);
    XML_SetCharacterDataHandler(parser, count_text);
    bool parsed = XML_Parse(parser, text.data, (int)text.size, true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    return parsed;
}

// With no callbacks the library only checks the text, which favours it.
static bool parse_json(Span text)
{
    yajl_handle parser = yajl_alloc(NULL, NULL, NULL);
    bool parsed = yajl_parse(parser, (const uint8_t *)text.data, text.size) == yajl_status_ok &&
                  yajl_complete_parse(parser) == yajl_status_ok;
    yajl_free(parser);
    return parsed;
}

static bool inflate_layer(const char *path, size_t size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    uint8_t *packed = malloc(size);
    uint8_t *cells = malloc(size);
    size_t packed_size = packed && cells ? fread(packed, 1, size, file) : 0;
    uLongf inflated = size;
    bool done = packed_size > 0 && uncompress(cells, &inflated, packed, packed_size) == Z_OK;
    free(packed);
    free(cells);
    return fclose(file) == 0 && done;
}

int main(int count, char **arguments)
{
    Buffer bytes = {0};
    Error error = {0};
    long long size = 0;
    if (count < 2 || (count > 2 && !number_parse_whole(span_of(arguments[2]), &size)))
        return 2;
    bool done = file_read(arguments[1], &bytes, &error);
    Span text = buffer_span(&bytes);
    if (done)
        done = span_starts_with(text, "<") ? parse_xml(text) : parse_json(text);
    for (int i = 3; done && i < count; i++)
        done = inflate_layer(arguments[i], (size_t)size);
    buffer_free(&bytes);
    return done ? 0 : 2;
}
