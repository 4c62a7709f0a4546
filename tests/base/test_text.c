#include "base/error.h"
#include "base/number.h"
#include "base/utf8.h"
#include "support/test.h"

static const struct {
    double value;
    const char *text;
} PRINTED[] = {
    {0, "0"},
    {3, "3"},
    {1000, "1000"},
    {2.5, "2.5"},
    {0.001, "0.001"},
    {0.1 + 0.2, "0.3"},
    {-1.25, "-1.25"},
    {1.41421356237, "1.414213562"},
    {5e9, "5000000000"},
    {9.99999999999, "10"},
    {0.00141421356237, "0.001414213562"},
    {123456789012.7, "123456789013"},
    {1e20, "1e+20"},
};

TEST_EACH(costs_print_with_ten_digits_and_no_trailing_zeros, LENGTH(PRINTED))
{
    NumberText number = number_text(PRINTED[_i].value);
    ck_assert_str_eq(number.text, PRINTED[_i].text);
}

TEST(numbers_parse_as_strtod_reads_them)
{
    static const char *const TEXTS[] = {"1",   "-0.5",   "+2.", ".25",
                                        "1e3", "2.5E-2", "0.1", "3.14159265358979323846"};
    double value = 0;
    for (size_t i = 0; i < LENGTH(TEXTS); i++) {
        ck_assert(number_parse(span_of(TEXTS[i]), '.', &value));
        ck_assert_double_eq(value, strtod(TEXTS[i], NULL));
    }
    ck_assert(number_parse(span_of("2,5"), ',', &value));
    ck_assert_double_eq(value, 2.5);
}

TEST(what_is_not_wholly_a_number_is_refused)
{
    static const char *const TEXTS[] = {"",      "-",   ".",   "1x",  " 1",   "1e",
                                        "1.2.3", "2,5", "nan", "inf", "0x10", "1e999"};
    for (size_t i = 0; i < LENGTH(TEXTS); i++) {
        ck_assert_msg(!number_parse(span_of(TEXTS[i]), '.', &(double){0}), "%s", TEXTS[i]);
        ck_assert_msg(!number_parse_whole(span_of(TEXTS[i]), &(long long){0}), "%s", TEXTS[i]);
    }
    ck_assert(!number_parse_whole(span_of("9999999999999999999"), &(long long){0}));
}

TEST(every_code_point_survives_utf8)
{
    Buffer bytes = {0};
    for (uint32_t code = 0; code <= 0x110000; code++) {
        uint32_t decoded = 0;
        bytes.count = 0;
        utf8_append(&bytes, code);
        size_t length = utf8_decode(buffer_span(&bytes), &decoded);
        bool valid = code < 0xd800 || (code > 0xdfff && code < 0x110000);
        REQUIRE(valid ? length == bytes.count && decoded == code : length == 0, "U+%x", code);
    }
    buffer_free(&bytes);
    ck_assert_uint_eq(utf8_decode(span_of("\xe0\x80\xaf"), &(uint32_t){0}), 0);
    ck_assert_uint_eq(utf8_decode(span_of("\xe2\x96"), &(uint32_t){0}), 0);
}

TEST(a_character_keeps_what_decorates_it)
{
    ck_assert_uint_eq(utf8_count(span_of("e\u0301#\u2b1c\ufe0f")), 3);
    ck_assert_uint_eq(utf8_count(span_of("\U0001f9d9\u200d\u2642\ufe0f.")), 2);
    ck_assert_uint_eq(utf8_count(span_of("\U0001f1eb\U0001f1ee\U0001f1f8\U0001f1ea")), 2);
    ck_assert(span_is(utf8_unstyled(span_of("\u2b1c\ufe0f")), "\u2b1c"));
}

TEST(words_come_off_the_front_of_a_span)
{
    Span rest = span_of(" a,,bc ");
    ck_assert(span_is(span_next_word(&rest, " ,"), "a"));
    ck_assert(span_is(span_next_word(&rest, " ,"), "bc"));
    ck_assert_uint_eq(span_next_word(&rest, " ,").size, 0);
    ck_assert(span_ends_with_any_case(span_trim(span_of("\ta.PNG ")), ".png"));
}

TEST(a_buffer_takes_formatted_text_of_any_length)
{
    Buffer buffer = {0};
    buffer_printf(&buffer, "%1000d", 7);
    number_write_whole(&buffer, -120);
    ck_assert_uint_eq(buffer.count, 1004);
    ck_assert_str_eq(buffer_string(&buffer) + 998, " 7-120");
    buffer_free(&buffer);
}

TEST(an_error_is_given_its_file_once)
{
    Error placed = {0};
    Error bare = {0};
    error_set(&placed, ERROR_INPUT, (Place){"a", 2, 3}, "bad");
    error_set(&bare, ERROR_INPUT, (Place){0}, "bad");
    ck_assert_str_eq(error_finish(&placed, (Place){"b"}), "a:2:3: bad");
    ck_assert_str_eq(error_finish(&bare, (Place){"b"}), "b: bad");
    ck_assert_str_eq(error_finish(&bare, (Place){"c"}), "b: bad");

    Error starved = {0};
    ck_assert_ptr_null(memory_alloc(SIZE_MAX, 2));
    ck_assert(span_starts_with(span_of(error_finish(&starved, (Place){"b"})), "b: out of memory"));
    ck_assert_int_eq(starved.code, ERROR_MEMORY);
}
