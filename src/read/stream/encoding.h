// Text as editors save it, turned into UTF-8 with plain line ends.
#pragma once

#include "base/error.h"

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

// Tells the encoding from the first bytes, and takes any byte-order mark off them.
Encoding encoding_detect(Span *bytes);

// Whether the start of a file holds a NUL character, which no text does.
bool encoding_is_binary(Span bytes);

// Appends the bytes as UTF-8, and returns how many it used: half a character is left.
size_t encoding_convert(Encoding encoding, Span bytes, Buffer *out);

// Turns CR and CRLF into LF from `first` on. `after_return` carries a CR from chunk to chunk.
void encoding_unify_line_ends(Buffer *text, size_t first, bool *after_return);

typedef struct {
    Span span; // valid UTF-8, with LF line ends and plain spaces; may point into the file
    bool ascii;
    Buffer storage; // the caller frees it
} Text;

bool text_decode(Text *text, Span bytes, const char *name, Error *error);

// Takes a line off `rest`, and returns it without its end.
Span text_next_line(Span *rest);
