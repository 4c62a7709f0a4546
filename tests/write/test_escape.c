#include "base/utf8.h"
#include "fixture.h"
#include "write/escape.h"

static const struct {
    const char *text;
    const char *json;
    const char *message;
    const char *tsv;
} CASES[] = {
    {"", "\"\"", "", ""},
    {"höhle 🗝.txt", "\"höhle 🗝.txt\"", "höhle 🗝.txt", "höhle 🗝.txt"},
    {"a\"b\\c", "\"a\\\"b\\\\c\"", "a\"b\\c", "a\"b\\\\c"},
    {"a\tb\nc\r", "\"a\\tb\\nc\\r\"", "a\\tb\\nc\\r", "a\\tb\\nc\\r"},
    {"\033[2J\177", "\"\\u001b[2J\\u007f\"", "\\x1b[2J\\x7f", "\\x1b[2J\\x7f"},
    {"\xc2\x9b", "\"\\u009b\"", "\\xc2\\x9b", "\\xc2\\x9b"},
    {"\xe2\x80\xa8", "\"\\u2028\"", "\\xe2\\x80\\xa8", "\\xe2\\x80\\xa8"},
    {"\xff.\xe2\x82", "\"\\ufffd.\\ufffd\\ufffd\"", "\\xff.\\xe2\\x82", "\\xff.\\xe2\\x82"},
    {"=1+1", "\"=1+1\"", "=1+1", "'=1+1"},
    {"+1", "\"+1\"", "+1", "'+1"},
    {"-1", "\"-1\"", "-1", "'-1"},
    {" @a", "\" @a\"", " @a", "' @a"},
    {"\"=1\"", "\"\\\"=1\\\"\"", "\"=1\"", "'\"=1\""},
    {"-", "\"-\"", "-", "-"},
};

TEST_EACH(text_is_escaped_for_where_it_goes, LENGTH(CASES))
{
    Buffer out = {0};
    escape_json(&out, CASES[_i].text);
    assert_written(&out, CASES[_i].json);
    escape_message(&out, CASES[_i].text);
    assert_written(&out, CASES[_i].message);
    escape_message(&out, CASES[_i].message);
    assert_written(&out, CASES[_i].message);
    escape_tsv(&out, CASES[_i].text);
    assert_written(&out, CASES[_i].tsv);
    buffer_free(&out);
}

TEST(any_bytes_come_out_as_printable_utf8)
{
    uint64_t seed = 1;
    Buffer out = {0};
    for (int round = 0; round < 20000; round++) {
        char text[7] = "";
        for (size_t i = 0; i + 1 < sizeof text; i++)
            text[i] = (char)(1 + random_below(&seed, 255));
        escape_json(&out, text);
        escape_message(&out, text);
        escape_tsv(&out, text);
    }
    for (Span rest = buffer_span(&out); rest.size > 0;) {
        uint32_t code = 0;
        size_t size = utf8_decode(rest, &code);
        REQUIRE(size > 0 && code >= ' ' && (code < 0x7f || code > 0x9f), "U+%04X came out", code);
        rest = span_from(rest, size);
    }
    buffer_free(&out);
}
