#include "cli/files/own_output.h"

#include "cli/files/paths.h"
#include "read/stream/encoding.h"

#include <png.h>
#include <stdio.h>
#include <zlib.h>

// The signature and IHDR come first in a PNG. A chunk is its length, type, data and checksum.
enum { PNG_HEAD_BYTES = 33, LENGTH_BYTES = 4, TYPE_BYTES = 4, TSV_TABS = 10 };

// With its NUL, this starts an international text chunk. Four more NULs say "plain, no language".
static const char CHUNK_START[] = "iTXtdoorpath map\0\0\0\0";

bool own_output_write_picture(Output *output, Span png, const char *map_path)
{
    Buffer chunk = {0};
    png_byte length[LENGTH_BYTES];
    png_save_uint_32(length, (uint32_t)(sizeof CHUNK_START - TYPE_BYTES + strlen(map_path)));
    buffer_add(&chunk, &length, sizeof length);
    buffer_add(&chunk, CHUNK_START, sizeof CHUNK_START);
    buffer_text(&chunk, map_path);
    Span checked = span_from(buffer_span(&chunk), LENGTH_BYTES);
    png_byte checksum[LENGTH_BYTES];
    png_save_uint_32(checksum, (uint32_t)crc32_z(0, (const Bytef *)checked.data, checked.size));
    buffer_add(&chunk, &checksum, sizeof checksum);

    output_write(output, (Span){png.data, MIN(png.size, PNG_HEAD_BYTES)});
    output_write(output, buffer_span(&chunk));
    output_write(output, span_from(png, PNG_HEAD_BYTES));
    bool whole = !chunk.failed;
    buffer_free(&chunk);
    return whole;
}

const char *own_output_picture_source(const char *path, FileStart *start)
{
    Span chunk = span_from(input_peek(path, start->bytes, sizeof start->bytes), PNG_HEAD_BYTES);
    if (chunk.size < LENGTH_BYTES + sizeof CHUNK_START ||
        memcmp(chunk.data + LENGTH_BYTES, CHUNK_START, sizeof CHUNK_START) != 0)
        return NULL;
    size_t end = LENGTH_BYTES + TYPE_BYTES + (size_t)png_get_uint_32((png_const_bytep)chunk.data);
    if (end < LENGTH_BYTES + sizeof CHUNK_START || end >= chunk.size)
        return NULL;
    start->bytes[PNG_HEAD_BYTES + end] = '\0';
    return chunk.data + LENGTH_BYTES + sizeof CHUNK_START;
}

static bool is_tsv_result(Span line)
{
    size_t tabs = 0;
    for (size_t i = 0; i < line.size; i++)
        tabs += line.data[i] == '\t';
    return tabs == TSV_TABS && span_starts_with(line, "map\tfrom_x\t");
}

// Results in text start with the path of a map in the operand, and then a colon or a tab.
static bool names_map(Span line, const char *operand)
{
    char path[PATH_BYTES];
    Span name = span_next_word(&line, ":\t#");
    (void)snprintf(path, sizeof path, "%.*s", (int)name.size, name.data);
    return span_starts_with(name, operand) && path_is_regular(path);
}

bool own_output_matches(const char *path, const Strings *operands)
{
    FileStart start;
    if (own_output_picture_source(path, &start))
        return true;
    FileStatus status;
    if (system_status(path, &status) == 0 && status.size == 0)
        return true;
    Span text = input_peek(path, start.bytes, sizeof start.bytes);
    Span line = text_next_line(&text);
    EACH(const char *, operand, operands)
        if (names_map(line, *operand))
            return true;
    return is_tsv_result(line) || span_starts_with(line, "{\"map\":\"");
}
