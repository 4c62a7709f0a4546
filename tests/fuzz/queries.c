// The bytes are a query list, read line by line.
#include "harness.h"

#include "read/queries.h"
#include "read/stream/lines.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Span bytes = {(const char *)data, size};
    (void)query_is_scenario(bytes);

    LineReader reader;
    QueryParser parser = {0};
    Error error = {0};
    Span line;
    lines_from_memory(&reader, bytes, "list");
    for (LineStatus status; (status = lines_next(&reader, &line, &error)) < LINE_END;) {
        if (status == LINE_TOO_LONG)
            continue;
        EXPECT(!span_has(line, '\n') && !span_has(line, '\r') && lines_ready(&reader));
        ListedQuery query;
        error.code = ERROR_NONE;
        QueryStatus parsed = query_parse(&parser, line, reader.place, &query, &error);
        EXPECT((parsed == QUERY_BAD || parsed == QUERY_TITLE) == (error.code != ERROR_NONE));
        EXPECT(parsed != QUERY_READ || (query.expected >= 0 && query.map_name.size <= line.size));
    }
    lines_free(&reader);
    return 0;
}
