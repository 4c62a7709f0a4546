#include "cli/files/own_output.h"

#include "cli/files/paths.h"
#include "read/stream/encoding.h"

#include <png.h>
#include <stdio.h>
#include <zlib.h>

// The signature and IHDR come first in a PNG. A chunk is its length, type, data and checksum.
enum { PNG_HEAD_BYTES = 33, LENGTH_BYTES = 4, TYPE_BYTES = 4 };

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

// Results in text start with the path of their map, and then a colon or a tab.
static bool names_map(Span line)
{
    char path[PATH_BYTES];
    Span name = span_next_word(&line, ":\t#");
    (void)snprintf(path, sizeof path, "%.*s", (int)name.size, name.data);
    return line.size > 0 && path_base(path)[0] && path_is_regular(path);
}

bool own_output_matches(const char *path, const Options *options)
{
    FileStart start;
    if (path_has_extension(path, ".png"))
        return own_output_picture_source(path, &start) != NULL;
    Span text = input_peek(path, start.bytes, sizeof start.bytes);
    if (text.size == 0) // as check leaves it, when it has no findings
        return options->output && strcmp(path_base(path), path_base(options->output)) == 0;
    Span line = text_next_line(&text);
    return span_starts_with(line, "map\tfrom_") || span_starts_with(line, "{\"map\":\"") ||
           names_map(line);
}
