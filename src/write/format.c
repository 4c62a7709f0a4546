#include "write/format.h"

#include "write/text/ascii.h"
#include "write/text/json.h"
#include "write/text/steps.h"
#include "write/text/tsv.h"
#include "write/text/words.h"

// A format without a writer is written by its own command.
static const struct {
    const char *name;
    void (*write)(Buffer *out, const Result *result, const WriteOptions *options);
    const char *header;
} FORMATS[FORMAT_COUNT] = {
    [FORMAT_STEPS] = {"steps", write_steps},
    [FORMAT_WORDS] = {"words", write_words},
    [FORMAT_COORDS] = {"coords", write_coords},
    [FORMAT_ASCII] = {"ascii", write_ascii},
    [FORMAT_JSON] = {"json", write_json},
    [FORMAT_TSV] = {"tsv", write_tsv, TSV_HEADER},
    [FORMAT_PNG] = {"png"},
    [FORMAT_CSV] = {"csv"},
    [FORMAT_TEXT] = {"text"},
    [FORMAT_GNU] = {"gnu"},
    [FORMAT_GITHUB] = {"github"},
    [FORMAT_DOT] = {"dot"},
};

const char *format_name(Format format)
{
    return FORMATS[format].name;
}

void write_result(Buffer *out, Format format, const Result *result, const WriteOptions *options)
{
    FORMATS[format].write(out, result, options);
}

void write_format_header(Buffer *out, Format format, const WriteOptions *options)
{
    if (FORMATS[format].header && !options->no_header)
        buffer_text(out, FORMATS[format].header);
}
