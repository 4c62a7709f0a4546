// Where bytes become text. Files are UTF-8 or UTF-16, and all code but this sees only UTF-8.
#pragma once

#include "base/error.h"

// Whether the start of a file holds a NUL character, which no text does.
bool text_is_binary(Span bytes);

// The bytes as UTF-8 with no byte-order mark, and otherwise untouched. They are copied to `storage`
// only if they must be converted. The caller checks whether that has failed, and frees it.
Span text_decode_bytes(Span bytes, Buffer *storage);

typedef struct {
    Span span; // valid UTF-8, with LF line ends and plain spaces; may point into the file
    bool ascii;
    Buffer storage; // the caller frees it
} Text;

bool text_decode(Text *text, Span bytes, const char *name, Error *error);

// Removes the codes that colour text on a terminal. Fails if they colour blanks, which then draw
// something that the text does not.
bool text_drop_terminal_codes(Text *text, const char *name, Error *error);

// For bytes that arrive in pieces. It is zeroed before the first.
typedef struct {
    const char *encoding; // NULL until the first bytes have told it
    bool after_return;
} TextStream;

// Moves the whole characters from `bytes` to `text`, with LF line ends. Fails on binary data.
bool text_decode_some(TextStream *stream, Buffer *bytes, bool ended, Buffer *text);

// Takes a line off `rest`, and returns it without its end.
Span text_next_line(Span *rest);
