#include "write/format.h"

#include "write/text/json.h"
#include "write/text/routes.h"

// A format without a writer is written by its own command.
static const struct {
    const char *name;
    ResultWriter *write;
} FORMATS[FORMAT_COUNT] = {
    [FORMAT_STEPS] = {"steps", write_steps},
    [FORMAT_WORDS] = {"words", write_words},
    [FORMAT_COORDS] = {"coords", write_coords},
    [FORMAT_ASCII] = {"ascii", write_ascii},
    [FORMAT_JSON] = {"json", write_json},
    [FORMAT_TSV] = {"tsv", write_tsv},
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
    if (format == FORMAT_TSV && !options->no_header)
        write_tsv_header(out);
}
