#include "base/utf8.h"

#include <utf8proc.h>

size_t utf8_decode(Span text, uint32_t *code)
{
    int32_t value = 0;
    ptrdiff_t length = utf8proc_iterate((const uint8_t *)text.data, (ptrdiff_t)text.size, &value);
    *code = length > 0 ? (uint32_t)value : text.size ? (uint8_t)text.data[0] : 0;
    return length > 0 ? (size_t)length : 0;
}

void utf8_append(Buffer *out, uint32_t code)
{
    uint8_t bytes[4];
    buffer_add(out, bytes, (size_t)utf8proc_encode_char((int32_t)code, bytes));
}

// ASCII, or a line or block that maps are drawn with: too common to look up, and never a modifier.
static bool starts_plainly(Span text)
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    return text.size < 2 || bytes[0] < 0x80 || (bytes[0] == 0xe2 && bytes[1] >> 2 == 0x94 >> 2);
}

size_t utf8_long_character(Span text)
{
    uint32_t previous = 0;
    size_t size = utf8_decode(text, &previous);
    if (size == 0)
        return text.size > 0;
    // Unicode joins some letters to what comes before them, but in a map each is a tile.
    for (int32_t state = 0; !starts_plainly(span_from(text, size));) {
        uint32_t code = 0;
        size_t length = utf8_decode(span_from(text, size), &code);
        if (length == 0 || utf8_is_letter(code) ||
            utf8proc_grapheme_break_stateful((int32_t)previous, (int32_t)code, &state))
            break;
        size += length;
        previous = code;
    }
    return size;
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
    Span end = span_from(character, character.size - 3);
    if (character.size > 3 && (span_is(end, "\ufe0e") || span_is(end, "\ufe0f")))
        character.size -= 3;
    return character;
}

bool utf8_is_letter(uint32_t code)
{
    utf8proc_category_t category = utf8proc_category((int32_t)code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool utf8_is_wide(uint32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property((int32_t)code);
    return property->charwidth == 2 ||
           property->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR; // half of a flag
}
