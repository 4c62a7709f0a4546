// Makes any bytes safe for where they are going.
#pragma once

#include "base/buffer.h"

#include <stdint.h>

// Whether a terminal would act on this code point rather than show it.
bool escape_is_control(uint32_t code);

// A JSON string, with its quotes. A byte that is not UTF-8 becomes U+FFFD.
void escape_json(Buffer *out, const char *text);

// For a terminal: controls, bidirectional overrides and bytes that are not UTF-8 become \n, \t or
// \xNN, and so does the first of two colons at the start. A backslash stays as it is, so escaping
// twice does no harm.
void escape_message(Buffer *out, const char *text);

// A TSV cell: the same, with backslashes doubled, and a ' before what a spreadsheet would run.
void escape_tsv(Buffer *out, const char *text);
