// Whole files, lines, and the queries on them.
#include "read/queries.h"
#include "read/stream/file.h"
#include "read/stream/lines.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void put(int descriptor, Span bytes)
{
    ck_assert_int_eq(write(descriptor, bytes.data, bytes.size), (ssize_t)bytes.size);
}

static void expect_error(const Error *error, const char *part)
{
    ck_assert_msg(strstr(error->text, part), "'%s' lacks '%s'", error->text, part);
}

TEST(a_file_is_read_whole_whatever_its_size)
{
    static const size_t SIZES[] = {0, 1, 65535, 65536, 65537, 300000};
    Buffer bytes = {0};
    Error error = {0};
    for (size_t i = 0; i < LENGTH(SIZES); i++) {
        Buffer content = {0};
        for (size_t at = 0; at < SIZES[i]; at++)
            buffer_char(&content, (char)('a' + at % 23));
        int file = memfd_create("map", 0);
        put(file, buffer_span(&content));
        ck_assert_int_eq(lseek(file, 0, SEEK_SET), 0);
        ck_assert(file_read_descriptor(file, "map", &bytes, &error));
        ck_assert(span_equals(buffer_span(&bytes), buffer_span(&content)));
        close(file);
        buffer_free(&content);
    }
    buffer_free(&bytes);
}

TEST(unreadable_and_endless_files_are_refused_at_once)
{
    Buffer bytes = {0};
    Error error = {0};
    ck_assert(!file_read("/no/such/map", &bytes, &error));
    expect_error(&error, "/no/such/map: cannot read it: No such file");
    ck_assert(!file_read("/", &bytes, &error));
    expect_error(&error, "Is a directory");
    ck_assert(!file_read("/dev/zero", &bytes, &error));
    expect_error(&error, "binary data");

    int file = memfd_create("map", 0);
    ck_assert_int_eq(ftruncate(file, (off_t)MAX_FILE_BYTES + 1), 0);
    ck_assert(!file_read_descriptor(file, "map", &bytes, &error));
    expect_error(&error, "map: the file is past the limit of 1 GiB");
    ck_assert_uint_le(bytes.room, 1 << 20);
    close(file);
    buffer_free(&bytes);
}

static void expect_line(LineReader *reader, const char *text, size_t number)
{
    Span line;
    Error error;
    REQUIRE(lines_next(reader, &line, &error) == LINE_READ && span_is(line, text) &&
                reader->place.line == number,
            "line %zu is not '%s'", number, text);
}

static void expect_status(LineReader *reader, LineStatus status, const char *said)
{
    Span line;
    Error error = {0};
    ck_assert_int_eq(lines_next(reader, &line, &error), status);
    expect_error(&error, said);
}

TEST(a_pipe_gives_each_line_as_soon_as_it_is_whole)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    LineReader reader;
    lines_from_descriptor(&reader, ends[0], "pipe");
    ck_assert(!lines_ready(&reader));
    put(ends[1], span_of("\xef"));
    ck_assert(!lines_ready(&reader));
    put(ends[1], span_of("\xbb\xbfone\r"));
    ck_assert(lines_ready(&reader));
    expect_line(&reader, "one", 1);
    put(ends[1], span_of("\ntw"));
    ck_assert(!lines_ready(&reader));
    put(ends[1], span_of("o\n\nlast"));
    expect_line(&reader, "two", 2);
    expect_line(&reader, "", 3);
    ck_assert(!lines_ready(&reader));
    close(ends[1]);
    expect_line(&reader, "last", 4);
    expect_status(&reader, LINE_END, "");
    close(ends[0]);
    lines_free(&reader);
}

TEST(utf16_lines_survive_the_ends_of_chunks)
{
    enum { LINES = 30000 };
    Buffer bytes = {0};
    buffer_text(&bytes, "\xff\xfe");
    for (int i = 0; i < LINES; i++)
        buffer_add(&bytes, "a\0\x3e\xd8\xf1\xdd\r\0\n\0", 10);
    LineReader reader;
    lines_from_memory(&reader, buffer_span(&bytes), "list");
    for (size_t line = 1; line <= LINES; line++)
        expect_line(&reader, "a🧱", line);
    expect_status(&reader, LINE_END, "");
    lines_free(&reader);
    buffer_free(&bytes);
}

TEST(an_overlong_line_is_skipped_in_constant_memory)
{
    Buffer bytes = {0};
    buffer_repeat(&bytes, '7', 2 << 20);
    buffer_text(&bytes, "\nnext\n");
    LineReader reader;
    lines_from_memory(&reader, buffer_span(&bytes), "list");
    expect_status(&reader, LINE_TOO_LONG, "list:1: the line is past the limit");
    expect_line(&reader, "next", 2);
    ck_assert_uint_le(reader.text.room + reader.raw.room, 1 << 19);
    lines_free(&reader);
    buffer_free(&bytes);
}

TEST(binary_and_unreadable_lists_fail)
{
    LineReader reader;
    lines_from_memory(&reader, (Span){"\0\0\0\0\n", 5}, "list");
    expect_status(&reader, LINE_FAILED, "list: this is binary data");
    lines_free(&reader);
    lines_from_descriptor(&reader, 999, "list");
    expect_status(&reader, LINE_FAILED, "list: cannot read it");
    lines_free(&reader);
}

static const struct {
    const char *list;
    const char *parsed;
} LISTS[] = {
    {"1 2 3 4\n 5,6;7\t8 \n\n# 1\n// 2\n,,,\n", "1,2>3,4 5,6>7,8 "},
    {"sx,sy,gx,gy\n\"1\",\"2\",3.0,-1\n", "1,2>3,-1 "},
    {"x1 y1 x2 y2\n(1, 2) (3,\xc2\xa0 4)\n", "1,2>3,4 "},
    {"1 2 3 4\nsx sy\n5 6 7 8", "1,2>3,4 list:2:1: 'sx' is not a number 5,6>7,8 "},
    {"one 2 3 4", "list:1:1: 'one' is not a number "},
    {"#N/A,2,3,4", "list:1:1: '#N/A' is not a number "},
    {"1 2 3", "list:1:6: a field is missing "},
    {"1 2 3 4 5", "list:1:9: '5' is a field too many "},
    {"1 2.5 3 4", "list:1:3: '2.5' is not a whole number "},
    {"1 2 3 99999999999", "list:1:7: '99999999999' is beyond any map "},
    {"version 1\n0\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.5\n", "1,2>3,4=2.5@my maps/a.map:9x8 "},
    {"version 1.0\n\n61 a.map 9 8 1 2 3 4 0\n", "1,2>3,4=0@a.map:9x8 "},
    {"version 1\n1 2 3 4", "list:2:8: a field is missing "},
    {"version 1\n0 a.map 9 8 1 2 3 4 far", "list:2:21: 'far' is not a length "},
};

TEST_EACH(query_lists, LENGTH(LISTS))
{
    Buffer out = {0};
    QueryParser parser = {0};
    Place place = {"list", 1};
    for (Span rest = span_of(LISTS[_i].list); rest.size > 0; place.line++) {
        ListedQuery query;
        Error error;
        QueryStatus status = query_parse(&parser, text_next_line(&rest), place, &query, &error);
        if (status == QUERY_SKIPPED)
            continue;
        if (status == QUERY_BAD)
            buffer_add(&out, error.text, strcspn(error.text, ";"));
        else
            buffer_printf(&out, "%d,%d>%d,%d", query.from.x, query.from.y, query.to.x, query.to.y);
        if (status == QUERY_READ && query.map_name.size > 0)
            buffer_printf(&out, "=%g@%.*s:%dx%d", query.expected, SPAN_SHOWN(query.map_name),
                          query.map_size.x, query.map_size.y);
        buffer_char(&out, ' ');
    }
    ck_assert_str_eq(buffer_string(&out), LISTS[_i].parsed);
    buffer_free(&out);
}

TEST(a_scenario_is_told_from_a_map)
{
    ck_assert(query_is_scenario(span_of("version 1\n")));
    ck_assert(
        query_is_scenario(span_of("\xef\xbb\xbfversion 1.0\r\n\r\n61 a.map 9 8 1 2 3 4 0\r\n")));
    ck_assert(query_is_scenario((Span){"\xff\xfev\0e\0r\0s\0i\0o\0n\0 \0\x31\0", 20}));
    ck_assert(!query_is_scenario(span_of("version 2\n123\n456\n")));
    ck_assert(!query_is_scenario(span_of("version 2\n10 20\n")));
    ck_assert(!query_is_scenario(span_of("version two\n")));
    ck_assert(!query_is_scenario(span_of("")));
}
