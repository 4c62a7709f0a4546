#include "base/utf8.h"

enum { JOINER = 0x200d, TEXT_STYLE = 0xfe0e, EMOJI_STYLE = 0xfe0f };

static bool within(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

size_t utf8_decode(Span text, uint32_t *code)
{
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.data;
    *code = text.size ? bytes[0] : 0;
    if (*code < 0x80)
        return text.size > 0;

    size_t length = *code >= 0xf0 ? 4 : *code >= 0xe0 ? 3 : 2;
    if (!within(*code, 0xc2, 0xf4) || length > text.size)
        return 0;
    uint32_t value = *code & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3f);
    }
    if (!within(value, SMALLEST[length], 0x10ffff) || within(value, 0xd800, 0xdfff))
        return 0;
    *code = value;
    return length;
}

void utf8_encode(Buffer *out, uint32_t code)
{
    static const uint32_t LEAD[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_char(out, (char)(LEAD[trailing] | code >> (6 * trailing)));
    while (trailing-- > 0)
        buffer_char(out, (char)(0x80 | (code >> (6 * trailing) & 0x3f)));
}

static bool decorates(uint32_t code)
{
    return within(code, 0x300, 0x36f) || within(code, 0x20d0, 0x20ff) || code == JOINER ||
           within(code, TEXT_STYLE, EMOJI_STYLE) || within(code, 0x1f3fb, 0x1f3ff);
}

static bool is_flag_half(uint32_t code)
{
    return within(code, 0x1f1e6, 0x1f1ff);
}

size_t utf8_long_character(Span text)
{
    uint32_t previous = 0;
    size_t size = utf8_decode(text, &previous);
    if (size == 0)
        return text.size > 0;
    for (;;) {
        uint32_t code = 0;
        size_t length = utf8_decode(span_from(text, size), &code);
        bool joined = previous == JOINER && code >= 0x80;
        bool ends_flag = size == 4 && is_flag_half(previous) && is_flag_half(code);
        if (length == 0 || !(decorates(code) || joined || ends_flag))
            return size;
        size += length;
        previous = code;
    }
}

uint32_t utf8_code(Span character)
{
    uint32_t code = 0;
    (void)utf8_decode(character, &code);
    return code;
}

bool utf8_is_ascii(Span text)
{
    unsigned char seen = 0;
    for (size_t i = 0; i < text.size; i++)
        seen |= (unsigned char)text.data[i];
    return seen < 0x80;
}

size_t utf8_count(Span text)
{
    if (utf8_is_ascii(text))
        return text.size;
    size_t count = 0;
    while (utf8_next(&text).size)
        count++;
    return count;
}

Span utf8_unstyled(Span character)
{
    if (character.size > 3 &&
        within(utf8_code(span_from(character, character.size - 3)), TEXT_STYLE, EMOJI_STYLE))
        character.size -= 3;
    return character;
}

bool utf8_is_letter(uint32_t code)
{
    return within(code | 0x20, 'a', 'z') || within(code, 0x3040, 0xd7ff) ||
           (within(code, 0xc0, 0x1fff) && code != 0xd7 && code != 0xf7);
}

bool utf8_is_wide(uint32_t code)
{
    return within(code, 0x2b1b, 0x2b55) || within(code, 0x26aa, 0x26ab) ||
           within(code, 0x2e80, 0xd7a3) || within(code, 0xff01, 0xff60) ||
           within(code, 0x1f000, 0x1faff);
}
