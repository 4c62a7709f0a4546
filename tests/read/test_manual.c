// Reads each example in doorpath.5. A comment above it says what it is: a legend, a map of some
// size, or some number of queries.
#include "examples.h"

#include "read/queries.h"
#include "read/stream/encoding.h"

#define LABEL ".\\\" example: "

static void add_unescaped(Buffer *out, Span line)
{
    static const char *const ESCAPES[][2] = {{"\\-", "-"}, {"\\(ti", "~"}, {"\\&", ""}};
    while (line.size > 0) {
        size_t i = 0;
        while (i < LENGTH(ESCAPES) && !span_starts_with(line, ESCAPES[i][0]))
            i++;
        if (i < LENGTH(ESCAPES))
            buffer_text(out, ESCAPES[i][1]);
        else
            buffer_char(out, line.data[0]);
        line = span_from(line, i < LENGTH(ESCAPES) ? strlen(ESCAPES[i][0]) : 1);
    }
    buffer_char(out, '\n');
}

static void describe_queries(Span list, Buffer *out)
{
    QueryParser parser = {0};
    ListedQuery query;
    Error error;
    int count = 0;
    while (list.size > 0) {
        QueryStatus status =
            query_parse(&parser, text_next_line(&list), (Place){0}, &query, &error);
        ck_assert_int_ne(status, QUERY_BAD);
        count += status == QUERY_READ;
    }
    buffer_printf(out, "%d queries", count);
}

static void describe_legend(Span text, Buffer *out)
{
    Legend legend = {0};
    Error error = {0};
    buffer_text(out, legend_add_file(&legend, text, "example", &error) ? "legend" : error.text);
    legend_free(&legend);
}

static void describe_map(Span text, Buffer *out)
{
    Outcome outcome;
    outcome_read(&outcome, text, NULL, DEFAULT_READ_OPTIONS);
    buffer_printf(out, "%d by %d%s", outcome.map.width, outcome.map.height,
                  buffer_string(&outcome.said));
    outcome_free(&outcome);
}

static void check_example(Span label, Span *page)
{
    Buffer text = {0};
    Buffer found = {0};
    for (Span line; page->size > 0 && !span_is(line = text_next_line(page), ".Ed");)
        add_unescaped(&text, line);
    if (span_is(label, "legend"))
        describe_legend(buffer_span(&text), &found);
    else if (span_ends_with_any_case(label, "queries"))
        describe_queries(buffer_span(&text), &found);
    else
        describe_map(buffer_span(&text), &found);
    ck_assert_msg(span_equals(buffer_span(&found), label), "%s gives %s", buffer_string(&text),
                  buffer_string(&found));
    buffer_free(&text);
    buffer_free(&found);
}

TEST(every_example_in_the_manual_is_what_it_says)
{
    Buffer file = {0};
    ck_assert(load_from_source("man/doorpath.5", &file));
    int examples = 0;
    Span previous = span_of("");
    for (Span page = buffer_span(&file); page.size > 0;) {
        Span line = text_next_line(&page);
        if (span_starts_with(line, ".Bd")) {
            ck_assert(span_starts_with(previous, LABEL));
            check_example(span_from(previous, strlen(LABEL)), &page);
            examples++;
        }
        previous = line;
    }
    ck_assert_int_gt(examples, 0);
    buffer_free(&file);
}
