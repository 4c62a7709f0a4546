#include "cli/files/own_output.h"

#include "cli/files/paths.h"
#include "read/stream/encoding.h"
#include "write/raster/encode.h"

#include <stdio.h>

const char *own_output_picture_source(const char *path, FileStart *start)
{
    Span bytes = input_peek(path, start->bytes, sizeof start->bytes);
    return encoded_source(bytes, start->bytes, sizeof start->bytes) ? start->bytes : NULL;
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
