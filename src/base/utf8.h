// UTF-8 through utf8proc. A "character" is what people see as one: a code point with its accents
// and modifiers. Invalid input is safe: each bad byte is a character.
#pragma once

#include "base/buffer.h"

#include <stdint.h>

// The length of the sequence that starts `text`, or 0 if it is not valid UTF-8.
size_t utf8_decode(Span text, uint32_t *code);
void utf8_append(Buffer *out, uint32_t code);

size_t utf8_long_character(Span text);

// Takes one character off `rest`, with its accents, skin tones and joined emoji.
static inline Span utf8_next(Span *rest)
{
    bool ascii = rest->size > 0 && (unsigned char)rest->data[0] < 0x80 &&
                 (rest->size == 1 || (unsigned char)rest->data[1] < 0x80);
    Span character = {rest->data, ascii ? 1 : utf8_long_character(*rest)};
    *rest = span_from(*rest, character.size);
    return character;
}

// What follows the first `count` characters.
static inline Span utf8_skip(Span text, size_t count)
{
    for (; count > 0 && text.size > 0; count--)
        (void)utf8_next(&text);
    return text;
}

// The character's first code point; 0 for none.
uint32_t utf8_code(Span character);
bool utf8_is_ascii(Span text);
size_t utf8_count(Span text);

// Without the selector that asks for a text or an emoji look, which editors add at will.
Span utf8_unstyled(Span character);
bool utf8_is_letter(uint32_t code);

// Takes two columns of a terminal.
bool utf8_is_wide(uint32_t code);
