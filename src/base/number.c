#include "base/number.h"

#include <math.h>
#include <stdio.h>

enum { SIGNIFICANT_DIGITS = 10, EXACT_DIGITS = 15, LONGEST_NUMBER = 63 };

static const double POWERS_OF_TEN[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static size_t sign_length(Span text)
{
    return text.size > 0 && (text.data[0] == '-' || text.data[0] == '+');
}

bool number_parse_whole(Span text, long long *value)
{
    size_t first = sign_length(text);
    if (text.size == first || text.size - first > 18)
        return false;
    long long sum = 0;
    for (size_t i = first; i < text.size; i++) {
        if (!is_digit(text.data[i]))
            return false;
        sum = sum * 10 + (text.data[i] - '0');
    }
    *value = text.data[0] == '-' ? -sum : sum;
    return true;
}

bool number_parse(Span text, char point, double *value)
{
    if (text.size > LONGEST_NUMBER)
        return false;
    size_t at = sign_length(text);
    char plain[LONGEST_NUMBER + 24]; // the digits, then an exponent
    size_t digits = 0;
    size_t decimals = 0;
    bool past_point = false;
    double mantissa = 0;
    for (; at < text.size; at++) {
        char byte = text.data[at];
        if (is_digit(byte)) {
            mantissa = mantissa * 10 + (byte - '0');
            plain[digits++] = byte;
            decimals += past_point;
        } else if ((byte == '.' || byte == point) && !past_point) {
            past_point = true;
        } else {
            break;
        }
    }
    if (digits == 0)
        return false;
    if (at == text.size && digits <= EXACT_DIGITS) {
        *value = (text.data[0] == '-' ? -mantissa : mantissa) / POWERS_OF_TEN[decimals];
        return true;
    }
    long long exponent = 0;
    bool well_formed = at == text.size || ((text.data[at] == 'e' || text.data[at] == 'E') &&
                                           number_parse_whole(span_from(text, at + 1), &exponent));
    // With no decimal point left in it, strtod() reads the number alike in every locale.
    (void)snprintf(plain + digits, sizeof plain - digits, "e%lld", exponent - (long long)decimals);
    *value = strtod(plain, NULL) * (text.data[0] == '-' ? -1 : 1);
    return well_formed && isfinite(*value);
}

// Writes scaled / 10^decimals backwards from `end`, and returns where it starts.
static char *format_fixed(char *end, unsigned long long scaled, int decimals, bool negative)
{
    for (; decimals > 0 && scaled % 10 == 0; decimals--)
        scaled /= 10;
    do {
        *--end = (char)('0' + scaled % 10);
        scaled /= 10;
        if (--decimals == 0)
            *--end = '.';
    } while (scaled > 0 || decimals >= 0);
    if (negative)
        *--end = '-';
    return end;
}

void number_write_whole(Buffer *out, long long value)
{
    char text[24];
    char *end = text + sizeof text;
    char *start = format_fixed(end, (unsigned long long)llabs(value), 0, value < 0);
    buffer_add(out, start, (size_t)(end - start));
}

NumberText number_text(double value)
{
    NumberText number = {""};
    double size = fabs(value);
    if (size >= 1e18) {
        (void)snprintf(number.text, sizeof number.text, "%.10g", value);
        char *comma = strchr(number.text, ',');
        if (comma)
            *comma = '.';
        return number;
    }
    int decimals = 0;
    while (decimals < EXACT_DIGITS &&
           size * POWERS_OF_TEN[decimals] < POWERS_OF_TEN[SIGNIFICANT_DIGITS - 1])
        decimals++;
    unsigned long long scaled = (unsigned long long)llrint(size * POWERS_OF_TEN[decimals]);
    char *end = number.text + sizeof number.text - 1;
    char *start = format_fixed(end, scaled, decimals, value < 0);
    memmove(number.text, start, (size_t)(end - start) + 1);
    return number;
}

// Eight digits as the bytes 0 to 9, the first lowest. Each step halves all the parts at once.
static uint64_t eight_digits(uint32_t number)
{
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fU;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000f000f000f000fU;
    return tens | (pairs - 10 * tens) << 8;
}

static void put_eight(char *at, uint64_t digits)
{
    uint64_t text = le64toh(digits | 0x3030303030303030U);
    memcpy(at, &text, sizeof text);
}

static __attribute__((noinline)) char *put_any_number(char *at, double value)
{
    return stpcpy(at, number_text(value).text);
}

// Fields print millions of numbers, nearly all with from 2 to 9 digits before the point.
char *number_put(char *at, double value)
{
    if (!(value >= 10 && value < 999999999))
        return put_any_number(at, value);
    int whole = 2;
    while (value >= POWERS_OF_TEN[whole])
        whole++;
    uint64_t scaled = (uint64_t)llrint(value * POWERS_OF_TEN[SIGNIFICANT_DIGITS - whole]);
    uint32_t first_two = (uint32_t)(scaled / 100000000);
    if (first_two > 99) // it was rounded up to one digit more
        return put_any_number(at, value);
    uint64_t rest = eight_digits((uint32_t)(scaled % 100000000));
    uint64_t fraction = rest >> 8 * (whole - 2);
    at[0] = (char)('0' + first_two / 10);
    at[1] = (char)('0' + first_two % 10);
    put_eight(at + 2, rest);
    at[whole] = '.';
    put_eight(at + whole + 1, fraction);
    return at + whole + (fraction ? 9 - __builtin_clzll(fraction) / 8 : 0);
}

void number_write(Buffer *out, double value)
{
    if (array_reserve(out, NUMBER_ROOM))
        out->count = (size_t)(number_put(out->items + out->count, value) - out->items);
    else
        out->failed = true;
}
