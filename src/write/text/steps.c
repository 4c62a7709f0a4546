// steps: a result's directions on one line.
#include "write/escape.h"
#include "write/result.h"
#include "write/text/phrase.h"

void write_steps(Buffer *out, const Result *result, const WriteOptions *options)
{
    // An empty line would read as a route of no steps, so only a list gets one for a failure.
    if (!result_has_path(result) && !result->listed)
        return;
    if (options->name_maps) {
        escape_message(out, result->name);
        buffer_text(out, ": ");
    }
    if (result_has_path(result))
        write_directions(out, &result->route->path, options->notation, " ");
    buffer_char(out, '\n');
}
